#include "ast/syntax/cursor.h"

#include <algorithm>

#include "ast/syntax/messages.h"

namespace plasma::ast {
namespace {

constexpr std::uint32_t unpaired = UINT32_MAX;

// Pairs brackets. While there are more `{` than `}`, or fewer, indentation picks the odd ones out.
class Pairing {
 public:
  explicit Pairing(std::span<const Token> tokens)
      : tokens_(tokens), partners_(tokens.size(), unpaired) {
    for (const Token& token : tokens) {
      surplus_ += int{token.kind == open_brace} - int{token.kind == close_brace};
    }
  }

  std::vector<std::uint32_t> run() && {
    for (std::uint32_t position = 0; position < tokens_.size(); ++position) {
      switch (tokens_[position].kind) {
        case open_brace:
          braces_.push_back(position);
          break;
        case open_paren:
        case open_bracket:
        case open_array:
          brackets_.push_back(position);
          break;
        case close_brace:
          close_block(position);
          break;
        case close_paren:
        case close_bracket:
        case close_array:
          if (has_bracket_in_block()) pair(brackets_, position);
          break;
        default:
          break;
      }
    }
    return std::move(partners_);
  }

 private:
  using enum TokenKind;

  bool has_bracket_in_block() const {
    return !brackets_.empty() && (braces_.empty() || brackets_.back() > braces_.back());
  }

  void close_block(std::uint32_t position) {
    const Token& closer = tokens_[position];
    const auto indent = [&](std::size_t depth) {
      return tokens_[braces_[braces_.size() - depth]].indent;
    };
    while (surplus_ > 0 && closer.starts_line && braces_.size() > 1 && indent(1) > closer.indent &&
           indent(2) >= closer.indent) {
      braces_.pop_back();
      --surplus_;
    }
    if (braces_.empty() || (surplus_ < 0 && closer.indent > indent(1) && looks_stray(position))) {
      ++surplus_;
      return;
    }
    while (has_bracket_in_block()) brackets_.pop_back();
    pair(braces_, position);
  }

  // It does if the block plainly goes on after it.
  bool looks_stray(std::uint32_t position) const {
    const Token& next = tokens_[position + 1];
    return next.kind == close_brace || next.indent > tokens_[braces_.back()].indent;
  }

  void pair(std::vector<std::uint32_t>& openers, std::uint32_t closer) {
    partners_[closer] = openers.back();
    partners_[openers.back()] = closer;
    openers.pop_back();
  }

