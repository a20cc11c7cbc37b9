// The primitives that generated programs reach, written apart from the runtime and the optimiser.
#include "core/ir/primitives.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <stdexcept>

#include "ast/source/unicode.h"
#include "test/differential/reference/value.h"

namespace plasma::reference {
namespace {

using Bits = std::uint64_t;

Int quotient(Int a, Int b) {
  if (b == 0) throw Stop{"Error: division by zero"};
  return b == -1 ? static_cast<Int>(-static_cast<Bits>(a)) : a / b;
}

Int truncate(double value) {
  using Limits = std::numeric_limits<Int>;
  if (std::isnan(value)) return 0;
  if (std::abs(value) < 0x1p63) return static_cast<Int>(value);
  return value < 0 ? Limits::min() : Limits::max();
}

std::string float_text(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  std::string text;
  for (int digits = std::isnormal(value) ? 15 : 1;
       text.empty() || std::strtod(text.c_str(), nullptr) != value; ++digits) {
    text = fmt::format("{:.{}g}", value, digits);
  }
  const std::size_t power = text.find('e');
  return text.substr(0, power) + (text.find('.') == std::string::npos ? ".0" : "") +
         (power == std::string::npos ? "" : fmt::format("e{}", std::stoi(text.substr(power + 1))));
}

std::string quoted(const std::string& text) {
  std::string result;
  for (const char letter : text) {
    if (const auto index = std::string_view("\"\\\n\r\t").find(letter);
        index != std::string::npos) {
      (result += '\\') += "\"\\nrt"[index];
    } else if (const auto byte = static_cast<unsigned char>(letter); byte < ' ' || byte == 0x7F) {
      result += fmt::format("\\u{{{:X}}}", byte);
    } else {
      result += letter;
    }
  }
  return '"' + result + '"';
}

Int string_hash(std::string text) {
  Bits hash = text.size();
  text.resize((text.size() + 3) / 4 * 4);
  for (std::size_t at = 0; at < text.size(); at += 4) {
    std::uint32_t four = 0;
    std::memcpy(&four, &text[at], sizeof four);
    hash = (hash << 32 ^ hash ^ four) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
  }
  return static_cast<Int>(hash);
}

bool starts_code_point(char byte) { return (byte & 0xC0) != 0x80; }

Int step_over(const std::string& text, Int at, Int direction) {
  do {
    at += direction;
  } while (!starts_code_point(text[at]));
  return at;
}

Value& element(Values& array, Int index) {
  if (index >= 1 && index <= std::ssize(array)) return array[index - 1];
  throw Stop{fmt::format("Error: index {} is out of bounds for an array of length {}{}", index,
                         array.size(), index < 0 ? ", counting from its start" : "")};
}

Values slice(const Values& array, Int first, Int last) {
  if (first >= 1 && last >= first - 1 && last <= std::ssize(array)) {
    return {array.begin() + first - 1, array.begin() + last};
  }
  throw Stop{fmt::format("Error: elements {} to {} are out of bounds for an array of length {}",
                         first, last, array.size())};
}

}  // namespace

Values World::compute(Name primitive, const Values& operands) {
  const auto number = [&](int index) { return get<Int>(operands[index]); };
  const auto bits = [&](int index) { return static_cast<Bits>(number(index)); };
  const auto real = [&](int index) { return get<double>(operands[index]); };
  const auto letter = [&](int index) { return get<char32_t>(operands[index]); };
  const auto holds = [&](int index) { return operands[index] == make(true); };
  const auto text = [&](int index) -> auto& { return *get<const std::string*>(operands[index]); };
  const auto array = [&](int index) -> auto& { return get<Object*>(operands[index])->parts; };
  const auto wrap = [](Bits result) { return Values{static_cast<Int>(result)}; };

  static HashMap<Name, core::PrimitiveId> known;
  if (!known.contains(primitive)) known[primitive] = core::find_primitive(primitive.text()).value();

  // clang-format off
  switch (known[primitive]) {
    using enum core::PrimitiveId;
    case int_add:         return wrap(bits(0) + bits(1));
    case int_sub:         return wrap(bits(0) - bits(1));
    case int_mul:         return wrap(bits(0) * bits(1));
    case int_div:         return {quotient(number(0), number(1))};
    case int_mod:         return wrap(bits(0) - bits(1) * quotient(number(0), number(1)));
    case int_minus:       return wrap(-bits(0));
    case int_and:         return wrap(bits(0) & bits(1));
    case int_or:          return wrap(bits(0) | bits(1));
    case int_xor:         return wrap(bits(0) ^ bits(1));
    case int_comp:        return wrap(~bits(0));
    case int_lshift:      return wrap(bits(0) << bits(1) % 64);
    case int_rshift:      return wrap(bits(0) >> bits(1) % 64);
    case int_ashift:      return {number(0) >> bits(1) % 64};
    case int_lt:          return {make(number(0) < number(1))};
    case int_gt:          return {make(number(0) > number(1))};
    case int_lteq:        return {make(number(0) <= number(1))};
    case int_gteq:        return {make(number(0) >= number(1))};
    case int_eq:          return {make(number(0) == number(1))};
    case int_neq:         return {make(number(0) != number(1))};
    case int_to_small:    return {static_cast<char32_t>(number(0))};
    case int_to_float:    return {static_cast<double>(number(0))};
    case int_to_string:   return {make(std::to_string(number(0)))};

    case bool_not:        return {make(!holds(0))};
    case bool_and:        return {make(holds(0) && holds(1))};
    case bool_or:         return {make(holds(0) || holds(1))};
    case small_eq:        return {make(letter(0) == letter(1))};
    case small_to_int:    return wrap(letter(0));
    case ref_same:        return {make(operands[0] == operands[1])};

    case float_add:       return {real(0) + real(1)};
    case float_sub:       return {real(0) - real(1)};
    case float_mul:       return {real(0) * real(1)};
    case float_div:       return {real(0) / real(1)};
    case float_minus:     return {-real(0)};
    case float_abs:       return {std::abs(real(0))};
    case float_sqrt:      return {std::sqrt(real(0))};
    case float_floor:     return {std::floor(real(0))};
    case float_round:     return {std::round(real(0))};
    case float_lt:        return {make(real(0) < real(1))};
    case float_gt:        return {make(real(0) > real(1))};
    case float_lteq:      return {make(real(0) <= real(1))};
    case float_gteq:      return {make(real(0) >= real(1))};
    case float_eq:        return {make(real(0) == real(1))};
    case float_neq:       return {make(real(0) != real(1))};
    case float_to_int:    return {truncate(real(0))};
    case float_bits:      return {std::bit_cast<Int>(std::isnan(real(0)) ? double{NAN} : real(0))};
    case float_to_string: return {make(float_text(real(0)))};

    case string_size:     return wrap(text(0).size());
    case string_length:   return wrap(std::ranges::count_if(text(0), starts_code_point));
    case string_equals:   return {make(text(0) == text(1))};
    case string_compare:  return wrap(std::clamp(text(0).compare(text(1)), -1, 1));
    case string_hash:     return {reference::string_hash(text(0))};
    case string_concat:   return {make(text(0) + text(1))};
    case string_quote:    return {make(quoted(text(0)))};
    case string_slice:    return {make(text(0).substr(bits(1), bits(2) - bits(1)))};
    case string_flat:     return {operands[0]};
    case string_byte:     return wrap(static_cast<unsigned char>(text(0).at(bits(1))));
    case string_decode:   return {decode_first(text(0).substr(bits(1), 4))->code_point};
    case string_next:     return {step_over(text(0), number(1), 1)};
    case string_previous: return {step_over(text(0), number(1), -1)};
    case codepoint_to_string: return {make(to_utf8(letter(0)))};

    case array_empty:     return {make({}, {})};
    case array_length:    return wrap(array(0).size());
    case array_get:
    case array_read:      return {element(array(0), number(1))};
    case array_write:     element(array(0), number(1)) = operands[2]; return {};
    case array_slice:     return {make({}, slice(array(0), number(1), number(2)))};
    case array_copy:      return {make({}, slice(array(0), 1, number(1)))};
    case array_make:      spend(bits(0)); return {make({}, Values(bits(0), operands[1]))};
    case array_freeze:    return {operands[0]};

    case print:           spend(text(0).size() / 8); output += text(0); return {};
    case argument_count:  return wrap(0);
    case die:             throw Stop{"Die: " + text(0)};
    case fail:            throw Stop{"Error: " + text(0)};
      // clang-format on

    case string_join: {
      std::string joined;
      for (const Value& piece : array(0)) {
        (joined += &piece == array(0).data() ? "" : text(1)) += *get<const std::string*>(piece);
        spend(joined.size() / 1024);
      }
      return {make(std::move(joined))};
    }
    case array_concat: {
      Values both = array(0);
      both.insert(both.end(), array(1).begin(), array(1).end());
      return {make({}, std::move(both))};
    }
    case array_move:
      for (Int at = number(1);
           const Value& item : slice(array(2), number(3), number(3) + number(4) - 1)) {
        element(array(0), at++) = item;
      }
      return {};
    default:
      throw std::logic_error(fmt::format("the reference has no primitive `{}`", primitive));
  }
}

}  // namespace plasma::reference
