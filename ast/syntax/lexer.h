#pragma once

#include <vector>

#include "ast/diagnostics/diagnostic.h"
#include "ast/source/listing.h"
#include "ast/source/source.h"
#include "ast/syntax/token.h"

namespace plasma::ast {

// Spans have 32 bits, and linking lays all of a program's files end to end.
inline constexpr std::size_t largest_source = std::size_t{256} << 20;

struct Tokens {
  std::vector<Token> tokens;  // The last is `end`. Each `invalid` one has been reported.
  std::vector<Span> comments;
};

Outcome<Tokens> lex(const Source& source);

// Whether `text` is exactly one identifier, and so not a keyword.
bool is_identifier(std::string_view text);

Listing dump_tokens(const Tokens& tokens, const Source& source);

}  // namespace plasma::ast
