"""`write.py SHAPE SIZE` writes main.p, a program that is large in one way. It should print SIZE."""

import sys

shape, size = sys.argv[1], int(sys.argv[2])
numbers = range(1, size + 1)


def listed(form, separator=", "):
    return separator.join(form.format(n, n - 1) for n in numbers)


def constructors():
    return (
        f"type T = {listed('C{0}(x : Int, rest : Maybe(T))', ' | ')}\n"
        f"func which(t : T) -> Int {{ return match (t) {{ C1(_, _) -> 1 C{size}(var x, _) -> x _ -> 0 }} }}",
        f"var result = which([: C{size}({size}, None) :][one])",
    )


def fields():
    return (
        f"type T = Nothing | T({listed('f{0} : List(Int)')}, next : T)",
        f"var t = [: T({listed('[one * {0}]')}, Nothing) :][one]\n"
        f"var result = match (t) {{ T({'_, ' * (size - 1)}[var last], _) -> last _ -> 0 }}",
    )


def parameters():
    return (
        f"func f({listed('_a{0} : Int')}) -> Int {{ return _a{size} }}",
        f"var result = [: f :][one]({listed('one * {0}')})",
    )


def results():
    return (
        f"func f(one : Int) -> ({listed('Int')}) {{ return {listed('one * {0}')} }}",
        f"{'_, ' * (size - 1)}var result = [: f :][one](one)",
    )


def survivors():
    """In each round of a loop, every list lives through all the branches after its own."""
    steps = listed(
        "var a{0}, var b{0} = halves[1](one)\n"
        "var v{0} = if round % {0} == 1 then [a{0}] else [b{0}, a{0}]",
        "\n",
    )
    return (
        "func split(n : Int) -> (List(Int), List(Int)) { return [n], [0, n] }\n"
        "func last(lists : List(List(Int))) -> Int { return List.sum(List.concat(lists)) }",
        f"var halves = [: split :]\nfor [var round <- 1..3] {{\n{steps}\n"
        f"output total = sum of last([{listed('b{0}')}]) * List.length([{listed('v{0}')}])\n}}\n"
        f"var result = total / {3 * size}",
    )


def captures():
    lists = listed("var v{0} = [one * {0}]", "\n")
    return "", f"{lists}\nvar result = List.length([: \\ -> [{listed('v{0}')}] :][one]())"


def doubled_values():
    """The type of the last has 2 ** SIZE leaves."""
    pairs = listed("var v{0} = (v{1}, v{1})", "\n")
    return "", f"var v0 = one\n{pairs}\nvar result = {size} * v{size}{'.first' * size}"


def doubled_aliases():
    aliases = listed("type alias A{0} = (A{1}, A{1})", "\n")
    return (
        f"type alias A0 = Int\n{aliases}\nfunc f(a : List(A{size})) -> Int {{ return hash(a) * 0 }}",
        f"var result = f([]) + one * {size}",
    )


def doubled_fields():
    aliases = listed("type alias A{0} = (A{1}, A{1})", "\n")
    return (
        f"type alias A0 = Int\n{aliases}\ntype T = Nothing | T(a : A{size})",
        f"var result = match ([: Nothing :][one]) {{ Nothing -> {size} _ -> 0 }}",
    )


def doubled_depth():
    aliases = listed("type alias A{0}('t) = A{1}(A{1}('t))", "\n")
    return (
        f"type alias A0('t) = List('t)\n{aliases}\nconst c : A{size}(Int) = []",
        f"var result = List.length(c) + one * {size}",
    )


def doubled_calls():
    """Each function calls the one before at two types, which makes 2 ** SIZE types in all."""
    step = "func f{0}(x : 't, n : Int) -> Int {{ return if n > 0 then f{1}([x], n) + 1 else f{1}(Some(x), n) }}"
    return (
        "func f0(x : 't, _ : Int) -> Int { return compare(x, x) }\n" + listed(step, "\n"),
        f"var result = f{size}(one, one)",
    )


def aliases():
    chain = listed("type alias A{1} = A{0}", "\n")
    return f"{chain}\ntype alias A{size} = Int\nconst c : A0 = {size}", "var result = one * c"


def exported(shape):
    declarations, statements = shape()
    return declarations.replace("type alias", "export type alias"), statements


def exported_aliases():
    return exported(aliases)


def exported_doubled_depth():
    return exported(doubled_depth)


def generic_types():
    chain = listed("type T{1}('a) = T{1}(x : T{0}('a))", "\n")
    return f"{chain}\ntype T{size}('a) = Last(y : 'a)", f"var result = one * Last({size}).y"


def constants():
    chain = listed("const c{1} : Int = c{0} + 1", "\n")
    return f"{chain}\nconst c{size} : Int = 0", "var result = one * c0"


def nested_types():
    chain = listed("type T{1} = T{1}(inner : T{0})", "\n")
    return (
        f"{chain}\ntype T{size} = T{size}\nfunc f(t : List(T0)) -> Int {{ return compare(t, t) }}",
        f"var result = f([]) + one * {size}",
    )


def resources():
    chain = listed("resource R{1} from R{0}", "\n")
    return (
        f"{chain}\nresource R{size} from IO\nfunc f() uses R0 -> Int {{ return {size} }}",
        "var result = one * f!()",
    )


def imports():
    for n in numbers:
        with open(f"m{n}.p", "w") as module:
            before = f"import M{n - 1}\nexport const c : Int = M{n - 1}.c + 1"
            module.write(f"module M{n}\n{before if n > 1 else 'export const c = 1'}\n")
    return f"import M{size}", f"var result = one * M{size}.c"


declarations, statements = globals()[shape]()
with open("main.p", "w") as main:
    main.write(f"""module Main
import Std.List as List
{declarations}
entrypoint func main(words : List(String)) uses IO -> Int {{
var one = List.length(words) + 1
{statements}
print!(int_to_string(result) ++ "\\n")
return 0
}}
""")
