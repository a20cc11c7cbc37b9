// A foreign function's declaration says `Int`, and only C knows whether that is an `int` or a
// `long`. So the C compiler is asked for each one's real type before anything calls it.
#pragma once

#include "driver/native/native.h"

namespace plasma::native {

// What to make of a function that neither the C sources nor the C library's headers declare.
enum class Undeclared : std::uint8_t { is_an_error, is_trusted };

// Gives the program's foreign functions the types of their results in C, and reports those that
// cannot be called as they are declared. Throws a `Failure` if the C does not compile.
Diagnostics fit_to_prototypes(pz::Program& program, const Options& options, Undeclared undeclared);

}  // namespace plasma::native
