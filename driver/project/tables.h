// The syntax of a build file: TOML's tables, strings and lists, where strings need no quotes.
#pragma once

#include <string>
#include <vector>

#include "ast/diagnostics/diagnostic.h"
#include "ast/source/source.h"

namespace plasma::driver {

struct Value {
  std::string text;
  Span span;
};

struct Field {
  Value key;
  bool is_list = false;
  std::vector<Value> values;  // One, unless it is a list.
};

struct Table {
  Value name;
  std::vector<Field> fields;
};

// After an error it goes on at the next line.
Outcome<std::vector<Table>> parse_tables(const Source& source);

}  // namespace plasma::driver
