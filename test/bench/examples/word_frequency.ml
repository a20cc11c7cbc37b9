(* OCaml's library knows only ASCII's letters, so any other character counts as one. *)
let is_letter c = (c >= 'a' && c <= 'z') || c >= '\128'

let iter_words action line =
  let length = String.length line in
  let rec skip wanted i = if i < length && is_letter line.[i] = wanted then skip wanted (i + 1) else i in
  let rec from i =
    let start = skip false i in
    if start < length then begin
      let stop = skip true start in
      action (String.sub line start (stop - start));
      from stop
    end
  in
  from 0

let () =
  let counts = Hashtbl.create 16 in
  let count word =
    match Hashtbl.find_opt counts word with
    | Some n -> incr n
    | None -> Hashtbl.add counts word (ref 1)
  in
  let count_line () line = iter_words count (String.lowercase_ascii line) in
  List.tl (Array.to_list Sys.argv)
  |> List.iter (fun path -> In_channel.with_open_bin path (In_channel.fold_lines count_line ()));
  Hashtbl.fold (fun word n all -> (word, !n) :: all) counts []
  |> List.sort (fun (a, m) (b, n) -> if m <> n then Int.compare n m else String.compare a b)
  |> List.take 10
  |> List.iter (fun (word, n) -> Printf.printf "%8d %s\n" n word)
