#include "core/check/types/mismatches.h"

#include <algorithm>

#include "core/check/messages.h"
#include "core/lower/operators.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {
namespace {

constexpr std::size_t most_listed = 8;

// The operator that is a call of `function`.
std::string_view spelling_of_operator(const Function& function) {
  const std::string word = fmt::format(" {} ", function.name.last_part());
  const auto* meaning = std::ranges::find_if(operator_meanings, [&](const OperatorMeaning& one) {
    return fmt::format(" {} ", one.functions).find(word) != std::string::npos;
  });
  return meaning != operator_meanings.end() ? ast::info(meaning->token).text
                                            : function.name.last_part();
}

// An accessor is named `Type#field` or `Type#field=`.
std::string_view field_of(const Function& accessor) {
  const std::string_view field = accessor.name.text().substr(accessor.name.text().rfind('#') + 1);
  return field.substr(0, field.find('='));
}

std::string values(std::size_t count) { return count == 0 ? "no value" : counted(count, "value"); }

std::string needed_here(std::size_t count) {
  return count == 0 ? "nothing takes a value here"
                    : fmt::format("{} {} needed here", count, count == 1 ? "is" : "are");
}

}  // namespace

std::string describe_function(const Module& unit, FuncId function) {
  if (!function) return "this function";
  const Function& named = unit[function];
  if (named.is_lambda) return "this lambda";
  const std::string_view name =
      named.parent ? named.name.last_part() : show_name(named.name, unit.name);
  return fmt::format("`{}`", name.substr(0, name.find('#')));
}

std::string Mismatches::show(TypeId type) const {
  return fmt::format("`{}`", show_type(unit_.types, type, unit_.name));
}

std::string Mismatches::show_any(const Mismatch& fault) const {
  std::string text;
  for (const TypeId type : fault.expected) text += (text.empty() ? "" : " or ") + show(type);
  return text;
}

// None if `type` is not a `container`.
TypeId Mismatches::argument_of(TypeId type, Name container) const {
  const auto* named = as<NamedType>(unit_.types[type].form);
  const bool is_one = named != nullptr && named->name == container && !named->arguments.empty();
  return is_one ? unit_.types[named->arguments[0]] : TypeId{};
}

// Empty if `type` is not a named type.
Name Mismatches::name_of(TypeId type) const {
  const auto* named = as<NamedType>(unit_.types[type].form);
  return named != nullptr ? named->name : Name();
}

// Empty for another module's type whose constructors this one never mentions.
std::span<const Function> Mismatches::constructors_of(TypeId type) const {
  const auto data = std::ranges::find(unit_.all<DataType>(), name_of(type), &DataType::name);
  return data != unit_.all<DataType>().end() ? unit_[data->constructors]
                                             : std::span<const Function>();
}

// Whether the only constructor of `type` has the name of the type `other`.
bool Mismatches::is_false_alias(TypeId type, TypeId other) const {
  const auto constructors = constructors_of(type);
  return constructors.size() == 1 && constructors[0].name.last_part() == name_of(other).last_part();
}

// "`A`, `B` and `C`", or nothing unless they are known, and are a few.
std::string Mismatches::show_constructors(TypeId type) const {
  // These come from calls, so often the module has mentioned none of their constructors.
  const Name name = name_of(type);
  if (name == builtin::maybe_type) return "`None` and `Some`";
  if (name == builtin::result_type) return "`Ok` and `Error`";
  if (name == Name("Builtin.IOResult")) return "`Ok` and `EOF`";

  const auto constructors = constructors_of(type);
  if (name == builtin::list_type || constructors.size() < 2 || constructors.size() > most_listed)
    return {};
  std::string text;
  for (const Function& constructor : constructors) {
    if (!text.empty()) text += &constructor == &constructors.back() ? " and " : ", ";
    text += fmt::format("`{}`", show_name(constructor.name, unit_.name));
  }
  return text;
}

