// Which runs of instructions get a handler of their own, and so save the jumps between them.
#include <boost/mp11/algorithm.hpp>

#include "codegen/interpreter/assembler.h"
#include "codegen/interpreter/instructions.h"
#include "codegen/interpreter/open_primitives.h"

namespace plasma::interpreter {
namespace {

using namespace boost::mp11;

[[gnu::noinline]] void add(Superinstructions& table, Handler run, Handler next, Handler both) {
  table.emplace(std::pair(run, next), both);
}

template <class... Run, class... Choices, class... Later>
void extend(Superinstructions& table, mp_list<Run...> /*run*/, mp_list<Choices...> /*next*/,
            Later... later) {
  if constexpr (sizeof...(Run) > 0) {
    (add(table, handle<Run...>, handle<Choices>, handle<Run..., Choices>), ...);
  }
  if constexpr (sizeof...(Later) > 0) (extend(table, mp_list<Run..., Choices>(), later...), ...);
}

// Adds every run that takes one instruction from each list in turn, and every start of such a run.
template <class... Lists>
void add_runs(Superinstructions& table) {
  extend(table, mp_list<>(), Lists()...);
}

template <class... Instructions>
using OneOf = mp_list<Instructions...>;
template <class... Lists>
using AnyOf = mp_append<Lists...>;

template <auto Test, class Operand>
using Branches = OneOf<Branch<Test, Operand, true>, Branch<Test, Operand, false>>;

using Matches = AnyOf<Branches<open::int_eq, Immediate>, Branches<open::has_tag, Immediate>>;
using Comparisons = AnyOf<Branches<open::int_eq, Immediate>, Branches<open::int_eq, Slot>,
                          Branches<open::int_lt, Immediate>, Branches<open::int_lt, Slot>>;
using Tests = mp_unique<AnyOf<Matches, Comparisons>>;
using Sums = OneOf<Binary<open::int_add, Immediate>, Binary<open::int_add, Slot>,
                   Binary<open::int_sub, Slot>>;
using Arithmetic = AnyOf<Sums, OneOf<Binary<open::int_mul, Immediate>, Divide<true>>>;
using FloatArithmetic = OneOf<Binary<open::float_add, Slot>, Binary<open::float_sub, Slot>,
                              Binary<open::float_mul, Slot>>;
using Copies = OneOf<Moves<1>, Moves<2>, Moves<3>>;
using Transfers = OneOf<Jump, Call>;
using Exits = OneOf<Jump, Call, Apply, TailApply, ReturnInPlace>;
using ShortLoads = OneOf<Unpack<0, 1>, Unpack<1, 0>, Unpack<1, 1>, Unpack<0, 2>>;
using LongLoads = OneOf<Unpack<0, 3>, Unpack<1, 2>, Unpack<1, 3>, Unpack<2, 2>>;
using Constructs = OneOf<Construct<0, 2>, Construct<1, 1>, Construct<1, 2>, Construct<1, 3>>;
using Elements = OneOf<LoadElement<Bits>, LoadElement<Cell>>;
using Parts =
    OneOf<CallRuntime<open::array_get_part, true>, CallRuntime<open::array_write_part, true>>;

}  // namespace

Superinstructions superinstructions() {
  Superinstructions table(1024);
  // Passing arguments.
  add_runs<AnyOf<Copies, OneOf<Moves<4>, Set>>, Exits>(table);
  add_runs<AnyOf<Copies, OneOf<Set>>, OneOf<Set>, AnyOf<Transfers, OneOf<ReturnInPlace>>>(table);
  add_runs<AnyOf<Sums, ShortLoads>, AnyOf<Copies, OneOf<Set>>, Transfers>(table);
  add_runs<Sums, OneOf<Jump, Call, Return<Slot>>>(table);
  // Matching, and the first steps of an arm.
  add_runs<Matches, AnyOf<ShortLoads, LongLoads, Branches<open::int_eq, Immediate>>>(table);
  add_runs<Comparisons, AnyOf<Sums, OneOf<Unpack<0, 1>, Return<Slot>, Return<Immediate>, Jump>>>(
      table);
  add_runs<ShortLoads, AnyOf<Tests, Sums, OneOf<Jump, Table<true>>>>(table);
  // Computing.
  add_runs<Arithmetic, Arithmetic>(table);
  add_runs<AnyOf<Sums, Elements>, Comparisons>(table);
  add_runs<FloatArithmetic, FloatArithmetic>(table);
  add_runs<Sums, Elements>(table);
  add_runs<OneOf<Set>, OneOf<Set>, Parts>(table);
  // Building.
  add_runs<OneOf<Set>, Constructs>(table);
  add_runs<Constructs, OneOf<Return<Slot>, Jump, Store<Reference>>>(table);
  add_runs<OneOf<Store<Reference>>, AnyOf<Copies, OneOf<Return<Slot>>>>(table);
  add_runs<OneOf<Store<Reference>>, OneOf<Moves<1>, Moves<2>>, OneOf<Jump>>(table);
  add_runs<OneOf<Store<Wide>>, OneOf<Store<Wide>>>(table);
  // Walking a string.
  add_runs<OneOf<Unary<open::string_size>>, Branches<open::int_lt, Slot>>(table);
  add_runs<OneOf<Flatten>, OneOf<Flatten, Set>>(table);
  return table;
}

}  // namespace plasma::interpreter
