// Blocks, and the ways between them.
#include "codegen/llvm/procedure.h"

#include <algorithm>

#include "codegen/llvm/subtrees.h"

namespace plasma::llvm {
namespace {

// In instructions. LLVM's time and memory grow faster than the length of a block.
constexpr std::size_t longest_block = 200;
// Constructors of a type. Past this, a table by tag is quicker.
constexpr std::size_t most_told_by_reference = 4;

std::string label_of(pz::BlockId id) { return fmt::format("b{}", id.index); }

}  // namespace

ProcedureWriter::ProcedureWriter(const Plan& plan, pz::ProcId id, Module& module)
    : plan_(plan),
      id_(id),
      procedure_(plan.program[id]),
      body_(procedure_.body),
      convention_(plan.procedures[id].convention),
      module_(module),
      lifetimes_(body_.count<pz::Register>() + procedure_.results.size()),
      is_subtree_(find_subtrees(plan.program, id)),
      blocks_(body_.count<pz::Block>()),
      values_(body_.count<pz::Register>()) {
  liveness_.compute(body_);
  survey();
}

void ProcedureWriter::survey() {
  std::ranges::copy_if(liveness_.pinned(), std::back_inserter(pinned_roots_),
                       [&](pz::RegId id) { return is_root(id); });
  for (const Id<pz::RegId> operand : body_.ids<pz::RegId>()) {
    lifetimes_[body_[operand]] = operand.index;
  }
  IdMap<pz::Block, pz::BlockId> latest_predecessor(body_.count<pz::Block>());
  // How many of the blocks before each one may collect.
  std::vector<std::uint32_t> calling_before{0};
  for (const pz::BlockId id : body_.ids<pz::Block>()) {
    const bool calls = std::ranges::any_of(body_[body_[id].instructions], [&](const auto& step) {
      return plan_.collects(step.operation);
    });
    const bool leaves =
        !is<pz::Jump>(body_[id].tail.transfer) && !is<pz::Switch>(body_[id].tail.transfer);
    calling_before.push_back(calling_before.back() + static_cast<int>(calls && !leaves));
    pz::for_each_successor(body_, body_[id].tail, [&](pz::BlockId target) {
      BlockPlan& block = blocks_[target];
      const pz::BlockId earlier = std::exchange(latest_predecessor[target], id);
      block.is_join |= earlier && earlier != id;
      if (target > id) return;
      block.is_join = block.is_loop = true;
      // A loop lies between its first block and its last, though others may lie there too.
      block.loop_calls = calling_before.back() > calling_before[target.index];
    });
  }
}

void ProcedureWriter::write(bool is_exported) && {
  const std::string subprogram = module_.begin_procedure(procedure_);
  code_.cursor = {&texts_.emplace_back(), "start"};
  locate(procedure_.place);

  state_.roots.reserve_pinned(code_, pinned_roots_.size());
  std::string parameters;
  state_.next = "%next";
  std::vector<Value> arguments;
  const std::vector<bool> is_extra = convention_.extra_params();
  for (std::size_t index = 0; index < is_extra.size(); ++index) {
    const std::string_view type = type_of(convention_.params[index]);
    if (is_extra[index]) {
      arguments.push_back(code_.let("load {}, ptr {}", type, extra_address(module_, index)));
    } else {
      arguments.push_back(code_.new_value());
      append_item(parameters, fmt::format("{} {}", type, arguments.back()));
    }
  }
  blocks_[pz::entry_block].edges.push_back({state_, code_.cursor, std::move(arguments)});

  for (const pz::BlockId id : body_.ids<pz::Block>()) {
    enter(id);
    std::size_t written = 0;
    for (const pz::Instruction& instruction : body_[body_[id].instructions]) {
      write(instruction);
      if (++written % longest_block != 0) continue;
      std::string label = code_.new_label("more");
      code_.line("br label %{}", label);
      code_.begin_block(std::move(label));
    }
    write(body_[id].tail);
  }
  for (const auto& [exit, edges] : exits_) write_exit(exit, edges);

  for (const pz::BlockId id : body_.ids<pz::Block>()) {
    for (const Phi& phi : blocks_[id].phis) {
      *blocks_[id].phi_text += fmt::format("  {} = phi {} {}\n", phi.result, phi.type, phi.choices);
    }
  }
  module_.definitions +=
      fmt::format("define {} {} {} {}({}) #0 !dbg {} {{\n", is_exported ? "hidden" : "internal",
                  convention_.name(), convention_.return_type(), plan_.procedures[id_].symbol,
                  convention_.arguments("%next", "%caller", parameters), subprogram);
  module_.definitions += "start:\n";
  if (code_.frame_size > 0) {
    module_.definitions += fmt::format("  %frame = alloca [{} x i8], align 8\n", code_.frame_size);
  }
  for (const std::string& text : texts_) module_.definitions += text;
  module_.definitions += "}\n\n";
}

void ProcedureWriter::locate(const pz::Place& place) {
  code_.cursor.location = module_.location(place);
}

// A block with one way in goes on from where that left off.
void ProcedureWriter::enter(pz::BlockId id) {
  block_ = id;
  latest_cell_ = latest_test_ = {};
  BlockPlan& block = blocks_[id];
  if (block.is_join) return join(id);
  Edge edge = std::move(block.edges.front());
  block.edges = {};
  state_ = std::move(edge.state);
  code_.cursor = std::move(edge.cursor);
  if (code_.cursor.text == nullptr) {
    code_.cursor.text = &texts_.emplace_back();
    code_.begin_block(label_of(id));
  }
  for (std::size_t index = 0; index < edge.arguments.size(); ++index) {
    define(body_[id].params[index], std::move(edge.arguments[index]));
  }
}

void ProcedureWriter::join(pz::BlockId id) {
  BlockPlan& block = blocks_[id];
  std::vector<Edge> edges = std::move(block.edges);
  state_ = edges.front().state;
  for (const Edge& edge : std::span(edges).subspan(1)) {
    state_.roots.meet(edge.state.roots);
    state_.unchecked = std::max(state_.unchecked, edge.state.unchecked);
    state_.has_recursed &= edge.state.has_recursed;
  }
  if (block.is_loop) state_.roots.spoil_gaps();
  std::vector<std::vector<Value>> incoming;
  incoming.reserve(edges.size());
  for (Edge& edge : edges) incoming.push_back(close(edge, id, state_.roots));

  code_.cursor.text = block.phi_text = &texts_.emplace_back();
  code_.begin_block(label_of(id));
  code_.cursor.text = &texts_.emplace_back();

  // These are asked for in the order in which `close` gives them.
  std::size_t position = 0;
  const auto merged = [&](std::string_view type) {
    const std::size_t index = position++;
    const auto agrees = [&](const auto& values) { return values[index] == incoming[0][index]; };
    if (!block.is_loop && std::ranges::all_of(incoming, agrees)) return incoming[0][index];
    Phi& phi = block.phis.emplace_back(Phi{code_.new_value(), type});
    for (std::size_t way = 0; way < edges.size(); ++way) {
      append_choice(phi.choices, incoming[way][index], edges[way].cursor.label);
    }
    return phi.result;
  };
  for (Roots::Held& reference : state_.roots.held()) reference = {reference.id, merged("i32")};
  if (block.is_loop) block.roots = state_.roots;
  if (convention_.has_cursor) state_.next = merged("i64");
  for (const pz::RegId param : body_[id].params) define(param, merged(type_of(kind_of(param))));
}

// Ends `edge` with its jump, and gives all the values that it carries.
std::vector<Value> ProcedureWriter::close(Edge& edge, pz::BlockId target, const Roots& goal) {
  code_.cursor = edge.cursor;
  std::vector<Value> values = edge.state.roots.conform(code_, goal);
  if (convention_.has_cursor) values.push_back(edge.state.next);
  values.insert(values.end(), edge.arguments.begin(), edge.arguments.end());
  code_.line("br label %{}", label_of(target));
  return values;
}

void ProcedureWriter::write(const pz::Tail& tail) {
  locate(tail.place);
  match(
      tail.transfer, [&](const pz::Unreachable&) { code_.line("unreachable"); },
      [&](const pz::Return&) { leave(values_of(tail.operands)); },
      [&](const pz::Jump& jump) { write_jump(jump.target, tail.operands); },
      [&](const pz::Switch& test) { write_switch(test, body_[tail.operands[0]]); },
      [&](const pz::Call& call) { write_tail_call(call.callee, tail.operands); },
      [&](const pz::Apply&) { write_tail_call({}, tail.operands); });
}

void ProcedureWriter::write_jump(pz::BlockId target, pz::Operands operands) {
  BlockPlan& block = blocks_[target];
  if (block.is_loop) check_nursery();
  std::vector<Value> arguments = values_of(operands);
  state_.roots.forget_all_but(liveness_.into(target));

  if (block.phi_text != nullptr) {
    Edge edge{std::move(state_), code_.cursor, std::move(arguments)};
    const std::vector<Value> values = close(edge, target, block.roots);
    for (std::size_t index = 0; index < values.size(); ++index) {
      append_choice(block.phis[index].choices, values[index], edge.cursor.label);
    }
    return;
  }
  if (block.loop_calls) {
    state_.roots.save(code_, lifetimes_);
    state_.roots.link(code_);
  }
  state_.roots.save_excess(code_, most_held);
  block.edges.push_back({std::move(state_), code_.cursor, std::move(arguments)});
}

void ProcedureWriter::write_switch(const pz::Switch& test, pz::RegId subject) {
  std::vector<pz::Case> cases(body_[test.cases].begin(), body_[test.cases].end());
  if (!test.type) {
    return write_branch(type_of(kind_of(subject)), value_of(subject), cases, test.otherwise);
  }
  const std::vector<pz::ConstructorId>& boxed = plan_.boxed[test.type];
  const Range<pz::Constructor> constructors = plan_.program[test.type].constructors;
  if (boxed.size() != 1 || constructors.size() > most_told_by_reference) {
    return write_branch("i16", load_field("i16", subject, 0), cases, test.otherwise);
  }
  // The reference itself tells the atoms from each other and from the rest, without a load.
  std::vector<pz::BlockId> targets(constructors.size(), test.otherwise);
  for (const pz::Case& item : cases) targets[item.value] = item.target;
  const pz::BlockId otherwise = targets[plan_.program.tag_of(boxed.front())];
  cases.clear();
  for (std::size_t tag = 0; tag < targets.size(); ++tag) {
    if (!targets[tag] || targets[tag] == otherwise) continue;
    cases.push_back({plan_.layout.records[constructors[tag]].atom, targets[tag]});
  }
  // Code that no tag leads to still has to be written.
  if (test.otherwise && std::ranges::find(targets, test.otherwise) == targets.end()) {
    cases.push_back({runtime::null, test.otherwise});
  }
  write_branch("i32", value_of(subject), cases, otherwise);
}

void ProcedureWriter::write_branch(std::string_view type, const Value& subject,
                                   std::vector<pz::Case> cases, pz::BlockId otherwise) {
  // LLVM's quick instruction selector gives up on a block that ends in a `switch`.
  const std::size_t most_comparisons = plan_.allocates_in_line ? 1 : 8;
  if (!otherwise && cases.size() > 1 && cases.size() <= most_comparisons + 1) {
    otherwise = cases.back().target;
    cases.pop_back();
  }
  state_.roots.save_excess(code_, most_held);
  if (otherwise && !cases.empty() && cases.size() <= most_comparisons) {
    for (const pz::Case& item : cases) {
      const bool is_last = &item == &cases.back();
      const std::string if_equal = way_to(item.target);
      const std::string if_not = is_last ? way_to(otherwise) : code_.new_label("else");
      if (subject == latest_test_.first && item.value == 0) {
        code_.line("br i1 {}, label %{}, label %{}", latest_test_.second, if_not, if_equal);
      } else {
        code_.line("br i1 {}, label %{}, label %{}",
                   code_.let("icmp eq {} {}, {}", type, subject, item.value), if_equal, if_not);
      }
      if (!is_last) code_.begin_block(if_not);
    }
  } else {
    std::string table;
    for (const auto& [value, target] : cases) {
      table += fmt::format("\n    {} {}, label %{}", type, value, way_to(target));
    }
    const std::string fallback = otherwise ? way_to(otherwise) : code_.new_label("never");
    code_.line("switch {} {}, label %{} [{} ]", type, subject, fallback, table);
    if (!otherwise) {
      code_.begin_block(fallback);
      code_.line("unreachable");
    }
  }

  std::vector<pz::BlockId> targets;
  if (otherwise) targets.push_back(otherwise);
  for (const pz::Case& item : cases) targets.push_back(item.target);
  std::ranges::sort(targets);
  branch_to({targets.begin(), std::unique(targets.begin(), targets.end())});
}

// A branch reaches a join by way of a block of its own, where references can be moved.
std::string ProcedureWriter::way_to(pz::BlockId target) const {
  if (!blocks_[target].is_join) return label_of(target);
  return fmt::format("{}.{}", label_of(block_), label_of(target));
}

void ProcedureWriter::branch_to(std::span<const pz::BlockId> targets) {
  const State shared = state_;
  for (const pz::BlockId target : targets) {
    state_ = shared;
    state_.roots.forget_all_but(liveness_.into(target));
    if (blocks_[target].is_join) {
      code_.cursor.text = &texts_.emplace_back();
      code_.begin_block(way_to(target));
      write_jump(target, {});
    } else {
      blocks_[target].edges.push_back({std::move(state_)});
    }
  }
}

}  // namespace plasma::llvm
