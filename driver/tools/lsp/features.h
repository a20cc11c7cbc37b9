// The answers to an editor's requests. Each is made from the semantic interface alone.
#pragma once

#include "driver/tools/lsp/documents.h"

namespace plasma::lsp {

// A request about one open document.
struct Request {
  Documents& documents;
  semantic::Project& project;
  const semantic::Module& module;
  const json::value& params;
  Positions positions;

  std::uint32_t offset() const { return positions.offset(params.at("position")); }
};

// Thrown to refuse a request, with words for the user.
struct Refusal {
  std::string reason;
};

// Reading.
json::value hover(Request& request);
json::value definition(Request& request);
json::value references(Request& request);
json::value document_highlights(Request& request);
json::value outline(Request& request);
json::value semantic_tokens(Request& request);
json::value workspace_symbols(Documents& documents, std::string_view query);
json::array diagnostics_of(Documents& documents, const semantic::Module& module);

// Writing.
json::value completion(Request& request);
json::value signature_help(Request& request);
json::value code_actions(Request& request);
json::value formatting(Request& request);
json::value prepare_rename(Request& request);
json::value rename(Request& request);

// For the features themselves.

// The protocol's two numberings of what a name can be.
struct KindNumbers {
  int symbol;
  int completion;
};
KindNumbers numbers_of(semantic::EntityKind kind);

json::object markdown(std::string_view text);
json::object diagnostic_json(const Diagnostic& diagnostic, const std::string& uri,
                             Positions& positions);

}  // namespace plasma::lsp
