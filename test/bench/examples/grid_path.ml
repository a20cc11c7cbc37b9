type square = Wall | Floor of int

module Frontier = Set.Make (struct
  type t = int * int
  let compare (a, i) (b, j) = if a <> b then Int.compare a b else Int.compare i j
end)

let parse_square = function
  | '#' -> Wall
  | '0' .. '9' as digit -> Floor (Char.code digit - Char.code '0')
  | _ -> failwith "neither a digit nor a wall"

let parse lines =
  let width = String.length (List.hd lines) in
  let parse_row line =
    if String.length line <> width then failwith "not as long as line 1";
    Array.init width (fun i -> parse_square line.[i])
  in
  width, Array.concat (List.map parse_row lines)

let cheapest (width, squares) =
  let size = Array.length squares in
  let reached = Array.make size false in
  let neighbours i =
    [ i - width; (if i mod width = 0 then -1 else i - 1);
      (if (i + 1) mod width = 0 then -1 else i + 1); i + width ]
  in
  let visit so_far frontier next =
    match if next >= 0 && next < size then squares.(next) else Wall with
    | Floor cost when not reached.(next) ->
      reached.(next) <- true;
      Frontier.add (so_far + cost, next) frontier
    | _ -> frontier
  in
  let rec search frontier =
    match Frontier.min_elt_opt frontier with
    | None -> None
    | Some (so_far, i) when i = size - 1 -> Some so_far
    | Some ((so_far, i) as first) ->
      search (List.fold_left (visit so_far) (Frontier.remove first frontier) (neighbours i))
  in
  reached.(0) <- true;
  if squares.(0) = Wall then None else search (Frontier.singleton (0, 0))

let () =
  match cheapest (parse (In_channel.input_lines stdin)) with
  | Some cost -> Printf.printf "The cheapest way costs %d\n" cost
  | None -> print_endline "There is no way"
