type json =
  | Null
  | Boolean of bool
  | Number of string
  | Text of string
  | Items of json list
  | Object of (string * json) list

exception Expected of string

let text = In_channel.input_all stdin
let at = ref 0
let peek () = if !at < String.length text then text.[!at] else '\000'
let accept c = peek () = c && (incr at; true)
let expect c = if not (accept c) then raise (Expected (Printf.sprintf "\"%c\"" c))
let skip_while test = while test (peek ()) do incr at done
let skip_space () = skip_while (fun c -> c = ' ' || c = '\n' || c = '\r' || c = '\t')
let since start = String.sub text start (!at - start)
let is_digit c = c >= '0' && c <= '9'
let is_plain c = c >= ' ' && c <> '"' && c <> '\\'

let escapes =
  [ '"', '"'; '\\', '\\'; 'n', '\n'; 't', '\t'; 'r', '\r'; 'b', '\b'; 'f', '\012'; '/', '/' ]

let parse_hex () =
  expect 'u';
  at := !at + 4;
  int_of_string ("0x" ^ since (!at - 4))

let parse_escape buffer =
  match List.assq_opt (peek ()) escapes with
  | Some c -> incr at; Buffer.add_char buffer c
  | None ->
    let high = parse_hex () in
    let code =
      if high < 0xD800 || high > 0xDBFF then high
      else (expect '\\'; 0x10000 + (high - 0xD800) * 0x400 + parse_hex () - 0xDC00)
    in
    Buffer.add_utf_8_uchar buffer (Uchar.of_int code)

let buffer = Buffer.create 64

let rec parse_text () =
  let start = !at in
  skip_while is_plain;
  Buffer.add_substring buffer text start (!at - start);
  if accept '\\' then (parse_escape buffer; parse_text ())
  else begin
    expect '"';
    let whole = Buffer.contents buffer in
    Buffer.clear buffer;
    whole
  end

let parse_number () =
  let start = !at in
  let digits () = if is_digit (peek ()) then skip_while is_digit else raise (Expected "a digit") in
  ignore (accept '-');
  if not (accept '0') then digits ();
  if accept '.' then digits ();
  if accept 'e' || accept 'E' then (ignore (accept '-' || accept '+'); digits ());
  Number (since start)

let parse_sequence parse_item close =
  let rec items earlier =
    let item = parse_item () in
    skip_space ();
    if accept ',' then items (item :: earlier) else (expect close; List.rev (item :: earlier))
  in
  skip_space ();
  if accept close then [] else items []

let rec parse_value () =
  skip_space ();
  match peek () with
  | '{' -> incr at; Object (parse_sequence parse_member '}')
  | '[' -> incr at; Items (parse_sequence parse_value ']')
  | '"' -> incr at; Text (parse_text ())
  | '-' | '0' .. '9' -> parse_number ()
  | _ ->
    let start = !at in
    skip_while (fun c -> c >= 'a' && c <= 'z');
    match since start with
    | "null" -> Null
    | "true" -> Boolean true
    | "false" -> Boolean false
    | _ -> at := start; raise (Expected "a value")

and parse_member () =
  skip_space ();
  expect '"';
  let name = parse_text () in
  skip_space ();
  expect ':';
  name, parse_value ()

let out = Buffer.create 65536
let print = Buffer.add_string out

let print_escaped c =
  if is_plain c then Buffer.add_char out c
  else
    match List.find_opt (fun (_, meaning) -> meaning = c) escapes with
    | Some (letter, _) -> print "\\"; Buffer.add_char out letter
    | None -> Printf.bprintf out "\\u%04x" (Char.code c)

let print_text text =
  print "\"";
  if String.for_all is_plain text then print text else String.iter print_escaped text;
  print "\""

let print_sequence opening items closing margin print_item =
  let inner = margin ^ "  " in
  print opening;
  items |> List.iteri (fun i item -> if i > 0 then print ","; print inner; print_item item inner);
  if not (List.is_empty items) then print margin;
  print closing

let rec print_json json margin =
  match json with
  | Null -> print "null"
  | Boolean truth -> print (Bool.to_string truth)
  | Number digits -> print digits
  | Text text -> print_text text
  | Items items -> print_sequence "[" items "]" margin print_json
  | Object members -> print_sequence "{" members "}" margin print_member

and print_member (name, value) margin =
  print_text name;
  print ": ";
  print_json value margin

let () =
  try
    let json = parse_value () in
    skip_space ();
    if !at < String.length text then raise (Expected "the end");
    print_json json "\n";
    print "\n";
    Buffer.output_buffer stdout out
  with Expected what ->
    let lines = List.rev (String.split_on_char '\n' (since 0)) in
    Printf.eprintf "line %d, column %d: expected %s\n" (List.length lines)
      (String.length (List.hd lines) + 1) what;
    exit 1
