(* As is usual in OCaml, bodies change in place and each pair is visited once. *)
type body = {
  mutable x : float; mutable y : float; mutable z : float;
  mutable vx : float; mutable vy : float; mutable vz : float;
  mass : float;
}

let solar_mass = 4. *. Float.pi *. Float.pi
let time_step = 0.01

let planet (x, y, z) (vx, vy, vz) suns =
  { x; y; z; vx = vx *. 365.24; vy = vy *. 365.24; vz = vz *. 365.24; mass = suns *. solar_mass }

let solar_system () =
  let planets = [|
    planet (4.841431442, -1.160320044, -0.103622044)
      (1.660076643e-3, 7.699011184e-3, -6.904600170e-5) 9.547919384e-4;
    planet (8.343366718, 4.124798564, -0.403523417)
      (-2.767425107e-3, 4.998528012e-3, 2.304172976e-5) 2.858859807e-4;
    planet (12.894369562, -15.111151402, -0.223307579)
      (2.964601376e-3, 2.378471740e-3, -2.965895685e-5) 4.366244043e-5;
    planet (15.379697115, -25.919314610, 0.179258773)
      (2.680677725e-3, 1.628241700e-3, -9.515922545e-5) 5.151389020e-5 |] in
  let recoil v = Array.fold_left (fun sum p -> sum -. v p *. p.mass) 0. planets /. solar_mass in
  let sun = { x = 0.; y = 0.; z = 0.; mass = solar_mass;
              vx = recoil (fun p -> p.vx); vy = recoil (fun p -> p.vy); vz = recoil (fun p -> p.vz) } in
  Array.append [| sun |] planets

let advance bodies =
  let last = Array.length bodies - 1 in
  for i = 0 to last do
    let a = bodies.(i) in
    for j = i + 1 to last do
      let b = bodies.(j) in
      let dx = b.x -. a.x and dy = b.y -. a.y and dz = b.z -. a.z in
      let squared = dx *. dx +. dy *. dy +. dz *. dz in
      let pull = time_step /. (squared *. sqrt squared) in
      a.vx <- a.vx +. dx *. b.mass *. pull;
      a.vy <- a.vy +. dy *. b.mass *. pull;
      a.vz <- a.vz +. dz *. b.mass *. pull;
      b.vx <- b.vx -. dx *. a.mass *. pull;
      b.vy <- b.vy -. dy *. a.mass *. pull;
      b.vz <- b.vz -. dz *. a.mass *. pull
    done
  done;
  Array.iter (fun b ->
    b.x <- b.x +. b.vx *. time_step;
    b.y <- b.y +. b.vy *. time_step;
    b.z <- b.z +. b.vz *. time_step) bodies

let energy bodies =
  let total = ref 0. in
  bodies |> Array.iteri (fun i a ->
    total := !total +. 0.5 *. a.mass *. (a.vx *. a.vx +. a.vy *. a.vy +. a.vz *. a.vz);
    for j = 0 to i - 1 do
      let b = bodies.(j) in
      let dx = b.x -. a.x and dy = b.y -. a.y and dz = b.z -. a.z in
      total := !total -. a.mass *. b.mass /. sqrt (dx *. dx +. dy *. dy +. dz *. dz)
    done);
  !total

let () =
  let bodies = solar_system () in
  Printf.printf "%.6f\n" (energy bodies);
  for _ = 1 to int_of_string Sys.argv.(1) do advance bodies done;
  Printf.printf "%.6f\n" (energy bodies)
