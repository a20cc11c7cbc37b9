#!/usr/bin/env python3
"""Write PZ whose records are too large for a header, and whose type has too many tags for a table."""

FIELDS = 300
TAGS = 300
kinds = [("word", "ref")[index % 2] for index in range(FIELDS)]
fields = ", ".join(("number", "text")[index % 2] for index in range(FIELDS))

print(f"""
data Closure {{ large({", ".join(kinds)}) -> code }}
data Many {{ {" ".join(f"c{tag}(word)" for tag in range(TAGS))} }}
entry main

proc code(self : ref) -> () {{
start:
  number : word = load large[{FIELDS - 2}](self)
  text : ref = load large[{FIELDS - 1}](self)
  shown : ref = int_to_string(number)
  print(shown)
  print(text)
  return()
}}

proc main() -> (word) {{
start:
  number : word = const 12
  other : word = const 34
  text : ref = int_to_string(other)
  closure : ref = construct large({fields})
  one : ref = construct c150(number)
  apply(closure)
  switch Many(one) {{ 0 -> wrong, 100 -> wrong, 150 -> right, 299 -> wrong, _ -> wrong }}
wrong:
  return(number)
right:
  zero : word = const 0
  return(zero)
}}""")
