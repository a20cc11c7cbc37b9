// Calls of C functions, by way of libffi.
#pragma once

#include <string>
#include <vector>

#include <ffi.h>

#include "ast/diagnostics/diagnostic.h"
#include "codegen/interpreter/machine.h"
#include "codegen/pz/program.h"

namespace plasma::interpreter {

class ForeignFunction {
 public:
  ForeignFunction(const pz::Foreign& declaration, void* address);

  // May collect, once it has read the arguments.
  Bits call(const Bits* arguments) const;

 private:
  const pz::Foreign* declaration_;
  void (*address_)();
  std::vector<ffi_type*> params_;
  mutable ffi_cif interface_;
};

// In the order of their ids.
Outcome<std::vector<ForeignFunction>> find_foreign_functions(
    const pz::Program& program, const std::vector<std::string>& libraries);

struct CallForeign {
  const ForeignFunction* function;
  Slot arguments;  // The first of a row.
  Slot to;

  void run(Machine& m) const {
    m.pause();
    const Bits result = function->call(&m[arguments]);
    m.resume();
    m[to] = result;
  }
};

}  // namespace plasma::interpreter
