#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "ast/base/name.h"
#include "ast/source/span.h"

namespace plasma::ast {

enum class TokenKind : std::uint8_t {
#define PLASMA_TOKEN(kind, ...) kind,
#include "ast/syntax/tokens.def"
};

struct TokenInfo {
  std::string_view name;
  std::string_view text;  // Its spelling if `is_fixed`, or else a description.
  bool is_fixed = false;
  int precedence = 0;  // Above 0 for a binary operator.
};

inline constexpr std::array token_table{
#define PLASMA_TOKEN(kind, description) TokenInfo{#kind, description},
#define PLASMA_KEYWORD(kind, spelling) TokenInfo{#kind, spelling, true},
#define PLASMA_SYMBOL(kind, spelling) TokenInfo{#kind, spelling, true},
#define PLASMA_OPERATOR(kind, spelling, precedence) TokenInfo{#kind, spelling, true, precedence},
#include "ast/syntax/tokens.def"
};

constexpr const TokenInfo& info(TokenKind kind) {
  return token_table[static_cast<std::size_t>(kind)];
}

// Whether it ends a list.
constexpr bool is_closer(TokenKind kind) {
  return kind == TokenKind::close_paren || kind == TokenKind::close_bracket ||
         kind == TokenKind::close_array;
}

#define PLASMA_TOKEN(...)
#define PLASMA_WORD(name, spelling) inline constexpr std::string_view name = spelling;
#include "ast/syntax/tokens.def"

struct Token {
  TokenKind kind;
  bool starts_line;      // Guides recovery from errors, and settles a few ambiguities.
  std::uint16_t indent;  // That of its line.
  Name value;            // An identifier in NFC, or a string with its escapes decoded.
  Span span;
};

}  // namespace plasma::ast
