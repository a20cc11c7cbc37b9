// One module of IR as it is put together, with its metadata.
#pragma once

#include <string>
#include <tuple>

#include "ast/base/containers.h"
#include "codegen/llvm/text.h"
#include "codegen/pz/program.h"

namespace plasma::llvm {

// What may follow an instruction. The first two are for branches, and say how often they are true.
inline constexpr std::string_view usually = ", !prof !0";
inline constexpr std::string_view rarely = ", !prof !1";
// A store to an array's element changes no field, and a store to either changes nothing else.
inline constexpr std::string_view in_field = ", align 4, !tbaa !2";
inline constexpr std::string_view in_element = ", align 4, !tbaa !3";
inline constexpr std::string_view in_runtime = ", !tbaa !4";

class Module {
 public:
  std::string definitions;
  Declarations declarations;

  // Gives the `!dbg` node for the definition of `procedure`, to which later locations belong.
  std::string begin_procedure(const pz::Procedure& procedure);
  // Gives what follows an instruction from `place`.
  const std::string& location(const pz::Place& place);

  std::string finish() const;

 private:
  std::string add_node(std::string_view content);
  std::string add_subprogram(std::string_view name, const pz::Place& place);
  const std::string& file(Name name);

  std::string nodes_;
  std::uint32_t node_count_ = 0;
  HashMap<Name, std::string> files_;
  HashMap<std::pair<Name, Name>, std::string> inlined_;  // By file and function.

  // Of the procedure being written.
  const pz::Procedure* procedure_ = nullptr;
  std::string_view function_;  // Code from any other has been inlined.
  std::string subprogram_;
  HashMap<std::tuple<Name, Name, std::uint32_t>, std::string> locations_;
};

}  // namespace plasma::llvm
