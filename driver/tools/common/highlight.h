// What each word of a source is, for editors and pages to colour it by.
#pragma once

#include <array>
#include <vector>

#include "driver/semantic/semantic.h"

namespace plasma::tools {

enum class Style : std::uint8_t {
  comment,
  keyword,
  string,
  number,
  module,
  function,
  constructor,
  field,
  type,
  type_variable,
  resource,
  parameter,
  variable,
};

// They are the Language Server Protocol's, and the pages' CSS classes too.
inline constexpr std::array<std::string_view, 13> style_names{
    "comment",  "keyword", "string",        "number",    "namespace", "function", "enumMember",
    "property", "type",    "typeParameter", "interface", "parameter", "variable"};

struct Highlight {
  Span span;
  Style style;
  const semantic::Mention* mention = nullptr;
};

// Those that start in `within`, in order. Punctuation and unknown names have none.
std::vector<Highlight> highlights(const semantic::Module& module, Span within);

}  // namespace plasma::tools
