#include "codegen/layout/layout.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <iterator>

namespace plasma::layout {
namespace {

using pz::Kind;
using runtime::Extent;

static_assert(std::endian::native == std::endian::little, "the image is made in the host's order");

Record record_of(const pz::Constructor& constructor, std::uint32_t tag) {
  const std::vector<Kind>& kinds = constructor.fields;
  const auto references = static_cast<std::uint32_t>(std::ranges::count(kinds, Kind::ref));
  std::uint32_t contents = 0;
  for (const Kind kind : kinds) contents += cells_for(kind);

  Record record;
  std::uint32_t next = constructor.code ? runtime::code_cell + 1 : 1;
  if (next + contents <= runtime::longest_small_record) {
    record.cells = next + contents;
    record.prefix = {runtime::record_header(tag, references, record.cells)};
  } else {
    next = runtime::large_fields_cell;
    record.cells = next + contents;
    record.prefix = {runtime::header_of(Extent::large_record, tag), 0, record.cells, references};
  }
  if (record.cells == 1) record.atom = runtime::first_atom + tag;

  record.fields.resize(kinds.size());
  const auto place_all = [&](auto is_wanted) {
    for (std::size_t index = 0; index < kinds.size(); ++index) {
      if (!is_wanted(kinds[index])) continue;
      record.fields[index] = next;
      next += cells_for(kinds[index]);
    }
  };
  place_all([](Kind kind) { return cells_for(kind) == 2; });
  place_all([](Kind kind) { return kind == Kind::small; });
  place_all([](Kind kind) { return kind == Kind::ref; });
  return record;
}

// Makes the image: the empty array, the atoms, and then the program's own static objects.
class ImageWriter {
 public:
  ImageWriter(const pz::Program& program, Layout& layout) : program_(program), layout_(layout) {}

  void write() {
    layout_.image = {array_header(Kind::ref), 0};
    for (const pz::ConstructorId id : program_.ids<pz::Constructor>()) {
      while (end() <= layout_.records[id].atom) {
        layout_.image.push_back(runtime::record_header(end() - runtime::first_atom, 0, 1));
      }
    }
    layout_.statics.reset(program_.count<pz::Static>());
    for (const pz::StaticId id : program_.ids<pz::Static>()) {
      layout_.statics[id] = match(
          program_[id].form, [&](const pz::StaticString& string) { return add(string); },
          [&](const pz::StaticObject& object) { return add(object); },
          [&](const pz::StaticArray& array) { return add(array); });
    }
  }

 private:
  Ref end() const { return runtime::first_ref + static_cast<Ref>(layout_.image.size()); }
  Cell* at(Ref cell) { return layout_.image.data() + (cell - runtime::first_ref); }

  Ref begin_object(const std::vector<Cell>& prefix, std::size_t cells) {
    const Ref object = end();
    layout_.image.resize(layout_.image.size() + cells);
    std::ranges::copy(prefix, at(object));
    return object;
  }

  void put(Ref cell, Kind kind, const pz::Literal& literal) {
    const std::uint64_t bits = layout_.bits_of(literal);
    std::memcpy(at(cell), &bits, cells_for(kind) * sizeof(Cell));
  }

  Ref add(const pz::StaticString& string) {
    const std::string_view text = string.text.text();
    const Ref object = begin_object({runtime::string_header, static_cast<Cell>(text.size())},
                                    runtime::string_cells(text.size()));
    std::ranges::copy(text, reinterpret_cast<char*>(at(object + runtime::contents_cell)));
    return object;
  }

  Ref add(const pz::StaticObject& value) {
    const Record& record = layout_.records[value.constructor];
    if (record.atom != runtime::null) return record.atom;
    const pz::Constructor& constructor = program_[value.constructor];
    const Ref object = begin_object(record.prefix, record.cells);
    if (constructor.code) {
      layout_.code_cells.push_back(
          {object - runtime::first_ref + runtime::code_cell, constructor.code});
    }
    for (std::size_t index = 0; index < value.fields.size(); ++index) {
      put(object + record.fields[index], constructor.fields[index], value.fields[index]);
    }
    return object;
  }

  Ref add(const pz::StaticArray& array) {
    const auto length = static_cast<Cell>(array.elements.size());
    const std::uint32_t stride = cells_for(array.kind);
    const Ref object =
        begin_object({array_header(array.kind), length}, runtime::contents_cell + length * stride);
    for (std::uint32_t index = 0; index < length; ++index) {
      put(object + runtime::contents_cell + index * stride, array.kind, array.elements[index]);
    }
    return object;
  }

  const pz::Program& program_;
  Layout& layout_;
};

}  // namespace

Cell array_header(Kind element) {
  if (element == Kind::ref) return runtime::header_of(Extent::ref_array);
  return runtime::header_of(element == Kind::small ? Extent::small_array : Extent::wide_array);
}

std::uint64_t Layout::bits_of(const pz::Literal& literal) const {
  return match(
      literal, [](std::int64_t number) { return static_cast<std::uint64_t>(number); },
      [](double number) { return std::bit_cast<std::uint64_t>(number); },
      [](pz::Null) -> std::uint64_t { return runtime::null; },
      [&](pz::StaticId id) -> std::uint64_t { return statics[id]; });
}

Layout lay_out(const pz::Program& program) {
  Layout layout;
  layout.records.reset(program.count<pz::Constructor>());
  for (const pz::ConstructorId id : program.ids<pz::Constructor>()) {
    layout.records[id] = record_of(program[id], program.tag_of(id));
  }
  layout.globals.reset(program.count<pz::Global>());
  for (const pz::GlobalId id : program.ids<pz::Global>()) {
    const bool is_reference = program[id].kind == Kind::ref;
    layout.globals[id] = is_reference ? layout.reference_globals++ : layout.plain_globals++;
  }
  ImageWriter(program, layout).write();
  return layout;
}

std::string print(const pz::Program& program, const Layout& layout) {
  std::string text;
  const auto out = std::back_inserter(text);
  for (const pz::ConstructorId id : program.ids<pz::Constructor>()) {
    const pz::Constructor& constructor = program[id];
    const Record& record = layout.records[id];
    fmt::format_to(out, "{}: tag {}, ", constructor.name, program.tag_of(id));
    text += record.atom != runtime::null ? "atom" : fmt::format("{} cells", record.cells);
    if (constructor.code) fmt::format_to(out, ", code at {}", runtime::code_cell);
    for (std::size_t index = 0; index < record.fields.size(); ++index) {
      fmt::format_to(out, ", {} at {}", name_of(constructor.fields[index]), record.fields[index]);
    }
    text += '\n';
  }
  fmt::format_to(out, "statics: {} cells\nglobals: {} ref, {} plain\n", layout.image.size(),
                 layout.reference_globals, layout.plain_globals);
  return text;
}

}  // namespace plasma::layout
