// Properties of the machine's algorithms, on seeded random inputs.
#include <numeric>
#include <random>
#include <set>

#include <catch2/catch.hpp>

#include "ast/base/hash.h"
#include "codegen/interpreter/instructions.h"
#include "codegen/interpreter/moves.h"
#include "codegen/layout/liveness.h"
#include "codegen/pz/file.h"
#include "codegen/pz/text.h"
#include "codegen/pz/verify.h"

namespace plasma::machine_test {
namespace {

using interpreter::Bits;
using interpreter::Slot;
using interpreter::Word;

// A chain of blocks, each of which may skip ahead or loop back, and uses registers at random.
pz::Program random_program(std::mt19937_64& random) {
  constexpr unsigned blocks = 12;
  for (;;) {
    std::string text = "entry m\nproc m() -> (word) {\nstart: v0 : word = clock_wall() jump b1()\n";
    for (unsigned block = 1; block < blocks; ++block) {
      const auto earlier = [&] { return random() % 3 == 0 ? random() % block : 0; };
      text += fmt::format("b{0}: v{0} : word = int_add(v{1}, v{2})\n", block, earlier(), earlier());
      text += fmt::format("switch(v{0}) {{ 0 -> side{0}, _ -> b{1} }}\nside{0}: jump b{2}()\n",
                          block, block + 1, 1 + random() % blocks);
    }
    text += fmt::format("b{}: return(v0) }}", blocks);
    const auto [program, diagnostics] = pz::parse(text);
    REQUIRE(diagnostics.empty());
    if (pz::verify(program).empty()) return program;
  }
}

// The textbook's way: iterate the equations until nothing changes.
std::vector<std::set<pz::RegId>> live_by_iteration(const pz::Body& body) {
  std::vector<std::set<pz::RegId>> live(body.count<pz::Block>());
  for (auto before = decltype(live)(); before != live;) {
    before = live;
    for (const pz::BlockId id : body.ids<pz::Block>()) {
      const pz::Block& block = body[id];
      std::set<pz::RegId>& set = live[id.index];
      for_each_successor(body, block.tail, [&](pz::BlockId target) {
        set.insert(before[target.index].begin(), before[target.index].end());
      });
      for (const pz::RegId used : body[block.tail.operands]) set.insert(used);
      for (const pz::Instruction& instruction : body[block.instructions]) {
        for (const pz::RegId used : body[instruction.operands]) set.insert(used);
        set.erase(instruction.results[0]);
      }
    }
  }
  return live;
}

// Gives altered bytes a right checksum, so that the reader goes on to them.
std::string resealed(std::string file) {
  const std::size_t checksum = file.find("PlasmaPZ") + 8;
  const std::uint64_t hash = hash_bytes(std::string_view(file).substr(checksum + sizeof hash));
  std::memcpy(&file[checksum], &hash, sizeof hash);
  return file;
}

std::string code_of_refusal(const std::string& file) {
  const Diagnostics diagnostics = pz::read_file(file).diagnostics;
  return diagnostics.empty() ? "" : diagnostics.begin()->code;
}

}  // namespace

TEST_CASE("liveness agrees with the dataflow equations") {
  std::mt19937_64 random(1);
  layout::Liveness liveness;
  for (int round = 0; round < 40; ++round) {
    const pz::Program program = random_program(random);
    const pz::Body& body = program[program.entry].body;
    liveness.compute(body);
    const auto expected = live_by_iteration(body);
    for (const pz::BlockId id : body.ids<pz::Block>()) {
      REQUIRE(std::ranges::equal(liveness.into(id), expected[id.index]));
    }
  }
}

TEST_CASE("moves in sequence do what they would do all at once") {
  std::mt19937_64 random(2);
  constexpr std::uint32_t slots = 8;
  for (int round = 0; round < 2000; ++round) {
    std::vector<std::uint32_t> frame(slots + 1);
    std::iota(frame.begin(), frame.end(), 0);
    std::vector<std::uint32_t> expected(frame.begin(), frame.end() - 1);
    std::vector<interpreter::Move> moves;
    for (std::uint32_t to = 0; to < slots; ++to) {
      expected[to] = random() % slots;
      if (expected[to] != to) moves.push_back({{to}, {expected[to]}});
    }
    for (const auto [to, from] : in_sequence(moves, Slot{slots}))
      frame[to.index] = frame[from.index];
    frame.pop_back();
    REQUIRE(frame == expected);
  }
}

TEST_CASE("division by a constant is exact") {
  std::mt19937_64 random(3);
  const auto of_any_size = [&] { return static_cast<Word>(random() >> (1 + random() % 63)); };
  std::vector<Word> divisors{2, 3, 7, 10, Word{1} << 32, Word{1} << 62, INT64_MAX};
  while (divisors.size() < 500) divisors.push_back(std::max<Word>(2, of_any_size()));
  for (const Word divisor : divisors) {
    const Word multiple = INT64_MAX / divisor * divisor;
    for (const Word number : {Word{0}, Word{-1}, INT64_MIN, INT64_MAX, multiple, multiple - 1,
                              -multiple, 1 - multiple, of_any_size(), -of_any_size()}) {
      std::array<Bits, 3> frame{static_cast<Bits>(number)};
      interpreter::Machine machine{.frame = frame.data()};
      interpreter::Divide<false>::by(divisor, {1}, {0}).run(machine);
      interpreter::Divide<true>::by(divisor, {2}, {0}).run(machine);
      REQUIRE(static_cast<Word>(frame[1]) == number / divisor);
      REQUIRE(static_cast<Word>(frame[2]) == number % divisor);
    }
  }
}

TEST_CASE("a .pz file") {
  std::mt19937_64 random(4);
  const pz::Program program = random_program(random);
  const std::string file = pz::write_file(program);
  const std::size_t version = file.find("PlasmaPZ") + 16;

  SECTION("reads back") { REQUIRE(pz::print(pz::read_file(file).value) == pz::print(program)); }
  SECTION("is refused if it is cut short anywhere") {
    for (std::size_t size = 0; size < file.size(); ++size) {
      REQUIRE_FALSE(code_of_refusal(file.substr(0, size)).empty());
      if (size > version + 4) REQUIRE(code_of_refusal(resealed(file.substr(0, size))) == "E0805");
    }
  }
  SECTION("that is altered and resealed is refused, or is valid") {
    for (int round = 0; round < 3000; ++round) {
      std::string altered = file;
      altered[version + random() % (file.size() - version)] = static_cast<char>(random());
      const auto [read, diagnostics] = pz::read_file(resealed(altered));
      if (diagnostics.empty()) REQUIRE(pz::read_file(pz::write_file(read)).diagnostics.empty());
    }
  }
  SECTION("from a later release says so") {
    std::string later = file;
    SECTION("by its version") { ++later[version]; }
    SECTION("by a primitive") { later[later.find("int_add")] = 'x'; }
    REQUIRE(code_of_refusal(resealed(later)) == "E0806");
  }
}

}  // namespace plasma::machine_test
