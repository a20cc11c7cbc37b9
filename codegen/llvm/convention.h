// How procedures are called.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "codegen/llvm/text.h"

namespace plasma::llvm {

struct Convention {
  // Whether the collector may run before the procedure returns. Only then does it take the latest
  // frame of roots, and do its callers save their references.
  bool collects = false;
  // Whether it also takes the nursery's cursor, and gives it back before its own results.
  bool has_cursor = false;
  // Whether it is at either end of a tail call between two procedures.
  bool jumps = false;
  std::vector<core::Kind> params;
  std::span<const core::Kind> results;

  std::string_view name() const;
  // Puts the cursor and the frame, where it takes them, before the typed list `own`.
  std::string arguments(std::string_view cursor, std::string_view frame,
                        std::string_view own) const;

  // Those parameters and results that LLVM would put in memory go through `plasma_extras` instead,
  // wherever it might get that wrong.
  std::vector<bool> extra_params() const;
  bool is_in_register(std::size_t result) const;
  // A structure, unless there is just one value or none.
  std::string return_type() const;
};

}  // namespace plasma::llvm
