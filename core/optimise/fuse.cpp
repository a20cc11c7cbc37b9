// Fuses a recursive function that builds a structure with one that takes it apart, after Wadler's
// "Deforestation" and Chin's "Safe Fusion of Functional Expressions".
//
// For `sum(range(a, b))`, a new function `sum<list=range>` has the body of `range`, and passes what
// that returns to `sum`. Where it returns a new cell, `sum` is inlined and the cell cancels out.
// What remains of the recursion is `sum(range(a + 1, b))`, which is a call of the new function. If
// anything else remains, the two are left apart.
//
// The producer's work is put off, and may be skipped, so it must be quiet: neither it nor anything
// that it calls may fail or have an effect. That it ends is not checked.

#include "core/optimise/call_graph.h"
#include "core/optimise/passes.h"
#include "core/optimise/rewrite.h"
#include "core/optimise/simplifier.h"

namespace plasma::core {
namespace {

constexpr std::uint32_t largest_fused = 600;  // In lets.
constexpr std::size_t most_fused_params = 16;

// That a consumer's argument is a producer's result.
struct Pairing {
  FuncId consumer;
  std::uint32_t position;
  FuncId producer;

  bool operator==(const Pairing&) const = default;
  friend std::size_t hash_value(const Pairing& pairing) {
    return boost::hash_value(
        std::tuple(pairing.consumer.index, pairing.position, pairing.producer.index));
  }
};

// The lets that use each variable. A use by a block's tail has none.
class Uses {
 public:
  struct Use {
    BlockId block;
    Id<Let> let;
  };

  explicit Uses(const Body& body) : body_(body), uses_(body.count<Variable>()) {
    for (const BlockId id : body.ids<Block>()) {
      const Block& block = body[id];
      for (const Id<Let> let : block.lets) {
        for (const VarId used : body[body[let].operands]) uses_[used].push_back({id, let});
      }
      for (const VarId used : body[block.tail.operands]) uses_[used].push_back({id, {}});
      const auto* jump = as<Jump>(block.tail.transfer);
      has_loop_ |= jump != nullptr && jump->target <= id;
    }
  }

  SmallVector<Use, 2>& of(VarId id) { return uses_[id]; }

  // Whether, each time that `home` binds the variable, at most one use of it runs.
  bool is_linear(VarId id, BlockId home) const {
    const auto& uses = uses_[id];
    if (uses.size() == 1 && (uses[0].block == home || !has_loop_)) return true;
    HashSet<BlockId> seen;
    return std::ranges::all_of(uses, [&](Use use) {
      return is<Return>(body_[use.block].tail.transfer) && seen.insert(use.block).second;
    });
  }

 private:
  const Body& body_;
  IdMap<Variable, SmallVector<Use, 2>> uses_;
  bool has_loop_ = false;
};

class Fuser {
 public:
  explicit Fuser(Module& program)
      : program_(program), graph_(program), is_producer_(program.count<Function>()) {}

  void run() {
    find_producers();
    const auto can_fuse = [&](Pairing pairing) { return fused(pairing); };
    for (const FuncId id : graph_.bottom_up()) {
      if (std::ranges::none_of(program_.summaries[id].edges, [&](Summary::Edge edge) {
            return edge.callee != id && is_producer_[edge.callee];
          })) {
        continue;
      }
      Body body = program_[id].body;
      if (fuse_calls(body, can_fuse)) set_body(program_, id, tidier_.tidy(body));
    }
  }

 private:
  void find_producers() {
    IdMap<Function, std::vector<FuncId>> callers(program_.count<Function>());
    std::vector<FuncId> noisy;
    for (const FuncId id : program_.ids<Function>()) {
      if (!graph_[id].is_reached) continue;
      budget_ += program_.summaries[id].size;
      for (const Summary::Edge edge : program_.summaries[id].edges) {
        if (!edge.is_closure) callers[edge.callee].push_back(id);
      }
      is_producer_[id] = graph_[id].calls_itself && builds_result(program_[id].body);
      if (is_noisy_itself(program_[id])) noisy.push_back(id);
    }
    while (!noisy.empty()) {
      const FuncId id = noisy.back();
      noisy.pop_back();
      is_producer_[id] = false;
      for (const FuncId caller : std::exchange(callers[id], {})) noisy.push_back(caller);
    }
  }

