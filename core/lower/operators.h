#pragma once

#include <array>

#include "ast/syntax/token.h"

namespace plasma::core {

// An operator is a call of one of some functions of `Builtin`. `types` takes the first that fits.
struct OperatorMeaning {
  ast::TokenKind token;
  bool is_unary;
  const char* functions;
};

inline constexpr std::array<OperatorMeaning, 14> operator_meanings{{
    {ast::TokenKind::plus, false, "int_add float_add"},
    {ast::TokenKind::minus, false, "int_sub float_sub"},
    {ast::TokenKind::star, false, "int_mul float_mul"},
    {ast::TokenKind::slash, false, "int_div float_div"},
    {ast::TokenKind::percent, false, "int_mod"},
    {ast::TokenKind::plus_plus, false, "string_concat"},
    {ast::TokenKind::equals_equals, false, "int_eq float_eq string_equals equal"},
    {ast::TokenKind::bang_equals, false, "int_neq float_neq not_equal"},
    {ast::TokenKind::less, false, "int_lt float_lt less"},
    {ast::TokenKind::less_equals, false, "int_lteq float_lteq less_or_equal"},
    {ast::TokenKind::greater, false, "int_gt float_gt greater"},
    {ast::TokenKind::greater_equals, false, "int_gteq float_gteq greater_or_equal"},
    {ast::TokenKind::minus, true, "int_minus float_minus"},
    {ast::TokenKind::kw_not, true, "bool_not"},
}};

}  // namespace plasma::core
