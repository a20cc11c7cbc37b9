#include <algorithm>
#include <utility>

#include "ast/source/unicode.h"
#include "core/check/messages.h"
#include "core/check/passes.h"
#include "core/check/types/inferrer.h"
#include "core/ir/family.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {
namespace {

// If a block returns just what a function value or `die` gives, the variables that stand for that.
// `anf` cannot know how many there are, and writes one.
Range<Variable>* relayed_by(Body& body, Block& block) {
  if (!is<Return>(block.tail.transfer) || block.tail.operands.size() != 1) return nullptr;
  const VarId returned = body[block.tail.operands[0]];
  Let* last = block.lets.empty() ? nullptr : &body[block.lets.back()];
  Range<Variable>& given = last != nullptr ? last->results : block.params;
  const bool is_relayed =
      last != nullptr ? is<Apply>(last->operation) : &block != &body[entry_block];
  return is_relayed && given == Range<Variable>::of(returned) && body[returned].name.empty()
             ? &given
             : nullptr;
}

bool only_relays(Body& body) {
  return std::ranges::all_of(body.all<Block>(), [&](Block& block) {
    return !is<Return>(block.tail.transfer) || relayed_by(body, block) != nullptr;
  });
}

}  // namespace

Inferrer::Inferrer(Module& unit, Diagnostics& diagnostics)
    : unit_(unit),
      types_(unit.types),
      diagnostics_(diagnostics),
      mismatches_(unit, diagnostics),
      terms_(unit.types),
      int_(types_.add(NamedType{builtin::int_type})),
      float_(types_.add(NamedType{builtin::float_type})),
      bool_(types_.add(NamedType{builtin::bool_type})),
      string_(types_.add(NamedType{builtin::string_type})),
      code_point_(types_.add(NamedType{builtin::code_point_type})) {}

void Inferrer::infer(Range<Function> family) {
  family_ = family;
  frames_.clear();
  slots_.clear();
  type_arguments_.clear();
  is_solution_wrong_ = false;
  for (const FuncId id : family) enter(id);
  origins_.assign(slots_.size(), {});
  for (Frame& frame : frames_) visit(frame);
  settle_all();

  terms_.start_solving(int_);
  for (Frame& frame : frames_) finish(frame);
  for (const auto& [list, arguments] : type_arguments_) {
    SmallVector<TypeId> solved;
    for (const auto argument : arguments) solved.push_back(terms_.solve(terms_[argument]).type);
    *list = types_.list(view(solved));
  }
}

void Inferrer::enter(FuncId id) {
  Function& function = unit_[id];
  Frame& frame =
      frames_.emplace_back(id, &function.body, static_cast<std::uint32_t>(slots_.size()));
  slots_.resize(slots_.size() + function.body.count<Variable>() + function.body.count<Pattern>());
  frame.is_visited = !is<Code>(function.definition);
  if (function.signature == TypeTable::unknown) return;

  const auto terms_of = [&](TypeList list, std::uint32_t inferred) {
    SmallVector<TermId> terms;
    for (const TypeId type : types_[list]) {
      const bool is_inferred =
          type == TypeTable::unknown && (function.is_lambda || terms.size() < inferred);
      terms.push_back(is_inferred ? terms_.fresh() : terms_.written(type));
    }
    return terms_.list(view(terms));
  };
  const FunctionType signature = types_.function(function.signature);
  frame.params = terms_of(signature.params, function.captures);
  frame.relays = function.is_lambda && signature.results.size() == 1 && only_relays(function.body);
  frame.results = frame.relays ? terms_.list(std::array{terms_.fresh(Head::any_results)})
                               : terms_of(signature.results, 0);
}

void Inferrer::visit(Frame& frame) {
  if (std::exchange(frame.is_visited, true)) return;
  Frame* outer = std::exchange(frame_, &frame);
  const Range<Variable> params = body()[entry_block].params;
  for (std::uint32_t index = 0; index < params.size(); ++index) {
    slot(params[index]) = terms_[frame.params[index]];
  }
  for (const BlockId id : body().ids<Block>()) visit(id);
  frame_ = outer;
}

