#include "codegen/llvm/emit.h"

#include <algorithm>
#include <map>

#include "ast/base/hash.h"
#include "codegen/llvm/data.h"
#include "codegen/llvm/procedure.h"
#include "codegen/pz/text.h"

namespace plasma::llvm {
namespace {

// In instructions and blocks. Starting LLVM takes as long as optimising a few hundred.
constexpr std::size_t usual_piece_size = 6000;
constexpr std::size_t largest_optimised_procedure = 10'000;
constexpr std::size_t largest_fully_optimised_procedure = 3000;
constexpr std::size_t largest_fully_optimised_program = 24'000;

struct Group {
  Effort effort = Effort::full;
  std::vector<pz::ProcId> procedures;
  std::size_t size = 0;
};

std::size_t size_of(const pz::Procedure& procedure) {
  return procedure.body.count<pz::Instruction>() + procedure.body.count<pz::Block>();
}

bool loops_over_arrays_or_floats(const pz::Body& body) {
  bool loops = false;
  for (const pz::BlockId id : body.ids<pz::Block>()) {
    pz::for_each_successor(body, body[id].tail, [&](pz::BlockId target) { loops |= target <= id; });
  }
  return loops && std::ranges::any_of(body.all<pz::Instruction>(), [](const auto& instruction) {
           const auto* compute = as<pz::Compute>(instruction.operation);
           return compute != nullptr &&
                  core::info(compute->primitive).signature.find_first_of("ef") !=
                      std::string_view::npos;
         });
}

Effort effort_for(const pz::Procedure& procedure, std::size_t program_size) {
  if (size_of(procedure) > largest_optimised_procedure) return Effort::least;
  if (size_of(procedure) > largest_fully_optimised_procedure) return Effort::machine_code;
  return program_size <= largest_fully_optimised_program ||
                 loops_over_arrays_or_floats(procedure.body)
             ? Effort::full
             : Effort::machine_code;
}

// Procedures are put in the order of their sources, which keeps callers near their callees, and
// keeps together those whose lines an edit shifts. Whether a group ends after one depends mostly on
// its own name, so an edit seldom moves the ends of other groups.
std::vector<Group> divide(const Plan& plan, int level) {
  const pz::Program& program = plan.program;
  std::vector<pz::ProcId> order;
  std::size_t total = 0;
  for (const pz::ProcId id : program.ids<pz::Procedure>()) {
    order.push_back(id);
    total += size_of(program[id]);
  }
  std::ranges::stable_sort(order, {}, [&](pz::ProcId id) {
    return std::pair(program[id].place.file.text(), program[id].place.line);
  });

  const std::size_t usual = usual_piece_size * (level == 0 ? 3 : 1);
  std::vector<Group> groups;
  std::map<Effort, Group> open;
  for (const pz::ProcId id : order) {
    const std::size_t size = size_of(program[id]);
    const Effort effort = std::min(effort_for(program[id], total), most_effort(level));
    Group& group = open[effort];
    group.effort = effort;
    group.procedures.push_back(id);
    group.size += size;
    if (total > usual && group.size >= usual / 2 &&
        hash_bytes(plan.procedures[id].symbol) % (usual / 2) < size) {
      groups.push_back(std::move(open.extract(effort).mapped()));
    }
  }
  for (auto& [effort, group] : open) groups.push_back(std::move(group));
  return groups;
}

// Writes modules for groups of procedures. One that only its own group mentions is internal, which
// lets LLVM change its signature, or drop it once it is inlined.
class GroupWriter {
 public:
  GroupWriter(const Plan& plan, const std::vector<Group>& groups)
      : plan_(plan), homes_(plan.procedures.size()), is_exported_(plan.procedures.size()) {
    for (const Group& group : groups) {
      for (const pz::ProcId id : group.procedures) homes_[id] = &group;
    }
    for (const pz::ProcId id : plan.program.ids<pz::Procedure>()) {
      // LLVM would drop an unused result at one end of a tail call, and then fail to make it.
      if (plan.procedures[id].convention.jumps) is_exported_[id] = true;
      for (const pz::ProcId other : plan.procedures[id].mentions) {
        if (homes_[other] != homes_[id]) is_exported_[other] = true;
      }
    }
    for (const layout::CodeCell& cell : plan.layout.code_cells) is_exported_[cell.code] = true;
  }

  void export_all() { is_exported_.reset(is_exported_.size(), true); }

  std::string write(const Group& group) const {
    Module module;
    for (const pz::ProcId id : group.procedures) {
      ProcedureWriter(plan_, id, module).write(is_exported_[id]);
      if (id == plan_.program.entry) write_entry(plan_, module);
      for (const pz::ProcId other : plan_.procedures[id].mentions) {
        if (homes_[other] != &group) module.declarations.insert(declaration_of(plan_, other));
      }
    }
    return module.finish();
  }

 private:
  const Plan& plan_;
  IdMap<pz::Procedure, const Group*> homes_;
  IdMap<pz::Procedure, bool> is_exported_;
};

}  // namespace

std::string emit_whole(const pz::Program& program, int level, std::string_view function) {
  const Plan plan(program, level);
  std::vector<Group> groups(1);
  for (const pz::ProcId id : program.ids<pz::Procedure>()) {
    if (function.empty() || pz::is_named(program[id], function)) groups[0].procedures.push_back(id);
  }
  GroupWriter writer(plan, groups);
  if (!function.empty()) writer.export_all();
  return writer.write(groups[0]);
}

std::vector<Piece> emit_pieces(const pz::Program& program, int level, const ParallelFor& parallel) {
  const Plan plan(program, level);
  const std::vector<Group> groups = divide(plan, level);
  const GroupWriter writer(plan, groups);
  std::vector<Piece> pieces(groups.size() + 1);
  parallel(pieces.size(), [&](std::size_t index) {
    if (index < groups.size()) {
      pieces[index] = {writer.write(groups[index]), groups[index].effort};
    } else {
      Module module;
      write_data(plan, module);
      pieces[index] = {module.finish(), Effort::least};
    }
  });
  return pieces;
}

}  // namespace plasma::llvm