  static bool is_noisy_itself(const Function& function) {
    const Bindings bindings(function.body);
    return !is<Code>(function.definition) ||
           std::ranges::any_of(function.body.all<Let>(), [&](const Let& let) {
             return !is<Call>(let.operation) && bindings.may_have_effect(let);
           });
  }

  // Whether it returns a new object that holds what a call gave.
  static bool builds_result(const Body& body) {
    const Bindings bindings(body);
    return std::ranges::any_of(body.all<Block>(), [&](const Block& block) {
      if (!is<Return>(block.tail.transfer) || block.tail.operands.size() != 1) return false;
      const VarId result = body[block.tail.operands[0]];
      return bindings.find<Construct>(result) != nullptr &&
             std::ranges::any_of(body[bindings(result)->operands], [&](VarId field) {
               return bindings.find<Call>(field) != nullptr;
             });
    });
  }

  bool calls(FuncId caller, FuncId callee) const {
    return std::ranges::count(program_.summaries[caller].edges, callee, &Summary::Edge::callee) > 0;
  }

  // Whether it is recursive, and branches on that parameter.
  bool is_consumer(FuncId id, std::uint32_t position) const {
    const Body& body = program_[id].body;
    return calls(id, id) && std::ranges::any_of(body.all<Block>(), [&](const Block& block) {
             return is<Switch>(block.tail.transfer) &&
                    body[block.tail.operands[0]] == body[entry_block].params[position];
           });
  }

  // Replaces each call of a producer, with those that consume its result, by calls of the functions
  // that `choose` gives. Going backward, a chain of calls becomes one.
  template <class Choose>
  bool fuse_calls(Body& body, Choose choose) {
    Uses uses(body);
    bool has_changed = false;
    for (BlockId block{body.count<Block>()}; block.index-- > 0;) {
      for (std::uint32_t index = body[block].lets.size(); index-- > 0;) {
        const Id<Let> let = body[block].lets[index];
        const auto* call = as<Call>(body[let].operation);
        if (call == nullptr || !is_producer_[call->callee]) continue;
        has_changed |= uses.is_linear(body[let].results[0], block) && fuse(body, let, uses, choose);
      }
    }
    return has_changed;
  }

  template <class Choose>
  bool fuse(Body& body, Id<Let> production, Uses& uses, Choose choose) {
    const VarId product = body[production].results[0];
    const FuncId producer = as<Call>(body[production].operation)->callee;
    SmallVector<FuncId> replacements;
    for (const Uses::Use use : uses.of(product)) {
      const auto* call = use.let ? as<Call>(body[use.let].operation) : nullptr;
      if (call == nullptr) return false;
      const auto arguments = body[body[use.let].operands];
      const auto position = std::ranges::find(arguments, product) - arguments.begin();
      replacements.push_back(
          choose({call->callee, static_cast<std::uint32_t>(position), producer}));
      if (!replacements.back()) return false;
    }

    const SmallVector<VarId> inputs = replace_call(body, production, Hole{});
    for (const VarId input : inputs) {
      auto& its_uses = uses.of(input);
      its_uses.erase(std::ranges::find(its_uses, production, &Uses::Use::let));
      its_uses.insert(its_uses.end(), uses.of(product).begin(), uses.of(product).end());
    }
    for (std::size_t index = 0; index < replacements.size(); ++index) {
      Let& consumption = body[uses.of(product)[index].let];
      SmallVector<VarId> arguments = list_of(body, consumption.operands);
      arguments.insert(arguments.erase(std::ranges::find(arguments, product)), inputs.begin(),
                       inputs.end());
      consumption.operation = Call{replacements[index]};
      consumption.operands = Editor(body).operands(arguments);
    }
    return true;
  }

