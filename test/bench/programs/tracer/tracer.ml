type vector = { x : float; y : float; z : float }
type sphere = { centre : vector; radius : float }
type hit = Miss | Hit of float * sphere

let plus a b = { x = a.x +. b.x; y = a.y +. b.y; z = a.z +. b.z }
let minus a b = { x = a.x -. b.x; y = a.y -. b.y; z = a.z -. b.z }
let times v k = { x = v.x *. k; y = v.y *. k; z = v.z *. k }
let dot a b = (a.x *. b.x) +. (a.y *. b.y) +. (a.z *. b.z)
let unit v = times v (1.0 /. sqrt (dot v v))

let nearer best origin direction sphere =
  let offset = minus sphere.centre origin in
  let along = dot offset direction in
  let inside = (sphere.radius *. sphere.radius) -. dot offset offset +. (along *. along) in
  if inside < 0.0 then best
  else
    let distance = along -. sqrt inside in
    match best with
    | _ when distance < 0.001 -> best
    | Hit (least, _) when least <= distance -> best
    | _ -> Hit (distance, sphere)

let rec nearest scene origin direction best =
  match scene with
  | [] -> best
  | sphere :: rest -> nearest rest origin direction (nearer best origin direction sphere)

let rec brightness scene origin direction bounces =
  match nearest scene origin direction Miss with
  | Hit (distance, sphere) when bounces > 0 ->
      let point = plus origin (times direction distance) in
      let normal = unit (minus point sphere.centre) in
      let mirrored = minus direction (times normal (2.0 *. dot direction normal)) in
      (0.2 *. (1.0 +. normal.y)) +. (0.6 *. brightness scene point mirrored (bounces - 1))
  | _ -> 0.5 *. (1.0 +. direction.y)

let () =
  let size = read_int () in
  let sphere n =
    let centre = { x = float ((n mod 5) - 2); y = float ((n / 5) - 2); z = float (4 + (n mod 3)) } in
    { centre; radius = 0.55 }
  in
  let scene = List.init 25 sphere and step = 1.0 /. float size and light = ref 0.0 in
  for pixel = 0 to (size * size) - 1 do
    let x = (float (pixel mod size) *. step) -. 0.5 and y = (float (pixel / size) *. step) -. 0.5 in
    light := !light +. brightness scene { x = 0.0; y = 0.0; z = 0.0 } (unit { x; y; z = 1.0 }) 4
  done;
  Printf.printf "brightness: %.4f\n" (!light *. step *. step)
