#include "ast/syntax/parser.h"

namespace plasma::ast {

// Pattern = SimplePattern ('|' SimplePattern)* ('as' SimplePattern)?
Pattern Parser::pattern(bool allows_bar) {
  const auto nesting = nest();
  const Place start = here();
  Pattern whole = simple_pattern();
  if (allows_bar && at(bar)) {
    List<Pattern> alternatives{whole};
    while (accept(bar)) alternatives.push_back(simple_pattern());
    whole = {OrPattern{tree_.add_all(alternatives)}, since(start)};
  }
  if (!accept(kw_as)) return whole;
  return {AsPattern{tree_.add(whole), tree_.add(simple_pattern())}, since(start)};
}

Pattern Parser::simple_pattern() {
  const Place start = here();
  return {pattern_form(), since(start)};
}

// SimplePattern = '_' | 'var' Name | '-'? Integer | String | Path ('(' Pattern,* ')')?
//               | '[' Pattern,* ('|' Pattern)? ']' | '(' Pattern,+ ')'
decltype(Pattern::form) Parser::pattern_form() {
  const auto inner = [&] { return pattern(); };
  switch (peek().kind) {
    case underscore:
      advance();
      return Wildcard{};
    case kw_var:
      advance();
      return Binding{name()};
    case minus:
    case integer:
      if (const bool is_negative = accept(minus); at(integer)) {
        return IntLiteral{integer_value(is_negative)};
      }
      break;
    case string:
      return StringLiteral{advance().value};
    case identifier: {
      NamePattern node{path()};
      if (at(open_paren)) node.arguments = parenthesised(inner);
      return node;
    }
    case open_bracket:
      return list_of<ListPattern>([&] { return pattern(false); });
    case open_paren: {
      const Place start = here();
      const Range<Pattern> items = parenthesised(inner);
      if (items.size() != 1 && !is_tuple_size(since(start), items.size())) fail();
      return TuplePattern{items};
    }
    default:
      break;
  }
  const bool is_float = at(floating);
  Diagnostic& fault = expected("a pattern");
  if (is_float) fault.hint("compare a Float in a guard, as in `var x if x == 0.5`");
  return Error{};
}

// These two look ahead without reading what is in brackets. They give null for no pattern.
Parser::Place Parser::after_simple_pattern(Place place) const {
  switch (place->kind) {
    case kw_var:
      return place[1].kind == identifier ? place + 2 : nullptr;
    case minus:
      return place[1].kind == integer ? place + 2 : nullptr;
    case identifier:
      while (place[1].kind == dot && place[2].kind == identifier) place += 2;
      return place[1].kind == open_paren ? after(place + 1) : place + 1;
    case underscore:
    case integer:
    case string:
    case open_bracket:
    case open_paren:
      return after(place);
    default:
      return nullptr;
  }
}

Parser::Place Parser::after_pattern(Place place) const {
  place = after_simple_pattern(place);
  while (place && (place->kind == bar || place->kind == kw_as)) {
    place = after_simple_pattern(place + 1);
  }
  return place;
}

}  // namespace plasma::ast
