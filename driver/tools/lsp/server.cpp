#include "driver/tools/lsp/server.h"

#include <algorithm>

#include "ast/base/containers.h"
#include "driver/coordinator/library.h"
#include "driver/system/failure.h"
#include "driver/tools/common/highlight.h"
#include "driver/tools/lsp/features.h"

namespace plasma::lsp {
namespace {

enum class ErrorCode : int {
  parse = -32700,
  invalid_request = -32600,
  no_such_method = -32601,
  invalid_params = -32602,
  not_initialised = -32002,
  request_failed = -32803,
};

struct ProtocolError {
  ErrorCode code;
  std::string_view message;
};

struct Feature {
  std::string_view method;  // After `textDocument/`.
  json::value (*answer)(Request&);
};

constexpr Feature features[] = {
    {"hover", hover},
    {"definition", definition},
    {"references", references},
    {"documentHighlight", document_highlights},
    {"documentSymbol", outline},
    {"semanticTokens/full", semantic_tokens},
    {"completion", completion},
    {"signatureHelp", signature_help},
    {"codeAction", code_actions},
    {"formatting", formatting},
    {"prepareRename", prepare_rename},
    {"rename", rename},
};

json::value introduction() {
  json::value capabilities = json::parse(R"({
    "textDocumentSync": {"openClose": true, "change": 2, "save": true},
    "hoverProvider": true,
    "definitionProvider": true,
    "referencesProvider": true,
    "documentHighlightProvider": true,
    "documentSymbolProvider": true,
    "workspaceSymbolProvider": true,
    "semanticTokensProvider": {"full": true, "legend": {"tokenTypes": [], "tokenModifiers": []}},
    "completionProvider": {"triggerCharacters": ["."]},
    "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
    "codeActionProvider": {"codeActionKinds": ["quickfix"]},
    "documentFormattingProvider": true,
    "renameProvider": {"prepareProvider": true}
  })");
  capabilities.at("semanticTokensProvider").at("legend").at("tokenTypes") =
      tools::json_list(tools::style_names, tools::json_text);
  return json::object{
      {"capabilities", capabilities},
      {"serverInfo", json::object{{"name", "plasma"}, {"version", driver::compiler_version()}}}};
}

std::string document_uri(const json::value& params) {
  return std::string(params.at("textDocument").at("uri").as_string());
}

}  // namespace

void Server::receive(std::string_view content) {
  json::value id;
  bool wants_answer = true;
  const auto fail = [&](ErrorCode code, std::string_view reason) {
    if (wants_answer)
      send({{"id", id},
            {"error", json::object{{"code", static_cast<int>(code)},
                                   {"message", tools::json_text(reason)}}}});
  };
  try {
    json::error_code fault;
    json::value parsed = json::parse(content, fault, {}, {.max_depth = 256});
    if (fault) throw ProtocolError{ErrorCode::parse, "this is not JSON"};
    json::object* message = parsed.if_object();
    if (message != nullptr && message->contains("id")) id = message->at("id");
    if (message == nullptr || !(*message)["method"].is_string())
      throw ProtocolError{ErrorCode::invalid_request, "this has no method"};
    wants_answer = message->contains("id");
    const std::string method(message->at("method").as_string());
    if (!wants_answer) return take_notice(method, (*message)["params"]);
    json::object response{{"id", id}};
    response["result"] = answer(method, (*message)["params"]);
    send(std::move(response));
    publish_diagnostics();  // The checking has been done, and the editor may never pause.
  } catch (const ProtocolError& error) {
    fail(error.code, error.message);
  } catch (const Refusal& refusal) {
    fail(ErrorCode::request_failed, refusal.reason);
  } catch (const driver::Failure& failure) {
    fail(ErrorCode::request_failed, failure.diagnostics.begin()->message);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception&) {
    fail(ErrorCode::invalid_params, "a parameter is missing or wrong, or the document is not open");
  }
}

json::value Server::answer(std::string_view method, const json::value& params) {
  if (state_ == State::starting) {
    if (method != "initialize")
      throw ProtocolError{ErrorCode::not_initialised, "`initialize` comes first"};
    state_ = State::running;
    return introduction();
  }
  if (state_ == State::shut_down)
    throw ProtocolError{ErrorCode::invalid_request, "the server has shut down"};
  if (method == "shutdown") {
    state_ = State::shut_down;
    return nullptr;
  }
  if (method == "workspace/symbol")
    return workspace_symbols(documents_, params.at("query").as_string());
  for (const Feature& feature : features) {
    if (method != fmt::format("textDocument/{}", feature.method)) continue;
    const auto [project, module] = documents_.find(document_uri(params));
    Request request{documents_, project, module, params, documents_.positions_in(module)};
    return feature.answer(request);
  }
  throw ProtocolError{ErrorCode::no_such_method, "there is no such method"};
}

void Server::take_notice(std::string_view method, const json::value& params) {
  if (method == "exit") exit_code_ = state_ == State::shut_down ? 0 : 1;
  if (state_ != State::running) return;
  if (method == "textDocument/didOpen") {
    documents_.open(document_uri(params),
                    std::string(params.at("textDocument").at("text").as_string()));
    edited_[document_uri(params)] = params.at("textDocument").at("version");
  } else if (method == "textDocument/didChange") {
    documents_.change(document_uri(params), params.at("contentChanges").as_array());
    edited_[document_uri(params)] = params.at("textDocument").at("version");
  } else if (method == "textDocument/didClose") {
    documents_.close(document_uri(params));
    edited_.erase(document_uri(params));
  } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
    documents_.mark_stale();
  } else {
    return;
  }
  has_news_ = true;
}

void Server::publish_diagnostics() {
  if (!std::exchange(has_news_, false) || state_ != State::running) return;
  std::map<std::string, json::array> current;
  for (const semantic::Project* project : documents_.projects()) {
    for (const auto& module : project->modules()) {
      json::array found = module->is_input() ? diagnostics_of(documents_, *module) : json::array();
      if (!found.empty()) current[documents_.uri_of(*module)] = std::move(found);
    }
  }
  // An edit is always answered, so that the editor knows that it has been checked.
  for (const auto& [uri, version] : edited_) current.try_emplace(uri);
  for (const auto& [uri, before] : published_) current.try_emplace(uri);
  for (const auto& [uri, diagnostics] : current) {
    const json::array* before = find(published_, uri);
    const json::value* version = find(edited_, uri);
    if (version == nullptr && before != nullptr && *before == diagnostics) continue;
    json::object params{{"uri", uri}, {"diagnostics", diagnostics}};
    if (version != nullptr) params["version"] = *version;
    send({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(params)}});
  }
  std::erase_if(current, [](const auto& entry) { return entry.second.empty(); });
  published_ = std::move(current);
  edited_.clear();
}

void Server::send(json::object message) {
  message["jsonrpc"] = "2.0";
  send_(serialize(message));
}

}  // namespace plasma::lsp
