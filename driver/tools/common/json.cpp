#include "driver/tools/common/json.h"

#include <boost/json/src.hpp>

#include "ast/source/unicode.h"

namespace plasma::tools {

json::string json_text(std::string_view text) {
  json::string valid;
  while (const auto fault = find_invalid_utf8(text)) {
    valid.append(text.substr(0, *fault)).append("\uFFFD");
    text.remove_prefix(*fault + 1);
  }
  valid.append(text);
  return valid;
}

}  // namespace plasma::tools
