// The arguments of one command. A command declares what it takes, calls `parse`, and goes on.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace plasma::driver {

// Thrown to end a command that has nothing more to say, as after `--help`.
struct Exit {
  int code;
};

class CommandLine {
 public:
  CommandLine(std::string command, std::string_view summary, std::vector<std::string> words)
      : command_(std::move(command)), summary_(summary), words_(std::move(words)) {}

  // A `form` is written as help shows it: "--check", "-I DIR", "-o, --output FILE". A value such as
  // "text|json" lists all that it may be. Options with no `help` are accepted but not shown.
  void option(std::string_view form, std::string_view help,
              std::function<void(const std::string& value)> take);
  void option(std::string_view form, std::string_view help, bool& is_given);
  void option(std::string_view form, std::string_view help, std::string& value);
  void option(std::string_view form, std::string_view help, std::vector<std::string>& values);

  // Help ends with this.
  void add_to_help(std::string text) { epilogue_ = '\n' + std::move(text) + '\n'; }

  // Everything after the first operand is an operand too, even if it looks like an option.
  void stop_at_first_operand() { stops_at_operand_ = true; }

  // Gives the operands, of which `usage` says how many there may be: "FILE", "WHAT FILE",
  // "[FILE]", "FILE...", "[PROGRAM...]". Throws a `Failure`, or `Exit` after `--help`.
  std::vector<std::string> parse(std::string_view usage);
  // The same, but with any number of operands, and no `--help` or `--version`.
  std::vector<std::string> read_options();

  [[noreturn]] void refuse(std::string_view reason) const;

 private:
  struct Option {
    std::string_view form;
    std::string_view help;
    std::function<void(const std::string&)> take;
    char letter = 0;
    std::string name;
    std::string_view value;
  };

  void take(const Option& option, const std::string& value) const;
  std::string help(std::string_view usage) const;

  std::string command_;
  std::string_view summary_;
  std::vector<std::string> words_;
  std::vector<Option> options_;
  std::string epilogue_;
  bool stops_at_operand_ = false;
};

// The parts of `text` that are not empty.
std::vector<std::string> split(std::string_view text, char separator);

}  // namespace plasma::driver
