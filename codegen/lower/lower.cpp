#include "codegen/lower/lower.h"

#include <algorithm>

#include "codegen/lower/procedure.h"
#include "core/ir/prefetch.h"
#include "core/optimise/batches.h"
#include "core/optimise/call_graph.h"
#include "core/specialise/kinds.h"

namespace plasma {
namespace {

using core::FuncId;

class Lowering {
 public:
  Lowering(const core::Module& source, const ParallelFor& parallel)
      : source_(source), parallel_(parallel), graph_(source) {
    plan_.counterparts.reset(source.count<core::Function>());
  }

  pz::Program run() && {
    for (const core::DataType& type : source_.all<core::DataType>()) declare(type);
    for (const FuncId id : source_.ids<core::Function>()) {
      if (graph_[id].is_reached) declare(id);
    }
    declare_closures();

    IdMap<core::Function, std::vector<pz::Static>> statics(source_.count<core::Function>());
    core::in_batches(parallel_, functions_, [&](std::span<const FuncId> batch) {
      lower::ProcedureWriter writer(source_, plan_, out_);
      for (const FuncId& id : batch) {
        if (&id != &batch.back()) core::prefetch(source_[*(&id + 1)].body);
        writer.write(id, out_[plan_.counterparts[id].procedure], statics[id]);
      }
    });
    for (const FuncId id : functions_)
      gather(statics[id], out_[plan_.counterparts[id].procedure].body);
    return std::move(out_);
  }

 private:
  std::vector<pz::Kind> kinds(TypeList types) const {
    std::vector<pz::Kind> result;
    for (const TypeId type : source_.types[types]) result.push_back(core::kind_of(type));
    return result;
  }
  FunctionType signature(FuncId id) const { return source_.types.function(source_[id].signature); }

  void declare(const core::DataType& type) {
    const pz::DataId id = out_.add(
        pz::DataType{type.name, {out_.count<pz::Constructor>(), type.constructors.size()}});
    for (const FuncId constructor : type.constructors) {
      plan_.counterparts[constructor].constructor = out_.add(
          pz::Constructor{source_[constructor].name, id, kinds(signature(constructor).params), {}});
    }
  }

  void declare(FuncId id) {
    const core::Function& function = source_[id];
    lower::Counterpart& counterpart = plan_.counterparts[id];
    if (const auto* foreign = as<core::Foreign>(function.definition)) {
      // By kind. A foreign function can have only these four types.
      constexpr std::array c_types{pz::CType::integer, pz::CType::boolean, pz::CType::real,
                                   pz::CType::string};
      pz::Foreign declared{foreign->symbol, {}, {}};
      for (const pz::Kind kind : kinds(signature(id).params))
        declared.params.push_back(c_types[static_cast<int>(kind)]);
      for (const pz::Kind kind : kinds(signature(id).results))
        declared.result = c_types[static_cast<int>(kind)];
      counterpart.foreign = out_.add(std::move(declared));
      return;
    }
    functions_.push_back(id);
    counterpart.procedure = out_.add(pz::Procedure{});
    if (function.is_entrypoint) out_.entry = counterpart.procedure;
    if (source_.summaries[id].is_cached) {
      const pz::GlobalId first = out_.add(pz::Global{function.name, pz::Kind::small});
      for (const pz::Kind kind : kinds(signature(id).results))
        out_.add(pz::Global{function.name, kind});
      counterpart.globals = out_.since<pz::Global>(first.index);
    }
  }

  void declare_closures() {
    lower::ProcedureWriter writer(source_, plan_, out_);
    for (const FuncId maker : functions_) {
      for (const core::Summary::Edge edge : source_.summaries[maker].edges) {
        if (!edge.is_closure) continue;
        const auto [slot, is_new] = plan_.closures.try_emplace({edge.callee, edge.operands});
        if (is_new) slot->second = declare_closure(edge.callee, edge.operands);
      }
    }
    IdMap<core::Function, std::uint32_t> forms(source_.count<core::Function>());
    for (const auto& [id, closure] : closures_) ++forms[id];
    for (const auto& [id, closure] : closures_) {
      if (graph_[id].calls == 0 && forms[id] == 1 && !source_[id].is_entrypoint) {
        plan_.counterparts[id].closure = closure;
        out_[closure].code = plan_.counterparts[id].procedure;
      } else {
        out_[closure].code = out_.add(pz::Procedure{});
        writer.write_forwarder(id, closure, out_[out_[closure].code]);
      }
    }
  }

  pz::ConstructorId declare_closure(FuncId id, std::uint32_t captures) {
    const Name name = source_[id].name;
    const pz::DataId type = out_.add(pz::DataType{name, {out_.count<pz::Constructor>(), 1}});
    const pz::ConstructorId closure =
        out_.add(pz::Constructor{name, type, kinds(signature(id).params.take(captures)), {}});
    closures_.emplace_back(id, closure);
    return closure;
  }

  // Moves a procedure's static objects into the program, sharing those that are only a string or a
  // constructor.
  void gather(std::vector<pz::Static>& statics, pz::Body& body) {
    if (statics.empty()) return;
    SmallVector<pz::StaticId, 32> moved;
    const auto renumber = [&](pz::Literal& literal) {
      if (auto* id = as<pz::StaticId>(literal)) *id = moved[id->index];
    };
    for (pz::Static& item : statics) {
      pz::StaticId unshared;
      pz::StaticId* id = &unshared;
      if (auto* object = as<pz::StaticObject>(item.form)) {
        std::ranges::for_each(object->fields, renumber);
        if (object->fields.empty()) id = &bare_objects_[object->constructor];
      } else {
        id = &strings_[as<pz::StaticString>(item.form)->text];
      }
      if (!*id) *id = out_.add(std::move(item));
      moved.push_back(*id);
    }
    for (pz::Instruction& instruction : body.all<pz::Instruction>()) {
      if (auto* constant = as<pz::Constant>(instruction.operation)) renumber(constant->value);
    }
  }

  const core::Module& source_;
  const ParallelFor& parallel_;
  core::CallGraph graph_;
  lower::Plan plan_;
  pz::Program out_;
  std::vector<FuncId> functions_;
  std::vector<std::pair<FuncId, pz::ConstructorId>> closures_;
  HashMap<Name, pz::StaticId> strings_;
  HashMap<pz::ConstructorId, pz::StaticId> bare_objects_;
};

}  // namespace

pz::Program lower_to_pz(const core::Module& program, const ParallelFor& parallel) {
  return Lowering(program, parallel).run();
}

}  // namespace plasma
