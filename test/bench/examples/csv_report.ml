module Regions = Map.Make (String)

type total = { orders : int; units : int; revenue : float }

let text = In_channel.input_all stdin
let length = String.length text
let rec skip_while test i = if i < length && test text.[i] then skip_while test (i + 1) else i
let is_at i c = i < length && text.[i] = c

let rec read_quoted start so_far =
  let quote = String.index_from text start '"' in
  let field = so_far ^ String.sub text start (quote - start) in
  if is_at (quote + 1) '"' then read_quoted (quote + 2) (field ^ "\"")
  else field, skip_while (( = ) '\r') (quote + 1)

let read_field start =
  if is_at start '"' then read_quoted (start + 1) ""
  else
    let stop = skip_while (fun c -> c <> ',' && c <> '\n') start in
    String.trim (String.sub text start (stop - start)), stop

let rec read_row start =
  let field, stop = read_field start in
  if is_at stop ',' then
    let fields, next = read_row (stop + 1) in
    field :: fields, next
  else if stop = length || is_at stop '\n' then [ field ], stop + 1
  else failwith "there is text after a closing quote"

let total_by_region () =
  let header, body = read_row 0 in
  let find name = Option.get (List.find_index (fun t -> String.lowercase_ascii t = name) header) in
  let region = find "region" and units = find "units" and price = find "price" in
  let count = List.length header in
  let add_sale totals row =
    if Array.for_all (String.equal "") row then totals
    else if Array.length row <> count then failwith "wrong number of fields"
    else
      let units = int_of_string row.(units) and price = float_of_string row.(price) in
      let add total =
        let t = Option.value total ~default:{ orders = 0; units = 0; revenue = 0. } in
        Some { orders = t.orders + 1; units = t.units + units; revenue = t.revenue +. float units *. price }
      in
      Regions.update row.(region) add totals
  in
  let rec add_rows totals start =
    if start >= length then totals
    else
      let fields, next = read_row start in
      add_rows (add_sale totals (Array.of_list fields)) next
  in
  add_rows Regions.empty body

let () =
  Printf.printf "%-20s %14s %14s %14s\n" "Region" "Orders" "Units" "Revenue";
  Regions.bindings (total_by_region ())
  |> List.stable_sort (fun (_, a) (_, b) -> Float.compare b.revenue a.revenue)
  |> List.iter (fun (region, t) ->
       Printf.printf "%-20s %14d %14d %14.2f\n" region t.orders t.units t.revenue)