  // None if the two do not fuse.
  FuncId fused(Pairing pairing) {
    const auto [slot, is_new] = fused_.try_emplace(pairing);
    if (!is_new || budget_ <= 0 || !is_consumer(pairing.consumer, pairing.position)) {
      return slot->second;
    }
    std::optional<Function> composed = compose(pairing);
    if (!composed) return {};
    budget_ -= composed->body.count<Let>();
    const FuncId id = add_function(program_, *std::move(composed));
    is_producer_.grow(program_.count<Function>());
    no_inlining_.grow(program_.count<Function>());
    Body body = simplifier_.simplify(id);
    fuse_calls(body, [&](Pairing inner) { return inner == pairing ? id : FuncId{}; });
    set_body(program_, id, tidier_.tidy(body));
    if (calls(id, pairing.producer)) {
      program_.all<Function>().pop_back();
      return {};
    }
    return slot->second = id;
  }

  // The producer's code, with the consumer applied to whatever that returns.
  std::optional<Function> compose(Pairing pairing) {
    const Function& consumer = program_[pairing.consumer];
    const Body& rest = consumer.body;
    Body body = program_[pairing.producer].body;
    const Bindings bindings(body);
    Editor code(body);
    const BlockId start = move_entry(body);
    const Range<Block> originals = body.ids<Block>().drop(1);

    SmallVector<VarId> models = list_of(body.add_all(rest[rest[entry_block].params]));
    const Name consumed = body[models[pairing.position]].name;
    const SmallVector<VarId> inputs = list_of(body[start].params);
    models.insert(models.erase(models.begin() + pairing.position), inputs.begin(), inputs.end());
    if (models.size() > most_fused_params) return std::nullopt;
    const Range<Variable> params = body[entry_block].params = code.variables_like(models);
    code.start(entry_block);
    code.end(Jump{start}, list_of(params.drop(pairing.position).take(inputs.size())));

    const TypeList results = program_.types.function(consumer.signature).results;
    for (const BlockId block : originals) {
      if (!is<Return>(body[block].tail.transfer)) continue;
      if (body.count<Let>() + rest.count<Let>() > largest_fused) return std::nullopt;
      const bool is_new = bindings.find<Construct>(body[body[block].tail.operands[0]]) != nullptr;
      const BlockId inlined = is_new ? append_copy(body, rest)(entry_block) : BlockId{};
      SmallVector<VarId> arguments = list_of(params.take(pairing.position));
      arguments.push_back(reopen(code, block));
      for (const VarId later : params.drop(pairing.position + inputs.size())) {
        arguments.push_back(later);
      }
      if (inlined) {
        code.end(Jump{inlined}, arguments);
      } else {
        const Range<Variable> given = code.variables(program_.types[results]);
        code.let(given, Call{pairing.consumer}, arguments);
        code.end(Return{}, list_of(given));
      }
    }
    const std::string detail = fmt::format("{}={}", consumed, program_[pairing.producer].name);
    return Function{.name = name_of_variant(consumer.name, detail),
                    .signature = signature_of(body, results, program_.types),
                    .definition = Code{},
                    .span = consumer.span,
                    .body = tidier_.tidy(body)};
  }

  Module& program_;
  CallGraph graph_;
  IdMap<Function, bool> is_producer_;
  HashMap<Pairing, FuncId> fused_;
  // All that is made may be as large as the program, and this much more.
  std::int64_t budget_ = 10'000;
  IdMap<Function, Inlining> no_inlining_;
  Simplifier simplifier_{program_, no_inlining_};
  Tidier tidier_;
};

}  // namespace

Module fuse(Module program, const ParallelFor& /*parallel*/) {
  Fuser(program).run();
  return program;
}

}  // namespace plasma::core
