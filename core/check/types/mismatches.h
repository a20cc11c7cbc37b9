// Puts a disagreement between types into words, with a hint where one is known.
#pragma once

#include <string>

#include "ast/diagnostics/diagnostic.h"
#include "core/ir/module.h"

namespace plasma::core {

struct Mismatch {
  Span span;
  TypeId actual;
  SmallVector<TypeId, 2> expected;  // Any of them would do.
};

// How a function is named in messages: quoted, without the module if that is `unit` or `Builtin`.
std::string describe_function(const Module& unit, FuncId function);

class Mismatches {
 public:
  Mismatches(const Module& unit, Diagnostics& diagnostics)
      : unit_(unit), diagnostics_(diagnostics) {}

  std::string show(TypeId type) const;

  // `callee` is none for a function value, and `position` counts from 0.
  void argument(const Mismatch& fault, const Let& call, FuncId callee, CallSyntax syntax,
                std::uint32_t position);
  void operands(const Mismatch& fault, Span left, FuncId operation);
  void result(const Mismatch& fault);
  void returned(const Mismatch& fault, FuncId function);
  void condition(const Mismatch& fault);
  void paths(const Mismatch& fault, Name variable, Span earlier, bool is_loop);
  void pattern(const Mismatch& fault, Span subject);

  void argument_count(Span span, FuncId callee, std::size_t needed, std::size_t given);
  void result_count(Span span, FuncId callee, std::size_t needed, std::size_t given);
  void value_count(Span span, std::size_t needed, std::size_t given);
  void returned_count(Span span, FuncId function, std::size_t needed,
                      std::span<const TypeId> given);
  // `results` are those of the function that the `?` is in.
  void passed_on(Span span, TypeId value, FuncId function, std::span<const TypeId> results);

 private:
  std::string show_any(const Mismatch& fault) const;
  Diagnostic& should_be(const Mismatch& fault, std::string_view place);
  Diagnostic& differ(const Mismatch& fault, std::string_view things);
  Diagnostic& with_hint(Diagnostic& report, const Mismatch& fault) const;
  Name name_of(TypeId type) const;
  std::span<const Function> constructors_of(TypeId type) const;
  std::string show_constructors(TypeId type) const;
  bool is_false_alias(TypeId type, TypeId other) const;
  TypeId argument_of(TypeId type, Name container) const;

  const Module& unit_;
  Diagnostics& diagnostics_;
};

}  // namespace plasma::core
