#include <catch2/catch.hpp>

#include "core/check/types/unifier.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {
namespace {

struct Types {
  TypeId named(Name name, std::initializer_list<TypeId> arguments = {}) {
    return table.add(NamedType{name, table.list(arguments)});
  }
  TypeId pair(TypeId item) { return named(builtin::tuple_type(2), {item, item}); }
  TermId with(TypeId type, TermId argument) {
    return terms.instantiate(type, terms.list(std::array{argument}));
  }
  std::string show(TermId term) { return show_type(table, terms.so_far(term), {}); }

  TypeTable table;
  Unifier terms{table};
  TypeId integer = named(builtin::int_type);
  TypeId variable = table.add(TypeVariable{0, Name("t")});
  TypeId list = named(builtin::list_type, {variable});
};

TEST_CASE_METHOD(Types, "Equal types have equal ids") {
  CHECK(table.substitute(list, table.list(std::array{integer})) ==
        named(builtin::list_type, {integer}));
  const plasma::Effect use{builtin::io, Access::uses};
  const plasma::Effect observe{builtin::io, Access::observes};
  CHECK(table.effects(std::array{observe, use}) == table.effects(std::array{use}));
}

TEST_CASE_METHOD(Types, "Unifying fills in what is free") {
  const TermId item = terms.fresh();
  const TermId items = with(list, item);
  CHECK(show(items) == "List(_)");
  CHECK(terms.fit(items, named(builtin::list_type, {integer})) == Fit::maybe);
  CHECK(terms.fit(items, list) == Fit::surely);
  CHECK(terms.fit(items, integer) == Fit::no);
  CHECK(terms.unify(items, with(list, terms.written(integer))) == Verdict::agreed);
  CHECK(show(item) == "Int");
  CHECK(terms.unify(item, terms.written(variable)) == Verdict::different);
  CHECK(terms.unify(items, terms.wrong()) == Verdict::agreed);
}

TEST_CASE_METHOD(Types, "A term cannot hold itself") {
  const TermId item = terms.fresh();
  CHECK(terms.unify(item, with(list, with(list, item))) == Verdict::circular);
}

TEST_CASE_METHOD(Types, "A character is a String unless it must be a CodePoint") {
  const TermId character = terms.fresh(Head::character);
  CHECK(show(character) == "String");
  CHECK(terms.unify(character, terms.written(integer)) == Verdict::different);
  CHECK(terms.unify(character, terms.written(named(builtin::code_point_type))) == Verdict::agreed);
  CHECK(show(character) == "CodePoint");
}

TEST_CASE_METHOD(Types, "A type that doubles at each step costs only its steps") {
  const TermId leaf = terms.fresh();
  TermId inferred = leaf;
  TypeId generic = variable;
  for (int step = 0; step < 200; ++step) {
    inferred = with(pair(variable), inferred);
    generic = pair(generic);
  }
  CHECK(terms.unify(inferred, with(generic, terms.written(integer))) == Verdict::agreed);
  CHECK(show(leaf) == "Int");
  CHECK(terms.so_far(inferred) == table.substitute(generic, table.list(std::array{integer})));
}

}  // namespace
}  // namespace plasma::core
