let assume (literal : int) clauses =
  List.filter (fun clause -> not (List.exists (fun other -> other = literal) clause)) clauses
  |> List.map (List.filter (fun other -> other <> -literal))

let shortest clauses first =
  List.fold_left
    (fun best clause -> if List.length clause < List.length best then clause else best)
    first clauses

let rec is_satisfiable = function
  | [] -> true
  | first :: rest as clauses -> (
      match shortest rest first with
      | [] -> false
      | [ only ] -> is_satisfiable (assume only clauses)
      | literal :: _ ->
          is_satisfiable (assume literal clauses) || is_satisfiable (assume (-literal) clauses))

let next_random seed = seed * 48271 mod 2147483647
let literal_from seed = if seed / 64 mod 2 = 0 then 1 + (seed mod 50) else -1 - (seed mod 50)

let rec formula clauses seed =
  if clauses = 0 then []
  else
    let a = next_random seed in
    let b = next_random a in
    let c = next_random b in
    [ literal_from a; literal_from b; literal_from c ] :: formula (clauses - 1) c

let () =
  let count = ref 0 in
  for seed = 1 to read_int () do
    if is_satisfiable (formula 215 seed) then incr count
  done;
  Printf.printf "satisfiable: %d\n" !count
