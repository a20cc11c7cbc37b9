#include "codegen/llvm/text.h"

#include <iterator>

namespace plasma::llvm {

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const unsigned char byte : text) {
    if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\') {
      result += fmt::format("\\{:02X}", byte);
    } else {
      result += static_cast<char>(byte);
    }
  }
  return result + '"';
}

void append_item(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

void append_choice(std::string& choices, std::string_view value, std::string_view label) {
  append_item(choices, fmt::format("[{}, %{}]", value, label));
}

void Code::begin_block(std::string name) {
  *cursor.text += name + ":\n";
  cursor.label = std::move(name);
}

Value Code::call(std::string_view marker, std::string_view convention, std::string_view type,
                 std::string_view rest) {
  const std::string text = fmt::format("{}call {} {} {}", marker, convention, type, rest);
  if (type != "void") return let("{}", text);
  line("{}", text);
  return {};
}

void Code::add(fmt::string_view format, fmt::format_args args) {
  std::string& text = *cursor.text;
  text += "  ";
  fmt::vformat_to(std::back_inserter(text), format, args);
  text += cursor.location;
  text += '\n';
}

Value Code::add_value(fmt::string_view format, fmt::format_args args) {
  Value value = new_value();
  line("{} = {}", value, fmt::vformat(format, args));
  return value;
}

}  // namespace plasma::llvm