// A lambda that is an argument or a result is inferred after its use. Then its parameters have
// their types, and a fault in it is reported there and not as a fault of the whole lambda.
void Inferrer::visit(BlockId id) {
  const std::span<Let> lets = body()[body()[id].lets];
  const bool is_relaying = frame_->relays && is<Return>(body()[id].tail.transfer);
  SmallVector<std::pair<VarId, Frame*>, 4> unused;
  for (Let& let : lets) {
    relayed_ = is_relaying ? &lets.back() : nullptr;
    visit(let);
    auto used = unused.end();
    while (used != unused.begin() &&
           std::ranges::count(body()[let.operands], (used - 1)->first) > 0)
      --used;
    std::for_each(used, unused.end(), [&](const auto& lambda) { visit(*lambda.second); });
    unused.erase(used, unused.end());

    const auto* closure = as<Closure>(let.operation);
    Frame* lambda = closure != nullptr && unit_[closure->callee].is_lambda
                        ? frame_of(closure->callee)
                        : nullptr;
    if (lambda == nullptr) continue;
    const bool is_named = !body()[let.results[0]].name.empty();
    is_named ? visit(*lambda) : unused.push_back({let.results[0], lambda});
  }
  visit(body()[id].tail, id);
  for (const auto& [value, lambda] : unused) visit(*lambda);
}

TermId Inferrer::term_of(StringLiteral string) {
  return sole_code_point(string.text.text()) ? terms_.fresh(Head::character)
                                             : terms_.written(string_);
}

void Inferrer::visit(Let& let) {
  const auto literal = [&](TermId given) { give(let.results[0], given, let.span); };
  const auto later_stage = [&] { give_up(let); };
  match(
      let.operation, [&](Invalid) { give_up(let); },
      [&](IntLiteral) {
        literal(terms_.written(body()[let.results[0]].type == code_point_ ? code_point_ : int_));
      },
      [&](FloatLiteral) { literal(terms_.written(float_)); },
      [&](StringLiteral string) { literal(term_of(string)); },
      [&](Copy) {
        if (let.operands.size() == 1 && let.results.size() == 1) {
          literal(term(let.operands[0]));
          return;
        }
        mismatches_.value_count(let.span, let.results.size(), let.operands.size());
        give_up(let);
      },
      [&](Call& called) { call(let, called); }, [&](Apply) { apply(let); },
      [&](Closure& closure) { close(let, closure); },
      [&](const Overloaded& overloaded) { overload(let, overloaded); },
      [&](Define define) {
        Frame* nested = frame_of(define.function);
        if (nested == nullptr || let.operands.size() > nested->params.size()) return;
        for (std::uint32_t index = 0; index < let.operands.size(); ++index) {
          pass(let, index, terms_[nested->params[index]], define.function, CallSyntax::plain);
        }
        if (!unit_[define.function].is_lambda) visit(*nested);
      },
      [&](Field) { later_stage(); }, [&](Compute) { later_stage(); },
      [&](Construct) { later_stage(); }, [&](Hole) { later_stage(); },
      [&](Fill) { later_stage(); });
}

void Inferrer::visit(const Tail& tail, BlockId id) {
  const Block& block = body()[id];
  match(
      tail.transfer, [](Unreachable) {}, [](Retry) {}, [](const Switch&) {},
      [&](Return) {
        if (!frame_->relays) give_back(block);
      },
      [&](Jump to) { jump(block, to.target, to.target <= id); },
      [&](If) {
        expect(term(tail.operands[0]), terms_.written(bool_), span(tail.operands[0]),
               [&](const Mismatch& fault) { mismatches_.condition(fault); });
      },
      [&](const Match& choice) { check_arms(choice, tail.operands); });
}

void Inferrer::jump(const Block& from, BlockId target, bool is_loop) {
  const Operands values = from.tail.operands;
  const Range<Variable> params = body()[target].params;
  if (values.size() != params.size()) {
    mismatches_.value_count(from.tail.span, params.size(), values.size());
    for (const VarId param : params) slot(param) = terms_.wrong();
    return;
  }
  for (std::uint32_t index = 0; index < params.size(); ++index) {
    const VarId param = params[index];
    const Origin here{&from, values[index]};
    Origin& first = origins_[frame_->first_slot + param.index];
    if (!slot(param)) {
      slot(param) = term(values[index]);
      first = here;
      continue;
    }
    expect(term(values[index]), slot(param), span(values[index]), [&](Mismatch fault) {
      fault.span = locate(here);
      mismatches_.paths(fault, body()[param].name, locate(first), is_loop);
      slot(param) = terms_.wrong();
    });
  }
}

// A branch passes on a variable without mentioning it, so this looks for where it got its value.
Span Inferrer::locate(Origin origin) {
  if (origin.block == nullptr) return {};
  const VarId var = body()[origin.operand];
  if (span(origin.operand) != body()[var].span || body()[var].name.empty())
    return span(origin.operand);
  for (const Let& let : body()[origin.block->lets]) {
    if (let.results.contains(var)) return let.span;
  }
  const Origin earlier = origins_[frame_->first_slot + var.index];
  return earlier.block != nullptr && earlier.block < origin.block ? locate(earlier)
                                                                  : span(origin.operand);
}