  std::span<const Token> tokens_;
  std::vector<std::uint32_t> partners_;
  std::vector<std::uint32_t> braces_;
  std::vector<std::uint32_t> brackets_;
  int surplus_ = 0;
};

std::string describe(const Token& token, const Source& source) {
  const TokenInfo& kind = info(token.kind);
  if (token.kind >= TokenKind::kw_as && token.kind <= TokenKind::kw_var)
    return fmt::format("the keyword `{}`", kind.text);
  const bool is_short =
      kind.is_fixed || token.kind == TokenKind::identifier || token.kind == TokenKind::integer;
  return is_short ? fmt::format("`{}`", source[token.span]) : std::string(kind.text);
}

}  // namespace

Cursor::Cursor(const Source& source, std::span<const Token> tokens, Diagnostics& diagnostics,
               HashSet<Name>& lost_names)
    : source_(source),
      begin_(tokens.data()),
      end_(&tokens.back()),
      at_(begin_),
      partners_(Pairing(tokens).run()),
      diagnostics_(diagnostics),
      lost_names_(lost_names) {}

Cursor::Place Cursor::partner(Place bracket) const {
  const std::uint32_t position = partners_[bracket - begin_];
  return position == unpaired ? nullptr : begin_ + position;
}

Cursor::Place Cursor::after(Place place) const {
  const Place other = partner(place);
  return std::min((other ? std::max(place, other) : place) + 1, end_);
}

void Cursor::close(Place open, TokenKind closer, std::string_view alternative) {
  if (accept(closer)) return;
  const std::string_view spelling = info(closer).text;
  const bool is_unpaired = partner(open) == nullptr;
  const Span gap = previous().span.after();
  const bool line_ended = at_->starts_line;
  const bool names_argument = closer == close_paren && at(equals) && previous().kind == identifier;
  Diagnostic& fault = expected(alternative.empty() || (is_unpaired && line_ended)
                                   ? fmt::format("`{}`", spelling)
                                   : fmt::format("`{}` or `{}`", alternative, spelling));
  if (names_argument)
    fault.hint("arguments go by position; to change a field, write `value with (x = 1)`");
  if (!is_unpaired) return;
  fault.label(open->span, "this is not closed");
  if (line_ended) fault.fix(gap, std::string(spelling));
}

bool Cursor::closes_block(Place open) {
  for (; at(close_brace) && !partner(at_); ++at_)
    report(at_->span, unopened_brace).fix(at_->span, "");
  if (at_ == partner(open)) return accept(close_brace);
  // The `{` may stand on the continuation of a long header, to the right of the body.
  const int outer_indent =
      open[1].starts_line ? std::clamp(open[1].indent - 1, 0, int{open->indent}) : open->indent;
  // Where a body is not indented at all, only the next declaration shows its end.
  const bool is_flat = open[1].starts_line && open[1].indent == 0;
  const bool is_outdented =
      at_->starts_line && at_->indent <= outer_indent && (!is_flat || at_declaration());
  if (!at(end) && !at(close_brace) && (partner(open) || !is_outdented)) return false;
  // An unclosed comment or string may have swallowed the `}`.
  if (previous().kind != invalid) {
    report(open->span, unclosed_brace)
        .label(previous().span.after(), "it may need a `}` after this");
  }
  return true;
}

Diagnostic& Cursor::report_unexpected(std::string_view what) {
  if (at(invalid)) return unheard_ = {};
  Diagnostic& fault = report(at_->span, unexpected_token, what, describe(*at_, source_));
  if (is_spaced_subscript(at_)) fault.hint(subscript_hint);
  if (at(integer) && previous().kind == dot)
    fault.hint("take a tuple apart with a pattern: `(var a, var b) = pair`");
  return fault;
}

bool Cursor::is_spaced_subscript(Place place) const {
  return place->kind == open_bracket && !place->starts_line &&
         place[-1].span.end < place->span.begin &&
         (place[-1].kind == identifier || is_closer(place[-1].kind));
}

Diagnostic& Cursor::expected(std::string_view what) {
  Diagnostic& fault = report_unexpected(what);
  // What a line lacks is missed at its end, rather than at the start of the next.
  if (at_ != begin_ && at_->starts_line && at_->indent <= previous().indent) {
    fault.span = previous().span.after();
  }
  fail();
  return fault;
}

bool Cursor::fail_to_find(std::string_view spelling) {
  expected(fmt::format("`{}`", spelling));
  return false;
}

void Cursor::fail() {
  if (!failed()) failure_ = std::exchange(at_, end_);
}

bool Cursor::at_declaration() const {
  switch (at_->kind) {
    case kw_entrypoint:
    case kw_export:
    case kw_func:
    case kw_import:
    case kw_opaque:
    case kw_pragma:
    case kw_resource:
    case kw_type:
      return true;
    default:
      return at(word_const);
  }
}

bool Cursor::at_misspelt_function() const {
  return at(identifier) && peek(1).kind == identifier && peek(2).kind == open_paren;
}

bool Cursor::starts_next(Place start, Resume resume) const {
  if (resume == Resume::declaration) {
    return at_->starts_line && at_->indent <= start->indent &&
           (at_declaration() || at_misspelt_function());
  }
  if (!at_->starts_line || at_->indent > start->indent) return false;
  const bool continues = at(kw_else) || at(kw_then) || at(open_brace) || at(close_brace) ||
                         is_closer(at_->kind) || (info(at_->kind).precedence > 0 && !at(minus));
  return !continues;
}

void Cursor::recover(Place start, Resume resume) {
  const Place failure = std::max(failure_, resume == Resume::body ? start : start + 1);
  const auto ends_block = [&] { return at(close_brace) && partner(at_) && at_ != start; };
  for (at_ = start; !at(end) && !ends_block(); at_ = after(at_)) {
    if (at_ < failure) continue;
    if (starts_next(start, resume) || (resume == Resume::body && at(open_brace))) break;
  }
  if (resume == Resume::body && !at(open_brace)) {
    at_ = end_;
    return;
  }
  failure_ = nullptr;
  lose_names(start);
}

void Cursor::lose_names(Place start) {
  for (Place place = start; place < at_; ++place) {
    if (place->kind == identifier) lost_names_.insert(place->value);
  }
}

}  // namespace plasma::ast