Diagnostic& Mismatches::with_hint(Diagnostic& report, const Mismatch& fault) const {
  const TypeId expected = fault.expected[0];
  const auto is_between = [&](Name from, Name to) {
    return name_of(fault.actual) == from && name_of(expected) == to;
  };
  const auto* function = as<FunctionType>(unit_.types[fault.actual].form);
  if (is_between(builtin::int_type, builtin::string_type) ||
      is_between(builtin::float_type, builtin::string_type)) {
    report.hint("`show(x)` or `$\"{x}\"` makes text of a number");
  } else if (is_between(builtin::code_point_type, builtin::string_type)) {
    report.hint("`codepoint_to_string` makes a String of it");
  } else if (is_between(builtin::int_type, builtin::float_type) ||
             is_between(builtin::float_type, builtin::int_type)) {
    report.hint("a Float literal has a point, as in `1.0`, and `Std.Float` converts either way");
  } else if (function != nullptr && function->results.size() == 1 &&
             unit_.types[function->results[0]] == expected) {
    report.hint("this is a function: call it to get its result");
  } else if (argument_of(fault.actual, builtin::maybe_type) == expected ||
             argument_of(fault.actual, builtin::result_type) == expected) {
    report.hint("it may have no value: `match` on it, or pass that case on with `?`");
  } else if (argument_of(expected, builtin::maybe_type) == fault.actual) {
    report.hint("wrap it in `Some(…)`");
  } else if (argument_of(expected, builtin::result_type) == fault.actual) {
    report.hint("wrap it in `Ok(…)`");
  } else if (is_false_alias(fault.actual, expected) || is_false_alias(expected, fault.actual)) {
    report.hint(
        "`type A = B` declares a constructor named `B`; for a second name, write `type alias A = "
        "B`");
  } else if (is<TypeVariable>(unit_.types[expected].form) ||
             is<TypeVariable>(unit_.types[fault.actual].form)) {
    const bool is_expected = is<TypeVariable>(unit_.types[expected].form);
    report.hint(fmt::format("{} stands for whatever type the caller chooses",
                            show(is_expected ? expected : fault.actual)));
  }
  return report;
}

Diagnostic& Mismatches::should_be(const Mismatch& fault, std::string_view place) {
  return with_hint(diagnostics_.report(fault.span, messages::wrong_type, place, show_any(fault),
                                       show(fault.actual)),
                   fault);
}

Diagnostic& Mismatches::differ(const Mismatch& fault, std::string_view things) {
  return with_hint(diagnostics_.report(fault.span, messages::different_types, things,
                                       show_any(fault), show(fault.actual)),
                   fault)
      .here("this is " + show(fault.actual));
}

void Mismatches::argument(const Mismatch& fault, const Let& call, FuncId callee, CallSyntax syntax,
                          std::uint32_t position) {
  const bool is_first = position == 0;
  switch (callee ? syntax : CallSyntax::plain) {
    case CallSyntax::plain:
    case CallSyntax::bang: {
      const std::uint32_t captures = callee ? std::min(unit_[callee].captures, position) : 0;
      should_be(fault, fmt::format("argument {} of {}", position - captures + 1,
                                   describe_function(unit_, callee)))
          .label(callee ? unit_[callee].span : Span{}, "declared here");
      return;
    }
    case CallSyntax::operation: {
      const std::string_view symbol = spelling_of_operator(unit_[callee]);
      Diagnostic& report = should_be(fault, fmt::format("an operand of `{}`", symbol));
      if (symbol == "%" && show(fault.actual) == "`Float`")
        report.hints = {"`remainder` in `Std.Float` divides Floats"};
      if (symbol == "+" && show(fault.actual) == "`String`") report.hint("`++` joins strings");
      if (symbol == "++" && show(fault.actual) == "`Bool`")
        report.hint("`++` binds more loosely than a comparison, so put it in parentheses");
      if (symbol == "++" && argument_of(fault.actual, builtin::list_type)) {
        report.hint("`append` in `Std.List` joins lists");
      }
      return;
    }
    case CallSyntax::list: {
      const TypeId item = argument_of(fault.actual, builtin::list_type);
      const TypeId earlier = argument_of(fault.expected[0], builtin::list_type);
      if (item && earlier) {
        differ({fault.span, item, {earlier}}, "these items");
      } else {
        should_be(fault, "the rest of the list");
      }
      return;
    }
    case CallSyntax::field:
    case CallSyntax::update:
      if (is_first) {
        diagnostics_
            .report(call.span, messages::no_such_field, show(fault.actual), field_of(unit_[callee]))
            .label(fault.span, "this is " + show(fault.actual));
      } else {
        should_be(fault, fmt::format("the field `{}`", field_of(unit_[callee])));
      }
      return;
    case CallSyntax::subscript:
      should_be(fault, is_first ? "what is indexed" : "an index");
      return;
    case CallSyntax::loop_input:
      should_be(fault, "what a loop goes over");
      return;
    case CallSyntax::loop_output:
      should_be(fault, "what this output gathers");
      return;
    case CallSyntax::pass_on:
      should_be(fault, "what `?` tests");
      return;
  }
}

