// The types and resources of a module's text, read from its typed core.
#include <algorithm>

#include "driver/semantic/index.h"

namespace plasma::semantic {
namespace {

std::uint64_t key_of(Span span) { return std::uint64_t{span.begin} << 32 | span.end; }

bool holds(Span outer, Span inner) { return outer.begin <= inner.begin && inner.end <= outer.end; }

}  // namespace

Typing::Typing(const core::Module* typed) : typed_(typed) {
  if (typed == nullptr) return;
  for (const core::Function& function : typed->all<core::Function>()) add_body(function);
  for (auto& [name, choices] : choices_) {
    std::ranges::sort(choices, {}, [](const Choice& choice) {
      return std::pair(choice.span.begin, ~choice.span.end);
    });
  }
}

void Typing::add_body(const core::Function& function) {
  const core::Body& body = function.body;
  for (const core::Let& let : body.all<core::Let>()) {
    if (const auto* call = as<core::Call>(let.operation)) {
      add_choice(call->callee, let.span);
      add_call(function, let, (*typed_)[call->callee].signature);
    } else if (const auto* closure = as<core::Closure>(let.operation)) {
      add_choice(closure->callee, let.span);
    } else if (is<core::Apply>(let.operation)) {
      add_call(function, let, body[body[let.operands[0]]].type);
    }
    // Of the lets that an expression becomes, the last gives its value.
    auto& types = types_[key_of(let.span)] = {};
    for (const core::Variable& result : body[let.results]) types.push_back(result.type);
  }
  for (const core::Variable& variable : body.all<core::Variable>()) {
    if (!variable.name.empty() || !types_.contains(key_of(variable.span)))
      types_[key_of(variable.span)] = {variable.type};
  }
  for (const Id<core::VarId> operand : body.ids<core::VarId>()) {
    types_.try_emplace(key_of(core::span_of(body, operand)), 1, body[body[operand]].type);
  }
  for (const core::Pattern& pattern : body.all<core::Pattern>()) {
    const auto* built = as<core::ConstructorPattern>(pattern.form);
    if (built != nullptr && built->candidates.size() == 1)
      add_choice(body[built->candidates[0]], pattern.span);
  }
}

// A field is read by a function whose name ends in `#field`, and changed by one with `#field=`.
void Typing::add_choice(core::FuncId chosen, Span span) {
  const core::Function& function = (*typed_)[chosen];
  const auto* signature = as<FunctionType>(table()[function.signature].form);
  if (signature == nullptr || signature->results.size() != 1) return;
  const auto add = [&](std::string_view name, Id<TypeId> owner) {
    if (const auto* type = as<NamedType>(table()[table()[owner]].form))
      choices_[Name(name)].push_back({span, type->name});
  };
  const std::string_view name = function.name.last_part();
  if (const std::size_t mark = name.find('#'); mark != std::string_view::npos && !function.parent) {
    add(name.substr(mark + 1, name.find('=') - mark - 1), signature->params[0]);
  } else if (is<core::Constructor>(function.definition)) {
    add(name, signature->results[0]);
  }
}

void Typing::add_call(const core::Function& function, const core::Let& let, TypeId callee) {
  const auto* type = as<FunctionType>(table()[callee].form);
  if (type == nullptr || type->effects.empty()) return;
  calls_.push_back({let.span, function.parent ? function.span : Span(), type->effects});
}

std::span<const TypeId> Typing::types_at(Span span) const {
  const auto* types = span.is_somewhere() ? find(types_, key_of(span)) : nullptr;
  return types != nullptr ? view(*types) : std::span<const TypeId>();
}

Name Typing::chosen_owner(Name name, Span span) const {
  const std::vector<Choice>* choices = find(choices_, name);
  if (choices == nullptr) return {};
  auto after = std::ranges::upper_bound(*choices, span.begin, {},
                                        [](const Choice& choice) { return choice.span.begin; });
  for (; after != choices->begin(); --after) {
    if (holds(after[-1].span, span)) return after[-1].owner;
  }
  return {};
}

std::vector<Effect> Typing::effects_within(Span span) const {
  std::vector<Effect> effects;
  for (const Call& call : calls_) {
    if (!holds(span, call.span) ||
        (call.nested_function.is_somewhere() && holds(span, call.nested_function)))
      continue;
    for (const Effect& effect : table()[call.effects]) effects.push_back(effect);
  }
  return effects;
}

const Typing& Module::Index::typing() {
  return typing_.get([&] { return Typing(work_.typed ? &*work_.typed : nullptr); });
}

std::optional<Module::Index::Typed> Module::Index::type_of(const Entity& entity) {
  using enum EntityKind;
  Typed typed{};
  if (entity.kind == function && entity.is_local) {
    const precore::Module& unit = *work_.precore;
    typed = {&unit.types, unit[unit[precore::VarId{entity.number}].function].signature};
  } else if (entity.kind == variable || entity.kind == parameter) {
    const auto types = typing().types_at(entity.span);
    if (types.size() == 1) typed = {&typing().table(), types[0]};
  } else if (const auto& interface = module_.unit_->published.interface();
             interface && !entity.is_local && entity.kind != module) {
    const TypeTable& table = interface->types;
    typed = {&table, interface->signature({entity.number}).type};
    // The signature of a value is that of a function that gives it.
    const auto* getter = as<FunctionType>(table[typed.type].form);
    const bool is_value =
        entity.kind == constant || entity.kind == field ||
        (entity.kind == constructor && getter != nullptr && getter->params.empty());
    if (is_value && getter != nullptr) typed.type = table[getter->results[0]];
  }
  if (typed.table == nullptr || typed.type == TypeTable::unknown) return std::nullopt;
  return typed;
}

}  // namespace plasma::semantic
