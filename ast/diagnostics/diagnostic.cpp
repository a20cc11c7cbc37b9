#include "ast/diagnostics/diagnostic.h"

#include <algorithm>
#include <iterator>

namespace plasma {

Diagnostic& Diagnostic::here(std::string text) {
  caption = std::move(text);
  return *this;
}

Diagnostic& Diagnostic::label(Span where, std::string text) {
  if (where.is_somewhere()) labels.push_back({where, std::move(text)});
  return *this;
}

Diagnostic& Diagnostic::hint(std::string text) {
  hints.push_back(std::move(text));
  return *this;
}

Diagnostic& Diagnostic::fix(Span where, std::string replacement) {
  fixes.push_back({where, std::move(replacement)});
  return *this;
}

Diagnostic& Diagnostics::add(Span span, std::string_view code, fmt::string_view text,
                             fmt::format_args args) {
  const Severity severity = code.starts_with('W') ? Severity::warning : Severity::error;
  return items_.emplace_back(
      Diagnostic{std::string(code), severity, fmt::vformat(text, args), span});
}

void Diagnostics::append(Diagnostics more) {
  std::ranges::move(more.items_, std::back_inserter(items_));
}

void Diagnostics::sort_by_position() {
  std::ranges::stable_sort(items_, {}, [](const Diagnostic& item) { return item.span.begin; });
}

void Diagnostics::make_warnings_errors() {
  for (Diagnostic& item : items_) item.severity = Severity::error;
}

bool Diagnostics::has_errors() const {
  return std::ranges::find(items_, Severity::error, &Diagnostic::severity) != items_.end();
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace plasma