void Mismatches::operands(const Mismatch& fault, Span left, FuncId operation) {
  differ(fault, fmt::format("the two sides of `{}`", spelling_of_operator(unit_[operation])))
      .label(left, "this is " + show_any(fault));
}

// For a value whose uses were seen before its own type was settled.
void Mismatches::result(const Mismatch& fault) {
  diagnostics_.report(fault.span, messages::wrong_type, "going by its use, the value",
                      show(fault.actual), show_any(fault));
}

void Mismatches::returned(const Mismatch& fault, FuncId function) {
  should_be(fault, "the result of " + describe_function(unit_, function))
      .label(unit_[function].is_lambda ? Span{} : unit_[function].span, "declared here");
}

void Mismatches::condition(const Mismatch& fault) { should_be(fault, "a condition"); }

void Mismatches::paths(const Mismatch& fault, Name variable, Span earlier, bool is_loop) {
  const std::string things = variable.empty() ? "these branches"
                             : is_loop
                                 ? fmt::format("the first and later values of `{}`", variable)
                                 : fmt::format("the values that branches give `{}`", variable);
  differ(fault, things).label(earlier, "this is " + show_any(fault));
}

// The expected types are the pattern's.
void Mismatches::pattern(const Mismatch& fault, Span subject) {
  Diagnostic& report =
      diagnostics_.report(fault.span, messages::wrong_pattern, show_any(fault), show(fault.actual))
          .label(subject, "the value comes from here");
  if (const std::string names = show_constructors(fault.actual); !names.empty())
    report.hint(fmt::format("the constructors of {} are {}", show(fault.actual), names));
}

void Mismatches::argument_count(Span span, FuncId callee, std::size_t needed, std::size_t given) {
  const std::size_t captures = callee ? std::min<std::size_t>(unit_[callee].captures, given) : 0;
  diagnostics_
      .report(span, messages::wrong_argument_count, describe_function(unit_, callee),
              counted(needed - captures, "argument"), given - captures)
      .label(callee ? unit_[callee].span : Span{}, "declared here");
}

void Mismatches::result_count(Span span, FuncId callee, std::size_t needed, std::size_t given) {
  Diagnostic& report =
      diagnostics_.report(span, messages::wrong_value_count, describe_function(unit_, callee),
                          values(given), needed_here(needed));
  if (needed != 0) return;
  std::string blanks = "_";
  for (std::size_t count = 1; count < given; ++count) blanks += ", _";
  report.hint(fmt::format("to ignore what it gives, write `{} = ` before the call", blanks));
}

void Mismatches::value_count(Span span, std::size_t needed, std::size_t given) {
  diagnostics_.report(span, messages::wrong_value_count, "this", values(given),
                      needed_here(needed));
}

void Mismatches::returned_count(Span span, FuncId function, std::size_t needed,
                                std::span<const TypeId> given) {
  Diagnostic& report =
      diagnostics_
          .report(span, messages::wrong_value_count, "this", values(given.size()),
                  fmt::format("{} returns {}", describe_function(unit_, function), values(needed)))
          .label(unit_[function].span, "declared here");
  if (given.size() == 1 && argument_of(given[0], builtin::tuple_type(needed))) {
    report.hint("a tuple is one value: drop its parentheses, or declare the result as `((A, B))`");
  }
}

void Mismatches::passed_on(Span span, TypeId value, FuncId function,
                           std::span<const TypeId> results) {
  diagnostics_.report(span, messages::cannot_pass_on, show(value),
                      fmt::format("{} returns {}", describe_function(unit_, function),
                                  results.size() == 1 ? show(results[0]) : values(results.size())));
}

}  // namespace plasma::core
