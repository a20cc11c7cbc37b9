// RUN: plasma dump tokens %s | FileCheck %s --match-full-lines
module Tokens /* Not a token. */
const größe = [: 0x1F, 1_000, 2.5e-3 :][1..2] ++ "a\"\u{E9}\n" ++ $"x{-f!(y)?}z{"{"}"

// CHECK:      2:1 kw_module module
// CHECK-NEXT: 2:8 identifier Tokens
// CHECK-NEXT: 3:1 identifier const
// CHECK-NEXT: 3:7 identifier größe
// CHECK-NEXT: 3:13 equals =
// CHECK-NEXT: 3:15 open_array [:
// CHECK-NEXT: 3:18 integer 0x1F
// CHECK-NEXT: 3:22 comma ,
// CHECK-NEXT: 3:24 integer 1_000
// CHECK-NEXT: 3:29 comma ,
// CHECK-NEXT: 3:31 floating 2.5e-3
// CHECK-NEXT: 3:38 close_array :]
// CHECK-NEXT: 3:40 open_bracket [
// CHECK-NEXT: 3:41 integer 1
// CHECK-NEXT: 3:42 dot_dot ..
// CHECK-NEXT: 3:44 integer 2
// CHECK-NEXT: 3:45 close_bracket ]
// CHECK-NEXT: 3:47 plus_plus ++
// CHECK-NEXT: 3:50 string "a\"é\n"
// CHECK-NEXT: 3:64 plus_plus ++
// CHECK-NEXT: 3:67 string_start "x"
// CHECK-NEXT: 3:71 minus -
// CHECK-NEXT: 3:72 identifier f
// CHECK-NEXT: 3:73 bang !
// CHECK-NEXT: 3:74 open_paren (
// CHECK-NEXT: 3:75 identifier y
// CHECK-NEXT: 3:76 close_paren )
// CHECK-NEXT: 3:77 question ?
// CHECK-NEXT: 3:78 string_middle "z"
// CHECK-NEXT: 3:81 string "{"
// CHECK-NEXT: 3:84 string_end ""
// CHECK-NEXT: {{[0-9]+}}:1 end
