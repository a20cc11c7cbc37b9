// A draft is the text of a program, with marks around the parts that could be simpler. Its files
// are divided by `//--- NAME` lines, as for split-file, so a failure can be pasted into a test.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace plasma::generator {

using Draft = std::string;
using Drafts = std::vector<Draft>;

// Puts the parts where `form` has `@`, in order.
Draft fill(std::string_view form, const Drafts& parts);
Draft join(const Drafts& parts, std::string_view separator = ", ");
// `count` places for `fill`, with commas between them.
std::string places(std::size_t count);
void replace_all(Draft& draft, std::string_view old, std::string_view with);

// Marks a part that `plainer` could stand in for. So could a part within it of the same `sort`.
Draft replaceable(const Draft& part, const Draft& plainer, std::size_t sort);
Draft removable(const Draft& part);

std::string text_of(const Draft& draft);
// The text of each file, by name.
std::map<std::string, std::string> files_of(std::string_view text);

// Makes parts simpler for as long as the program still `fails`.
Draft shrink(Draft draft, const std::function<bool(const std::string& text)>& fails);

}  // namespace plasma::generator
