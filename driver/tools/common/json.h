// Boost.JSON, with the compiler's own texts as strings.
#pragma once

#include <string_view>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

namespace plasma::tools {

namespace json = boost::json;

// JSON is always valid UTF-8, but a path, or a source that has an error, may not be.
json::string json_text(std::string_view text);

template <class Items, class Convert>
json::array json_list(const Items& items, Convert convert) {
  json::array list;
  for (const auto& item : items) list.emplace_back(convert(item));
  return list;
}

}  // namespace plasma::tools
