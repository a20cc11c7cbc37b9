#include "core/derive/derive.h"

namespace plasma::core {

std::optional<Name> operation_implemented_by(Name function) {
  const std::string_view text = function.text();
  if (!text.starts_with("Builtin.") && !text.starts_with("Std.")) return std::nullopt;
  const std::string_view last = function.last_part();
  const std::string_view operation = last.substr(0, last.find('_'));
  const std::string_view type = last.substr(std::min(last.size(), operation.size() + 1));
  if (type.empty() || type[0] < 'A' || type[0] > 'Z') return std::nullopt;
  return Name(fmt::format("Builtin.{}", operation));
}

Outcome<Module> derive(Module program) { return {std::move(program), {}}; }

}  // namespace plasma::core
