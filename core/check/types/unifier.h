// Types while they are being inferred: a graph of terms that union-find merges.
//
// Terms have no effects, which are for `resources` to infer. They share their parts, and every walk
// visits a part once, so a type that doubles at each step costs only its steps.
#pragma once

#include <cstdint>

#include "precore/types/type_table.h"

namespace plasma::core {

struct Term;
using TermId = Id<Term>;
using Terms = Range<TermId>;

// How deeply a type may nest. Later passes walk types by recursion.
inline constexpr std::uint32_t deepest_type = 2000;

enum class Head : std::uint8_t {
  free,       // Nothing is known of it yet.
  character,  // A literal of one character: a String, unless a CodePoint is wanted.
  wrong,      // Already reported. It agrees with every term.
  variable,   // A type parameter, seen from inside its function.
  named,
  function,
  // These two stand only as the one result of a function.
  any_results,  // Even their number is not known yet.
  results,      // What `any_results` has turned out to be.
};

struct Solution {
  TypeId type;
  std::uint32_t depth = 0;
  std::uint32_t scope = 0;  // How many type parameters a function needs in order to name it.
};

struct Term {
  Head head = Head::free;
  bool is_closed = false;  // It is known to hold no free term.
  bool is_shared = false;  // It stands for a written type, in every function that mentions that.
  TermId link;             // The term that it has been merged into.
  Name name;
  std::uint32_t number = 0;  // A variable's index, or how many parameters a function has.
  Terms parts;               // A named type's arguments; a function's parameters, then results.
  std::uint32_t walk = 0;    // The last walk that came here.
  Solution solution;
};

enum class Verdict : std::uint8_t { agreed, different, circular, too_deep };
enum class Fit : std::uint8_t { no, maybe, surely };

class Unifier {
 public:
  explicit Unifier(TypeTable& types) : types_(types) {}

  TermId fresh(Head head = Head::free) { return store_.add(Term{.head = head}); }
  TermId wrong() { return written(TypeTable::unknown); }
  TermId function(std::span<const TermId> params_then_results, std::uint32_t params);
  Terms list(std::span<const TermId> terms) { return store_.add_all(terms); }

  // A type whose variables stand for themselves.
  TermId written(TypeId type);
  // A type whose variables stand for `arguments`.
  TermId instantiate(TypeId type, Terms arguments);

  // What is known of a term so far. Making a term invalidates the reference.
  const Term& operator[](TermId term) { return store_[root(term)]; }
  TermId operator[](Id<TermId> item) const { return store_[item]; }

  // A failure may leave some parts merged.
  Verdict unify(TermId a, TermId b) { return a == b ? Verdict::agreed : unify(a, b, 0); }
  Verdict unify_results(Terms a, Terms b, std::uint32_t depth = 0);
  // The results of a function, as far as they are known.
  Terms results(Terms parts);
  bool is_open(Terms results) {
    return results.size() == 1 && (*this)[store_[results[0]]].head == Head::any_results;
  }
  // Whether a term could be a `type`, for some choice of that type's variables. Merges nothing.
  Fit fit(TermId term, TypeId type, int levels = 4);

  // The type that a term has come to so far, with `_` where it is free.
  TypeId so_far(TermId term);
  // Once nothing more will be merged: `solve` then takes `undetermined` for what is still free.
  void start_solving(TypeId undetermined);
  Solution solve(TermId term, std::uint32_t depth = 0);

 private:
  TermId root(TermId term);
  template <class Part>
  TermId build(TypeId type, Part part);
  Verdict unify(TermId a, TermId b, std::uint32_t depth);
  Verdict unify_all(Terms a, Terms b, std::uint32_t depth);
  Verdict bind(TermId free, TermId term);
  Verdict check_absent(TermId free, TermId term, std::uint32_t depth);

  TypeTable& types_;
  Store<Term, TermId> store_;
  IdMap<Type, TermId> written_;
  // Terms that agree only thanks to a `wrong` in them are not merged, since one may hold the other.
  HashSet<std::pair<TermId, TermId>> excused_;
  std::uint32_t excuses_ = 0;  // How often terms have agreed that way.
  std::uint32_t walk_ = 0;
  TypeId undetermined_;
};

}  // namespace plasma::core