void Inferrer::give_back(const Block& block) {
  const Operands values = block.tail.operands;
  const Terms results = frame_->results;
  // `?` returns what the last let gives, and has that let's span.
  const auto is_passing_on = [&] {
    if (block.lets.empty() || values.size() != 1) return false;
    const Operation& last = body()[block.lets.back()].operation;
    return (is<Call>(last) && as<Call>(last)->syntax == CallSyntax::pass_on) ||
           (is<Overloaded>(last) && as<Overloaded>(last)->syntax == CallSyntax::pass_on);
  };
  const auto report_passing_on = [&] {
    SmallVector<TypeId> types;
    for (const auto item : results) types.push_back(terms_.so_far(terms_[item]));
    mismatches_.passed_on(block.tail.span, terms_.so_far(term(values[0])), frame_->id, view(types));
  };

  if (values.size() != results.size()) {
    if (is_passing_on()) {
      report_passing_on();
    } else if (values.size() != 1 || terms_[term(values[0])].head != Head::wrong) {
      SmallVector<TypeId> given;
      for (const auto value : values) given.push_back(terms_.so_far(term(value)));
      mismatches_.returned_count(block.tail.span, frame_->id, results.size(), view(given));
    }
    return;
  }
  for (std::uint32_t index = 0; index < values.size(); ++index) {
    expect(term(values[index]), terms_[results[index]], span(values[index]),
           [&](const Mismatch& fault) {
             is_passing_on() ? report_passing_on() : mismatches_.returned(fault, frame_->id);
           });
  }
}

void Inferrer::report_unbounded(Verdict verdict, Span span) {
  if (verdict == Verdict::circular) {
    diagnostics_.report(span, messages::infinite_type);
  } else if (!std::exchange(is_solution_wrong_, true)) {
    diagnostics_.report(span, messages::type_too_deep, deepest_type);
  }
}

TypeId Inferrer::solve(TermId term, Span span) {
  const Solution solution = terms_.solve(term);
  if (solution.depth > deepest_type) report_unbounded(Verdict::too_deep, span);
  if (solution.scope <= unit_[frame_->id].type_params.size()) return solution.type;
  if (!std::exchange(is_solution_wrong_, true)) {
    diagnostics_.report(span, messages::escaping_type, mismatches_.show(solution.type));
  }
  return TypeTable::unknown;
}

// Writes the solved types into the function.
void Inferrer::finish(Frame& frame) {
  Function& function = unit_[frame.id];
  if (!is<Code>(function.definition)) return;
  frame_ = &frame;
  for (const VarId var : body().ids<Variable>()) {
    body()[var].type = slot(var) ? solve(slot(var), body()[var].span) : int_;
  }

  for (Let& let : body().all<Let>()) {
    const auto* string = as<StringLiteral>(let.operation);
    if (string == nullptr || body()[let.results[0]].type != code_point_) continue;
    if (const auto character = sole_code_point(string->text.text()))
      let.operation = IntLiteral{*character};
  }

  if (!function.parent) return;
  const auto filled = [&](TypeList declared, Terms terms) {
    SmallVector<TypeId> types;
    for (std::uint32_t index = 0; index < terms.size(); ++index) {
      const TypeId written = function.is_lambda ? TypeTable::unknown : types_[declared[index]];
      types.push_back(written != TypeTable::unknown ? written
                                                    : solve(terms_[terms[index]], function.span));
    }
    return types_.list(view(types));
  };
  FunctionType signature = types_.function(function.signature);
  signature.params = filled(signature.params, frame.params);
  signature.results = filled(signature.results, terms_.results(frame.results));
  function.signature = types_.add(signature);
  if (frame.relays) finish_relays(signature.results);
}

// Gives each relayed `return` as many values as the lambda has turned out to have.
void Inferrer::finish_relays(TypeList results) {
  for (Block& block : body().all<Block>()) {
    if (!is<Return>(block.tail.transfer)) continue;
    // A call that has been given up is no longer an `Apply`, and its results do not matter.
    Range<Variable>* relayed = relayed_by(body(), block);
    if (relayed == nullptr) continue;
    const Span where = body()[(*relayed)[0]].span;
    *relayed = {body().count<Variable>(), results.size()};
    block.tail.operands = {body().count<VarId>(), results.size()};
    body().all<Span>().resize(body().count<VarId>() + results.size(), where);
    for (const TypeId type : types_[results]) body().add(body().add(Variable{{}, type, where}));
  }
}

Outcome<Module> infer_types(Module unit) {
  Diagnostics diagnostics;
  Inferrer inferrer(unit, diagnostics);
  for_each_family(unit, [&](Range<Function> family) { inferrer.infer(family); });
  return {std::move(unit), std::move(diagnostics)};
}

}  // namespace plasma::core
