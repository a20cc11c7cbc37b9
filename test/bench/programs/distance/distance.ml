let sequence length start limit =
  let seed = ref start in
  Array.init length (fun _ ->
      seed := !seed * 48271 mod 2147483647;
      1 + (!seed mod limit))

let edit_distance (a : int array) b length =
  let row = Array.init (length + 1) Fun.id in
  for i = 1 to length do
    row.(0) <- i;
    let diagonal = ref (i - 1) in
    for j = 1 to length do
      let above = row.(j) in
      let replaced = !diagonal + if a.(i - 1) = b.(j - 1) then 0 else 1 in
      row.(j) <- Int.min replaced (Int.min above row.(j - 1) + 1);
      diagonal := above
    done
  done;
  row.(length)

let knapsack weights values room =
  let best = Array.make (room + 1) 0 in
  Array.iter2
    (fun weight worth ->
      for at = room downto weight do
        best.(at) <- Int.max best.(at) (best.(at - weight) + worth)
      done)
    weights values;
  best.(room)

let () =
  let size = read_int () in
  Printf.printf "distance: %d\n" (edit_distance (sequence size 1 4) (sequence size 2 4) size);
  Printf.printf "knapsack: %d\n" (knapsack (sequence size 3 100) (sequence size 4 1000) size)
