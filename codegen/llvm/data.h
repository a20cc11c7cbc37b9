// All of a program but its procedures: static objects, globals, and the ways to foreign functions.
#pragma once

#include "codegen/llvm/module.h"
#include "codegen/llvm/plan.h"

namespace plasma::llvm {

void write_data(const Plan& plan, Module& module);

}  // namespace plasma::llvm
