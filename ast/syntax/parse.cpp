#include "ast/syntax/parse.h"

#include "ast/syntax/parser.h"

namespace plasma::ast {

void Parser::refuse_depth() {
  if (!failed() && !std::exchange(was_too_deep_, true))
    report(peek().span, nested_too_deeply, deepest_nesting);
  fail();
}

Outcome<Tree> parse(const Source& source) {
  auto [tokens, diagnostics] = lex(source);
  Outcome<Tree> out{.diagnostics = std::move(diagnostics)};
  // Typical shares of the tokens. Memory that is never touched costs nothing, but moving does.
  const std::size_t count = tokens.tokens.size();
  out.value.all<Expr>().reserve(count / 2);
  out.value.all<Identifier>().reserve(count / 2);
  out.value.root = Parser(source, tokens.tokens, out).module();
  out.value.comments = std::move(tokens.comments);
  out.diagnostics.sort_by_position();
  return out;
}

}  // namespace plasma::ast
