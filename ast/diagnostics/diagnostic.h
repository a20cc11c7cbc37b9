// Errors and warnings, as data. Passes collect them and the driver shows them.
//
// Each kind is declared once, as a `Message` in the `messages.h` beside the code that reports it.
// The first two digits of a code say where it comes from:
//   01 syntax      02 names, modules    03 variables, branches   04 types     05 resources
//   06 matches     07 linking, core     08 PZ, installing        09 files, builds, commands
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "ast/source/span.h"

namespace plasma {

enum class Severity : std::uint8_t { error, warning };

// A placeholder without an argument does not compile.
template <class... Args>
struct Message {
  std::string_view code;  // E and four digits for an error; W for a warning.
  fmt::format_string<const Args&...> text;
};

struct Label {
  Span span;
  std::string text;
};

// An edit that would mend the fault.
struct Fix {
  Span span;
  std::string replacement;
};

// All its spans lie in one source, which whoever ran the pass knows.
struct Diagnostic {
  std::string code;
  Severity severity = Severity::error;
  std::string message;
  Span span;            // May be nowhere, for a fault of a whole file or program.
  std::string caption;  // Shown beside the mark under `span`.
  std::vector<Label> labels;
  std::vector<std::string> hints;
  std::vector<Fix> fixes;

  Diagnostic& here(std::string text);
  // Does nothing if `where` is nowhere.
  Diagnostic& label(Span where, std::string text);
  Diagnostic& hint(std::string text);
  Diagnostic& fix(Span where, std::string replacement);
};

class Diagnostics {
 public:
  // The result is for adding labels and hints, and is valid until the next report.
  template <class... Args>
  Diagnostic& report(Span span, const Message<Args...>& message,
                     const std::type_identity_t<Args>&... args) {
    return add(span, message.code, message.text, fmt::make_format_args(args...));
  }

  void append(Diagnostics more);
  void sort_by_position();
  void make_warnings_errors();

  bool has_errors() const;
  bool empty() const { return items_.empty(); }
  std::size_t size() const { return items_.size(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

  auto fields() { return std::tie(items_); }

 private:
  Diagnostic& add(Span span, std::string_view code, fmt::string_view text, fmt::format_args args);

  std::vector<Diagnostic> items_;
};

// What a pass gives. After errors the value is still whole, with error nodes where the faults are.
template <class T>
struct [[nodiscard]] Outcome {
  T value;
  Diagnostics diagnostics;
};

// "1 argument", "2 arguments".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace plasma
