#include "core/optimise/fold.h"

#include <cmath>
#include <string>

#include "core/ir/primitives.h"

namespace plasma::core {
namespace {

using enum PrimitiveId;

// Past this, a long chain of `++` would take quadratic time.
constexpr std::size_t longest_joined = 200;

Operation integer(std::uint64_t bits) { return IntLiteral{static_cast<std::int64_t>(bits)}; }
Operation truth(bool holds) { return IntLiteral{holds ? 1 : 0}; }

std::optional<Operation> fold(PrimitiveId primitive, IntLiteral left, IntLiteral right) {
  const std::int64_t a = left.value;
  const std::int64_t b = right.value;
  const std::uint64_t x = a;
  const std::uint64_t y = b;
  if (b == 0 && (primitive == int_div || primitive == int_mod)) return std::nullopt;
  // clang-format off
  switch (primitive) {
    case int_add:                 return integer(x + y);
    case int_sub:                 return integer(x - y);
    case int_mul:                 return integer(x * y);
    case int_div:                 return integer(b == -1 ? -x : a / b);
    case int_mod:                 return integer(b == -1 ? 0 : a % b);
    case int_minus:               return integer(-x);
    case int_and: case bool_and:  return integer(x & y);
    case int_or: case bool_or:    return integer(x | y);
    case int_xor:                 return integer(x ^ y);
    case int_comp:                return integer(~x);
    case int_lshift:              return integer(x << (y % 64));
    case int_rshift:              return integer(x >> (y % 64));
    case int_ashift:              return integer(a >> (y % 64));
    case int_lt:                  return truth(a < b);
    case int_gt:                  return truth(a > b);
    case int_lteq:                return truth(a <= b);
    case int_gteq:                return truth(a >= b);
    case int_eq: case small_eq:   return truth(a == b);
    case int_neq:                 return truth(a != b);
    case bool_not:                return truth(a == 0);
    case small_to_int:            return integer(x);
    case int_to_small:            return integer(x & UINT32_MAX);
    case int_to_float:            return FloatLiteral{static_cast<double>(a)};
    default:                      return std::nullopt;
  }
  // clang-format on
}

std::optional<Operation> fold(PrimitiveId primitive, FloatLiteral left, FloatLiteral right) {
  const double a = left.value;
  const double b = right.value;
  // clang-format off
  switch (primitive) {
    case float_add:    return FloatLiteral{a + b};
    case float_sub:    return FloatLiteral{a - b};
    case float_mul:    return FloatLiteral{a * b};
    case float_div:    return FloatLiteral{a / b};
    case float_minus:  return FloatLiteral{-a};
    default:           return std::nullopt;
  }
  // clang-format on
}

std::optional<Operation> fold(PrimitiveId primitive, StringLiteral left, StringLiteral right) {
  const std::string_view a = left.text.text();
  const std::string_view b = right.text.text();
  if (primitive == string_equals) return truth(a == b);
  if (primitive == string_size) return integer(a.size());
  if (primitive == string_concat && a.size() + b.size() <= longest_joined) {
    return StringLiteral{Name(std::string(a).append(b))};
  }
  return std::nullopt;
}

template <class Literal>
std::optional<Operation> fold_as(PrimitiveId primitive, const Operation& left,
                                 const Operation& right) {
  if (!is<Literal>(left) || !is<Literal>(right)) return std::nullopt;
  return fold(primitive, *as<Literal>(left), *as<Literal>(right));
}

}  // namespace

std::optional<Operation> fold(PrimitiveId primitive, const Operation& left,
                              const Operation& right) {
  if (is<IntLiteral>(left)) return fold_as<IntLiteral>(primitive, left, right);
  if (is<StringLiteral>(left)) return fold_as<StringLiteral>(primitive, left, right);
  const auto result = fold_as<FloatLiteral>(primitive, left, right);
  // Machines differ in the bits that they give a NaN.
  return result && std::isnan(as<FloatLiteral>(*result)->value) ? std::nullopt : result;
}

bool is_identity(PrimitiveId primitive, std::int64_t number) {
  if (primitive == int_mul || primitive == int_div) return number == 1;
  return number == 0 && (primitive == int_add || primitive == int_sub);
}

}  // namespace plasma::core
