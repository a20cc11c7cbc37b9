#include "codegen/lower/procedure.h"

#include <algorithm>

#include "core/optimise/effects.h"
#include "core/optimise/summarise.h"
#include "core/specialise/kinds.h"

namespace plasma::lower {

using core::Kind;
using core::VarId;

void ProcedureWriter::begin(core::FuncId id, pz::Procedure& procedure) {
  function_ = &source_[id];
  body_ = &function_->body;
  values_.reset(body_->count<core::Variable>());
  out_.clear();
  line_ = {};
  place_ = {};
  procedure.name = function_->name;
  procedure.place = place_of(function_->span);
  for (const TypeId type : source_.types[source_.types.function(function_->signature).results]) {
    procedure.results.push_back(core::kind_of(type));
  }
}

void ProcedureWriter::write(core::FuncId id, pz::Procedure& procedure,
                            std::vector<pz::Static>& statics) {
  begin(id, procedure);
  statics_ = &statics;
  const Counterpart& counterpart = plan_.counterparts[id];
  globals_ = counterpart.globals;
  find_static_values();
  Range<pz::Register> params =
      counterpart.closure ? unpack(counterpart.closure) : bind((*body_)[core::entry_block].params);
  if (!globals_.empty()) write_cache_check();
  first_block_ = out_.count<pz::Block>();

  for (const core::BlockId block_id : body_->ids<core::Block>()) {
    const core::Block& block = (*body_)[block_id];
    const std::uint32_t first = out_.count<pz::Block>() == 0 ? 0 : out_.count<pz::Instruction>();
    if (block_id != core::entry_block) params = bind(block.params);
    const core::Let* call = globals_.empty() ? core::tail_call_of(*body_, block) : nullptr;
    const auto* direct = call != nullptr ? as<core::Call>(call->operation) : nullptr;
    if (direct != nullptr && plan_.counterparts[direct->callee].foreign) call = nullptr;
    for (const core::Let& let : (*body_)[block.lets]) {
      if (&let != call) write(let);
    }
    pz::Tail tail;
    if (call == nullptr) {
      if (!globals_.empty() && is<core::Return>(block.tail.transfer)) store_results(block.tail);
      tail = {use(block.tail.operands), transfer_of(block.tail), place_of(block.tail.span)};
    } else {
      tail = {use(call->operands), pz::Apply{}, place_of(call->span)};
      if (direct != nullptr) tail.transfer = pz::Call{plan_.counterparts[direct->callee].procedure};
    }
    out_.add(pz::Block{std::exchange(params, {}), out_.since<pz::Instruction>(first), tail});
  }
  procedure.body = out_;
}

void ProcedureWriter::write_forwarder(core::FuncId id, pz::ConstructorId closure,
                                      pz::Procedure& procedure) {
  begin(id, procedure);
  procedure.name = Name(fmt::format("{}#closure", function_->name));
  const Range<pz::Register> params = unpack(closure);
  const std::uint32_t first = out_.count<pz::RegId>();
  for (const VarId param : (*body_)[core::entry_block].params) out_.add(values_[param].in_register);
  out_.add(pz::Block{
      params,
      out_.ids<pz::Instruction>(),
      {out_.since<pz::RegId>(first), pz::Call{plan_.counterparts[id].procedure}, place_}});
  procedure.body = out_;
}

// A static value needs no register if it is only a part of other static values.
void ProcedureWriter::find_static_values() {
  const auto need = [&](core::Operands operands) {
    for (const VarId id : (*body_)[operands]) values_[id].needs_register = true;
  };
  for (const core::Block& block : body_->all<core::Block>()) {
    for (const core::Let& let : (*body_)[block.lets]) {
      if (can_be_static(let) && std::ranges::all_of((*body_)[let.operands], [&](VarId id) {
            return values_[id].is_static;
          })) {
        values_[let.results[0]].is_static = true;
      } else {
        need(let.operands);
      }
    }
    need(block.tail.operands);
  }
}

// Gives the parameters of a procedure that takes `closure` in place of the function's captures.
Range<pz::Register> ProcedureWriter::unpack(pz::ConstructorId closure) {
  const Range<core::Variable> params = (*body_)[core::entry_block].params;
  const std::vector<Kind>& captures = declarations_[closure].fields;
  const pz::RegId self = out_.add(pz::Register{Kind::ref});
  bind(params.drop(captures.size()));
  const Range<pz::Register> taken = out_.since<pz::Register>(self.index);
  for (std::uint32_t index = 0; index < captures.size(); ++index) {
    values_[params[index]].in_register = add(captures[index], pz::Load{closure, index}, self);
  }
  return taken;
}

// Starts a constant with two blocks: a test of whether it has been computed, and the return if so.
void ProcedureWriter::write_cache_check() {
  const pz::RegId is_known = add(Kind::small, pz::LoadGlobal{globals_[0]});
  const pz::Switch test{Range<pz::Case>::of(out_.add(pz::Case{0, {2}})), {1}, {}};
  out_.add(pz::Block{out_.ids<pz::Register>().take(is_known.index),
                     out_.ids<pz::Instruction>(),
                     {pz::Operands::of(out_.add(is_known)), test, place_}});
  const std::uint32_t first = out_.count<pz::Instruction>();
  SmallVector<pz::RegId> results;
  for (const pz::GlobalId global : globals_.drop(1)) {
    results.push_back(add(declarations_[global].kind, pz::LoadGlobal{global}));
  }
  out_.add(pz::Block{
      {}, out_.since<pz::Instruction>(first), {out_.add_all(results), pz::Return{}, place_}});
}

void ProcedureWriter::store_results(const core::Tail& tail) {
  for (std::uint32_t index = 0; index < tail.operands.size(); ++index) {
    out_.add(pz::Instruction{
        {}, use(tail.operands.drop(index).take(1)), pz::StoreGlobal{globals_[index + 1]}, place_});
  }
  const pz::RegId yes = add(Kind::small, pz::Constant{std::int64_t{1}});
  out_.add(
      pz::Instruction{{}, pz::Operands::of(out_.add(yes)), pz::StoreGlobal{globals_[0]}, place_});
}

void ProcedureWriter::write(const core::Let& let) {
  const auto emit = [&](const pz::Operation& operation) {
    out_.add(pz::Instruction{bind(let.results), use(let.operands), operation, place_of(let.span)});
  };
  if (!let.results.empty() && values_[let.results[0]].is_static) {
    Value& value = values_[let.results[0]];
    value.literal = literal_of(let);
    if (!value.needs_register) return;
    place_of(let.span);
    value.in_register =
        add(core::kind_of((*body_)[let.results[0]].type), pz::Constant{value.literal});
  } else if (const auto* compute = as<core::Compute>(let.operation)) {
    emit(pz::Compute{compute->primitive});
  } else if (const auto* field = as<core::Field>(let.operation)) {
    emit(pz::Load{plan_.counterparts[field->constructor].constructor, field->index});
  } else if (const auto* call = as<core::Call>(let.operation)) {
    const Counterpart& callee = plan_.counterparts[call->callee];
    emit(callee.foreign ? pz::Operation(pz::CallForeign{callee.foreign})
                        : pz::Call{callee.procedure});
  } else if (const auto* fill = as<core::Fill>(let.operation)) {
    emit(pz::Fill{plan_.counterparts[fill->constructor].constructor, fill->index});
  } else if (is<core::Apply>(let.operation)) {
    emit(pz::Apply{});
  } else {
    emit(pz::Construct{constructor_of(let)});
  }
}

pz::Literal ProcedureWriter::literal_of(const core::Let& let) {
  if (const auto* number = as<core::IntLiteral>(let.operation)) return number->value;
  if (const auto* number = as<core::FloatLiteral>(let.operation)) return number->value;
  if (is<core::Hole>(let.operation)) {
    const Kind kind = core::kind_of((*body_)[let.results[0]].type);
    if (kind == Kind::ref) return pz::Null{};
    return kind == Kind::real ? pz::Literal(0.0) : std::int64_t{0};
  }
  if (const auto* string = as<core::StringLiteral>(let.operation)) {
    statics_->push_back({pz::StaticString{string->text}});
  } else {
    pz::StaticObject object{constructor_of(let), {}};
    for (const VarId field : (*body_)[let.operands])
      object.fields.push_back(values_[field].literal);
    statics_->push_back({std::move(object)});
  }
  return pz::StaticId{static_cast<std::uint32_t>(statics_->size() - 1)};
}

pz::ConstructorId ProcedureWriter::constructor_of(const core::Let& let) const {
  if (const auto* closure = as<core::Closure>(let.operation)) {
    return plan_.closures.at({closure->callee, let.operands.size()});
  }
  return plan_.counterparts[as<core::Construct>(let.operation)->constructor].constructor;
}

pz::Transfer ProcedureWriter::transfer_of(const core::Tail& tail) {
  if (is<core::Return>(tail.transfer)) return pz::Return{};
  if (const auto* jump = as<core::Jump>(tail.transfer)) return pz::Jump{target(jump->target)};
  if (const auto* branch = as<core::If>(tail.transfer)) {
    const Id<pz::Case> if_false = out_.add(pz::Case{0, target(branch->if_false)});
    return pz::Switch{Range<pz::Case>::of(if_false), target(branch->if_true), {}};
  }
  const auto* test = as<core::Switch>(tail.transfer);
  if (test == nullptr) return pz::Unreachable{};
  pz::Switch result{{out_.count<pz::Case>(), test->cases.size()}, {}, {}};
  if (test->otherwise) result.otherwise = target(test->otherwise);
  for (const core::Case& item : (*body_)[test->cases]) {
    if (const auto* label = as<core::FuncId>(item.label)) {
      const pz::ConstructorId constructor = plan_.counterparts[*label].constructor;
      result.type = declarations_[constructor].type;
      out_.add(pz::Case{declarations_.tag_of(constructor), target(item.target)});
    } else {
      out_.add(pz::Case{as<core::IntLiteral>(item.label)->value, target(item.target)});
    }
  }
  return result;
}

Range<pz::Register> ProcedureWriter::bind(Range<core::Variable> ids) {
  const std::uint32_t first = out_.count<pz::Register>();
  for (const VarId id : ids) {
    values_[id].in_register = out_.add(pz::Register{core::kind_of((*body_)[id].type)});
  }
  return out_.since<pz::Register>(first);
}

pz::Operands ProcedureWriter::use(core::Operands operands) {
  const std::uint32_t first = out_.count<pz::RegId>();
  for (const VarId id : (*body_)[operands]) out_.add(values_[id].in_register);
  return out_.since<pz::RegId>(first);
}

pz::RegId ProcedureWriter::add(Kind kind, const pz::Operation& operation, pz::RegId operand) {
  const pz::RegId result = out_.add(pz::Register{kind});
  const pz::Operands operands = operand ? pz::Operands::of(out_.add(operand)) : pz::Operands{};
  out_.add(pz::Instruction{Range<pz::Register>::of(result), operands, operation, place_});
  return result;
}

// Code without a span of its own shares the place of the code before it.
const pz::Place& ProcedureWriter::place_of(Span span) {
  const auto& files = source_.all<core::SourceFile>();
  if (!span.is_somewhere() || line_.contains(span.begin) || files.empty()) return place_;
  const auto& file =
      *(std::ranges::upper_bound(files, span.begin, {}, &core::SourceFile::base) - 1);
  const std::vector<std::uint32_t>& starts = file.lines.starts;
  const std::uint32_t line = file.lines.line_at(span.begin - file.base);
  line_ = {file.base + starts[line - 1],
           file.base + (line < starts.size() ? starts[line] : file.size)};
  const Name holder = line <= file.functions.size() ? file.functions[line - 1] : Name();
  const Name file_name = place_.file.text() == file.name ? place_.file : Name(file.name);
  return place_ = {file_name, line, holder == function_->name ? Name() : holder};
}

}  // namespace plasma::lower
