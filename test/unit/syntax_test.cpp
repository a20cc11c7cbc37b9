#include <random>
#include <string>
#include <vector>

#include <catch2/catch.hpp>

#include "ast/diagnostics/render.h"
#include "ast/format/format.h"
#include "ast/syntax/lexer.h"
#include "ast/syntax/parse.h"
#include "ast/tree/walk.h"

namespace plasma::ast {
namespace {

// Every form of the grammar.
const Source sample{"sample.p", R"plasma(module Sample.All
import Std.List as List
pragma foreign_include("a.h", "b.h")
export opaque type Tree('k) = Leaf | Node(left : Tree('k), key : 'k, right : Tree('k))
type Point = Point(x : Int, y : Float)
type alias Pair('a) = ('a, 'a)
export const limit : Int = -1_000 + 0xFF * 2
resource Log from IO
func cos(x : Float) -> Float foreign(cos)
func nothing() {}
export entrypoint func main(f : func('a) uses 'r -> (Int, Int), _ : Int) uses (IO, Log) -> Int {
    import Std.Map
    var later
    var a, [var b, _ | var rest] = f(1, "two\n", [3.5e1, -4.0,]), [1, 2 | []]
    (var c, Some(_) as var whole) = (not a and b or c, -a - -1)
    func inner() observes Time { return }
    print!($"{a} and {$"{b}"}" ++ g(a)(b).field ++ cells[1][2..3])
    read!(path with (x = 1, y = [: 1, 2 :]))?
    each!(items, \x, (var k, _) -> { print!(x) })
    if a < 1 { later = \ -> 1 } else if (b) { later = 2 } else {}
    for [var x <- xs, var i <- 1..n] {
        accumulator s0 s initial (0)
        output ys = list of [x] where -x > 0
    }
    match a {
        1 | -2 | "three" if a > b - 1 -> { return 1 }
        Node(_, var key, Leaf) -> {}
    }
    return match (a, b) {
        (1, _) -> if a then b else if c then d else e
        [] -> x
        -1 -> 1, 2
    }
}
)plasma"};

// The tree without its spans.
std::string shape_of(const Tree& tree) {
  struct Shape : Visitor {
    void enter(std::string_view role, std::string_view kind, Span) override {
      text.append("(").append(role).append(":").append(kind);
    }
    void attribute(std::string_view role, std::string_view value) override {
      text.append(" ").append(role).append("=").append(value);
    }
    void leave() override { text += ')'; }
    std::string text;
  } shape;
  walk(tree, shape);
  return shape.text;
}

std::vector<std::string_view> comments_of(const Source& source) {
  std::vector<std::string_view> texts;
  for (const Span span : lex(source).value.comments) texts.push_back(source[span]);
  return texts;
}

// The sample, with `change` applied to the text of about one token in `rarity`.
template <class Change>
Source vary(unsigned seed, unsigned rarity, Change change) {
  static const std::vector<Token> tokens = lex(sample).value.tokens;
  std::mt19937 random(seed);
  const auto any_token = [&] { return std::string(sample[tokens[random() % tokens.size()].span]); };
  Source varied{sample.path};
  std::uint32_t done = 0;
  for (const Token& token : tokens) {
    varied.text += sample[{done, token.span.begin}];
    const std::string text(sample[token.span]);
    varied.text += random() % rarity == 0 ? change(token, text, any_token(), random()) : text;
    done = token.span.end;
  }
  return varied;
}

TEST_CASE("formatting keeps the tree and the comments, and a second run changes nothing") {
  const std::vector<std::string> fillers{
      "\n",         "\n\n\n",     " // c\n",          " /* c */ ",
      " /* c */\n", "\n// c\n\n", "\n\n/* a\n b */ ", "/* a */ // b\n"};
  int parsed = 0;
  for (unsigned seed = 0; seed < 1500; ++seed) {
    const Source source = vary(
        seed, 3 + seed % 60,
        [&](const Token& token, const std::string& text, const std::string&, std::size_t choice) {
          const bool lengthens = token.kind == TokenKind::identifier && text.size() == 1;
          return text +
                 (lengthens ? std::string(choice % 70, 'x') : fillers[choice % fillers.size()]);
        });
    const Outcome<Tree> before = parse(source);
    if (before.diagnostics.has_errors()) continue;
    ++parsed;
    const Source once{.text = format(source).value};
    CAPTURE(seed, source.text);
    const Outcome<Tree> after = parse(once);
    REQUIRE(render_text(after.diagnostics, once, false).empty());
    REQUIRE(shape_of(after.value) == shape_of(before.value));
    REQUIRE(comments_of(once) == comments_of(source));
    REQUIRE(format(once).value == once.text);
  }
  CHECK(parsed > 700);
}

TEST_CASE("broken text gives a tree whose spans lie in the source, and is not formatted") {
  struct SpanChecker : Visitor {
    void enter(std::string_view, std::string_view, Span span) override {
      all_valid &= span.begin <= span.end && span.end <= size;
    }
    void attribute(std::string_view, std::string_view) override {}
    void leave() override {}
    std::size_t size = 0;
    bool all_valid = true;
  };
  for (unsigned seed = 0; seed < 3000; ++seed) {
    Source source = vary(
        seed, 2 + seed % 300,
        [](const Token&, const std::string& text, const std::string& other, std::size_t choice) {
          return choice % 3 == 0 ? "" : choice % 3 == 1 ? other : fmt::format("{} {}", text, other);
        });
    if (seed % 4 == 0) source.text.resize(std::size_t{seed} * 7 % source.text.size());
    CAPTURE(seed, source.text);
    const Outcome<Tree> outcome = parse(source);
    SpanChecker checker;
    checker.size = source.text.size();
    walk(outcome.value, checker);
    REQUIRE(checker.all_valid);
    if (outcome.diagnostics.has_errors()) {
      REQUIRE(format(source).value == source.text);
      REQUIRE(render_text(outcome.diagnostics, source, false).starts_with("sample.p:"));
    } else {
      REQUIRE(shape_of(parse({.text = format(source).value}).value) == shape_of(outcome.value));
    }
  }
}

TEST_CASE("an identifier is one whole word that is not a keyword") {
  for (const char* text : {"a", "_a", "größe", "with", "x1"}) CHECK(is_identifier(text));
  for (const char* text : {"", "_", "if", "1x", "a b", " a", "a.b", "a;", "\xFF"}) {
    CHECK_FALSE(is_identifier(text));
  }
}

TEST_CASE("a mark lies under its text, whatever the width of what comes before") {
  const Source source{"a.p", "\t界e\u0301 bad\x1B\n"};
  const auto begin = static_cast<std::uint32_t>(source.text.find("bad"));
  Diagnostics diagnostics;
  diagnostics.report({begin, begin + 3}, Message<>{"W0000", "odd"}).here("this").hint("mend it");
  CHECK(render_text(diagnostics, source, false) ==
        "a.p:1:6: warning[W0000]: odd\n"
        " 1 |     界e\u0301 bad\uFFFD\n"
        "   |         ^^^ this\n"
        "   hint: mend it\n\n");
  CHECK(render_text(diagnostics, source, true).find("\x1B[1;33m^^^ this\x1B[0m") !=
        std::string::npos);
}

}  // namespace
}  // namespace plasma::ast
