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

template <class... Run, class... Nexts>
void extend(Superinstructions& table, mp_list<Run...> /*run*/, mp_list<Nexts...> /*nexts*/) {
  (add(table, handle<Run...>, handle<Nexts>, handle<Run..., Nexts>), ...);
}

// Adds each of `Firsts` followed by each of `Nexts`.
template <class Firsts, class... Nexts>
void add_pairs(Superinstructions& table) {
  mp_for_each<mp_transform<mp_list, Firsts>>(
      [&](auto run) { extend(table, run, mp_append<Nexts...>()); });
}

template <auto Test, class Operand>
using Branches = mp_list<Branch<Test, Operand, true>, Branch<Test, Operand, false>>;

using Tests = mp_append<Branches<open::int_eq, Immediate>, Branches<open::int_eq, Slot>,
                        Branches<open::int_lt, Immediate>, Branches<open::int_lt, Slot>,
                        Branches<open::has_tag, Immediate>>;
using Sums = mp_list<Binary<open::int_add, Immediate>, Binary<open::int_add, Slot>,
                     Binary<open::int_sub, Slot>>;
using Copies = mp_list<Set, Moves<1>, Moves<2>, Moves<3>>;
using Transfers = mp_list<Jump, Call>;
using Loads = mp_list<Unpack<0, 1>, Unpack<1, 0>, Unpack<1, 1>, Unpack<0, 2>>;
using Returns = mp_list<Return<Slot>>;

}  // namespace

Superinstructions superinstructions() {
  Superinstructions table;
  add_pairs<Copies, Transfers, mp_list<Set, Apply, TailApply>>(table);
  add_pairs<Sums, Sums, Copies, Transfers, Returns>(table);
  add_pairs<Tests, Loads, Sums, Returns>(table);
  add_pairs<Loads, Tests, Sums, Copies>(table);
  return table;
}

}  // namespace plasma::interpreter
