type tree = Leaf of int | Fork of tree * tree
type 'a state = State of (int -> 'a * int) [@@unboxed]

let pure value = State (fun counter -> (value, counter))

let bind (State run) next =
  State
    (fun counter ->
      let value, later = run counter in
      let (State rest) = next value in
      rest later)

let fresh = State (fun counter -> (counter, counter + 1))

let rec relabel = function
  | Leaf old -> bind fresh (fun label -> pure (Leaf (label + (old mod 7))))
  | Fork (a, b) -> bind (relabel a) (fun l -> bind (relabel b) (fun r -> pure (Fork (l, r))))

let rec grow depth = if depth < 2 then Leaf depth else Fork (grow (depth - 1), grow (depth - 2))

let rec search tree accept fail =
  match tree with
  | Leaf label -> accept label fail
  | Fork (a, b) -> search a accept (fun () -> search b accept fail)

let () =
  let tree = ref (grow 18) and total = ref 0 in
  for round = 1 to read_int () do
    let (State run) = relabel !tree in
    let labelled, count = run round in
    tree := labelled;
    let accept label more = if label >= count - 9 then label else more () in
    total := !total + search labelled accept (fun () -> -1)
  done;
  Printf.printf "total: %d\n" !total
