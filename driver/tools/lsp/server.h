// The language server, apart from its input and output: it takes messages, and sends messages.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "driver/tools/lsp/documents.h"

namespace plasma::lsp {

class Server {
 public:
  using Send = std::function<void(const std::string& content)>;

  Server(driver::ModuleFlags flags, Send send)
      : documents_(std::move(flags)), send_(std::move(send)) {}

  // Whatever is wrong with a message is answered with an error, or ignored if it wants no answer.
  void receive(std::string_view content);
  // Sends the diagnostics that have changed. Call it when no message is waiting.
  void publish_diagnostics();
  // Set once the client has said `exit`.
  std::optional<int> exit_code() const { return exit_code_; }

 private:
  enum class State : std::uint8_t { starting, running, shut_down };

  json::value answer(std::string_view method, const json::value& params);
  void take_notice(std::string_view method, const json::value& params);
  void send(json::object message);

  Documents documents_;
  Send send_;
  State state_ = State::starting;
  std::optional<int> exit_code_;
  bool has_news_ = false;
  std::map<std::string, json::value> edited_;     // Versions since the last publishing, by URI.
  std::map<std::string, json::array> published_;  // What is not empty, by URI.
};

}  // namespace plasma::lsp
