#include <algorithm>

#include <boost/mp11/algorithm.hpp>

#include "codegen/interpreter/translator.h"

namespace plasma::interpreter {
namespace {

using pz::Kind;

bool is_wide(Kind kind) { return layout::cells_for(kind) == 2; }

template <class Use>
void with_sort(Kind kind, Use use) {
  if (kind == Kind::ref) return use(Reference());
  return is_wide(kind) ? use(Wide()) : use(Narrow());
}

// Calls `use` with the two counts as constants. They are at most `Most`, and not both 0.
template <std::size_t Most, class Use>
void with_counts(std::size_t wide, std::size_t narrow, Use use) {
  constexpr std::size_t base = Most + 1;
  boost::mp11::mp_with_index<base * base - 1>(wide * base + narrow - 1, [&](auto index) {
    use.template operator()<(index + 1) / base, (index + 1) % base>();
  });
}

// This puts the wide ones first.
void sort_by_cell(SmallVector<Field>& fields) {
  std::sort(fields.begin(), fields.end(), [](Field a, Field b) { return a.cell < b.cell; });
}

}  // namespace

void Translator::translate_construct(const pz::Instruction& instruction, pz::ConstructorId id) {
  const layout::Record& record = layout_.records[id];
  if (record.atom != runtime::null) {
    code_.emit(Set{{record.atom}, result_slot(instruction)});
    return;
  }
  SmallVector<Field> fields;
  for (const pz::RegId field : (*body_)[instruction.operands]) {
    fields.push_back({slot_of(field), record.fields[fields.size()]});
  }
  sort_by_cell(fields);
  const std::size_t wide = std::ranges::count_if(program_[id].fields, is_wide);
  const std::size_t narrow = fields.size() - wide;
  const Label code = label_of(program_[id].code);

  if (!fields.empty() && std::max(wide, narrow) <= most_constructed) {
    with_counts<most_constructed>(wide, narrow, [&]<std::size_t Wides, std::size_t Narrows>() {
      Construct<Wides, Narrows> whole{
          {0, record.prefix[0], record.cells, result_slot(instruction)}};
      for (std::size_t index = 0; index < fields.size(); ++index) {
        whole.fields[index] = fields[index].slot;
      }
      code_.emit(code, whole);
    });
    return;
  }

  // A longer object is filled a field at a time. It is young, so there is no barrier.
  const Slot object = scratch();
  code_.emit(code, Allocate{0, record.prefix[0], record.cells, object});
  for (std::uint32_t cell = runtime::large_counts_cell; cell < record.prefix.size(); ++cell) {
    fields.push_back({slot_with(record.prefix[cell]), cell});
  }
  for (std::size_t index = 0; index < fields.size(); ++index) {
    if (index < wide) {
      code_.emit(Store<Wide>{object, fields[index]});
    } else {
      code_.emit(Store<Narrow>{object, fields[index]});
    }
  }
  code_.emit(Moves<1>{{{{result_slot(instruction), object}}}});
  code_.emit(CheckHeap());
}

std::uint32_t Translator::translate_loads(Range<pz::Instruction> instructions) {
  const pz::Instruction& first = (*body_)[instructions[0]];
  if (!is<pz::Load>(first.operation)) return 0;
  const Slot object = slot_of(operand(first, 0));
  SmallVector<Field> wide;
  SmallVector<Field> narrow;
  for (const pz::Instruction& instruction : (*body_)[instructions]) {
    const auto* load = as<pz::Load>(instruction.operation);
    if (load == nullptr || operand(instruction, 0) != operand(first, 0)) break;
    SmallVector<Field>& fields = is_wide(kind_of(instruction.results[0])) ? wide : narrow;
    if (fields.size() == most_unpacked) break;
    fields.push_back(
        {result_slot(instruction), layout_.records[load->constructor].fields[load->field]});
    frame_.occupy(instruction.results[0]);
    // A later load could take the same slot, and yet be done first.
    if (liveness_.use_count(instruction.results[0]) == 0) break;
  }
  with_counts<most_unpacked>(
      wide.size(), narrow.size(), [&]<std::size_t Wides, std::size_t Narrows>() {
        Unpack<Wides, Narrows> all{object};
        std::ranges::copy(narrow, std::ranges::copy(wide, all.fields.begin()).out);
        code_.emit(all);
      });
  return wide.size() + narrow.size();
}

void Translator::translate_fill(const pz::Instruction& instruction, const pz::Fill& fill) {
  const Slot object = slot_of(operand(instruction, 0));
  const Field field{slot_of(operand(instruction, 1)),
                    layout_.records[fill.constructor].fields[fill.field]};
  with_sort(kind_of(operand(instruction, 1)),
            [&]<class Sort>(Sort) { code_.emit(Store<Sort>{object, field}); });
  frame_.release(instruction.operands);
  add_site();
}

void Translator::translate_load_element(const pz::Instruction& instruction) {
  const Slot array = slot_of(operand(instruction, 0));
  const Slot index = slot_of(operand(instruction, 1));
  with_sort(kind_of(instruction.results[0]), [&]<class Sort>(Sort) {
    code_.emit(LoadElement<typename Sort::Value>{result_slot(instruction), array, index});
  });
  add_site();
}

void Translator::translate_store_element(const pz::Instruction& instruction) {
  const Slot array = slot_of(operand(instruction, 0));
  const Slot index = slot_of(operand(instruction, 1));
  const Slot element = slot_of(operand(instruction, 2));
  with_sort(kind_of(operand(instruction, 2)),
            [&]<class Sort>(Sort) { code_.emit(StoreElement<Sort>{array, index, element}); });
  frame_.release(instruction.operands);
  add_site();
}

}  // namespace plasma::interpreter
