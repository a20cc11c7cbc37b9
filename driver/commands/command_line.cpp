#include "driver/commands/command_line.h"

#include <algorithm>
#include <utility>

#include <getopt.h>

#include "driver/commands/messages.h"
#include "driver/coordinator/library.h"
#include "driver/system/failure.h"
#include "driver/system/files.h"

namespace plasma::driver {

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find(separator, begin), text.size());
    if (end > begin) parts.emplace_back(text.substr(begin, end - begin));
  }
  return parts;
}

void CommandLine::option(std::string_view form, std::string_view help,
                         std::function<void(const std::string&)> take) {
  Option& added = options_.emplace_back(Option{form, help, std::move(take)});
  for (const std::string& word : split(form, ' ')) {
    if (word.starts_with("--")) {
      added.name = word.substr(2);
    } else if (word.starts_with('-')) {
      added.letter = word[1];
    } else {
      added.value = form.substr(form.size() - word.size());
    }
  }
}

void CommandLine::option(std::string_view form, std::string_view help, bool& is_given) {
  option(form, help, [&](const std::string&) { is_given = true; });
}

void CommandLine::option(std::string_view form, std::string_view help, std::string& value) {
  option(form, help, [&](const std::string& given) { value = given; });
}

void CommandLine::option(std::string_view form, std::string_view help,
                         std::vector<std::string>& values) {
  option(form, help, [&](const std::string& given) { values.push_back(given); });
}

std::vector<std::string> CommandLine::parse(std::string_view usage) {
  const auto print_and_exit = [](const std::string& text) {
    write_standard_output(text);
    throw Exit{0};
  };
  option("-h, --help", "Show this help", [&](const std::string&) { print_and_exit(help(usage)); });
  option("-V, --version", "", [&](const std::string&) {
    print_and_exit(fmt::format("plasma {}\n", compiler_version()));
  });
  std::vector<std::string> operands = read_options();

  const std::vector<std::string> wanted = split(usage, ' ');
  std::vector<std::string> needed = wanted;
  std::erase_if(needed,
                [](const std::string& word) { return word[0] == '[' || word.ends_with(']'); });
  if (operands.size() < needed.size()) {
    const std::string& missing = needed[operands.size()];
    refuse(fmt::format("{} is missing", missing.substr(0, missing.find("..."))));
  }
  if (operands.size() > wanted.size() && usage.find("...") == std::string_view::npos) {
    refuse(fmt::format("`{}` is one argument too many", operands[wanted.size()]));
  }
  return operands;
}

std::vector<std::string> CommandLine::read_options() {
  constexpr int operand = 1;
  constexpr int first_long = 256;
  std::string letters = stops_at_operand_ ? "+:" : "-:";
  std::vector<::option> names;
  for (int code = first_long; const Option& option : options_) {
    const int has_value = option.value.empty() ? no_argument : required_argument;
    if (option.letter != 0) letters += option.letter + std::string(has_value, ':');
    if (!option.name.empty()) names.push_back({option.name.c_str(), has_value, nullptr, code});
    ++code;
  }
  names.push_back({});

  std::vector<char*> words{command_.data()};
  for (std::string& word : words_) words.push_back(word.data());
  const int count = static_cast<int>(words.size());
  words.push_back(nullptr);

  std::vector<std::string> operands;
  optind = 0;  // Starts afresh.
  while (true) {
    const char* word = words[std::max(optind, 1)];
    const int code = getopt_long(count, words.data(), letters.c_str(), names.data(), nullptr);
    if (code == -1) break;
    if (code == '?') refuse(fmt::format("there is no option `{}`", word));
    if (code == ':') refuse(fmt::format("`{}` needs a value", word));
    if (code == operand) {
      operands.emplace_back(optarg);
      continue;
    }
    take(code >= first_long ? options_[code - first_long]
                            : *std::ranges::find(options_, code, &Option::letter),
         optarg != nullptr ? optarg : "");
  }
  operands.insert(operands.end(), words.begin() + optind, words.end() - 1);
  return operands;
}

void CommandLine::take(const Option& option, const std::string& value) const {
  const std::vector<std::string> choices = split(option.value, '|');
  if (choices.size() > 1 && std::ranges::find(choices, value) == choices.end()) {
    refuse(fmt::format("`{}` does not take `{}`", option.form, value));
  }
  option.take(value);
}

std::string CommandLine::help(std::string_view usage) const {
  std::string text =
      fmt::format("{}.\n\nUsage: {} [OPTIONS] {}\n\nOptions:\n", summary_, command_, usage);
  for (const Option& option : options_) {
    if (!option.help.empty()) text += fmt::format("  {:<26}  {}\n", option.form, option.help);
  }
  return text + epilogue_;
}

void CommandLine::refuse(std::string_view reason) const {
  throw Failure(messages::bad_command_line, reason, command_);
}

}  // namespace plasma::driver
