// `plasma explain`. The explanation of a diagnostic is the comment above its declaration.
#include <algorithm>
#include <cctype>
#include <map>

#include "driver/commands/commands.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"
#include "driver/tools/common/assets.h"
#include "driver/tools/messages.h"

namespace plasma::tools {
namespace {

struct Explanation {
  std::string message;
  std::string text;
};

// Reads the C++ string literals from the start of `code` to the first comma or brace outside them.
std::string take_literals(std::string_view& code) {
  std::string text;
  bool is_inside = false;
  for (; is_inside || (code[0] != ',' && code[0] != '}'); code.remove_prefix(1)) {
    if (code[0] == '"') {
      is_inside = !is_inside;
    } else if (is_inside && code[0] == '\\') {
      code.remove_prefix(1);
      text += code[0] == 'n' ? ' ' : code[0];
    } else if (is_inside) {
      text += code[0];
    }
  }
  code.remove_prefix(1);
  return text;
}

// A format string, with `…` for each argument.
std::string without_arguments(std::string_view format) {
  std::string text;
  while (!format.empty()) {
    const bool is_escape = format.starts_with("{{") || format.starts_with("}}");
    const bool is_argument = !is_escape && format[0] == '{';
    text += is_argument ? "…" : format.substr(0, 1);
    format.remove_prefix(is_argument ? format.find('}') + 1 : is_escape ? 2 : 1);
  }
  return text;
}

// By code.
std::map<std::string, Explanation> explanations() {
  std::map<std::string, Explanation> found;
  std::string comment;
  for (std::string_view rest = assets::messages_h; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n') + 1);
    if (line.starts_with("//")) {
      comment += line.substr(line[2] == ' ' ? 3 : 2);
    } else if (line.starts_with("inline constexpr Message")) {
      std::string_view declaration = rest.substr(rest.find('"'));
      const std::string code = take_literals(declaration);
      found[code] = {without_arguments(take_literals(declaration)), std::exchange(comment, {})};
    } else {
      comment.clear();
    }
    rest.remove_prefix(line.size());
  }
  return found;
}

}  // namespace

int explain(driver::CommandLine& line) {
  const std::vector<std::string> operands = line.parse("[CODE]");
  std::string wanted = operands.empty() ? "" : operands[0];
  for (char& c : wanted) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));

  std::string text;
  for (const auto& [code, explanation] : explanations()) {
    if (!operands.empty() && wanted != code && wanted != code.substr(1)) continue;
    text += fmt::format("{}: {}\n", code, explanation.message);
    if (!operands.empty()) text += '\n' + explanation.text;
  }
  if (text.empty()) throw driver::Failure(messages::unknown_code, operands[0]);
  driver::write_standard_output(text);
  return 0;
}

}  // namespace plasma::tools
