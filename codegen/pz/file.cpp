// The numbers of variants' cases, of kinds and of C types are part of the format, and so are the
// members of the small structs that are written whole. test/lit/pz/file.test holds them still.
#include "codegen/pz/file.h"

#include "ast/base/archive.h"
#include "ast/base/hash.h"
#include "codegen/pz/messages.h"
#include "codegen/pz/verify.h"

namespace plasma::pz {
namespace {

using namespace std::literals;

constexpr std::string_view first_line = "#!/usr/bin/env plzrun\n";
constexpr std::string_view magic = "\0PlasmaPZ"sv;
constexpr std::size_t run_length = 256;  // In procedures. The format allows any.

// How a place differs from the one before it.
enum class PlaceChange : std::uint8_t { none, line, all };

template <class Number>
std::string little_endian(Number number) {
  std::string bytes;
  for (std::size_t index = 0; index < sizeof number; ++index, number >>= 8) {
    bytes += static_cast<char>(number);
  }
  return bytes;
}

class Writer {
 public:
  std::string declarations(const Program& program) && {
    write(program.count<DataType>());
    for (const DataType& type : program.all<DataType>()) {
      write(type.name, type.constructors.size());
      for (const Constructor& each : program[type.constructors]) {
        write(each.name, each.fields, each.code);
      }
    }
    write(program.all<Static>(), program.all<Global>(), program.all<Foreign>(), program.entry);
    return std::move(out_).finish();
  }

  std::string run(std::span<const Procedure> procedures) && {
    write_primitives(procedures);
    write(procedures.size());
    for (const Procedure& procedure : procedures) write_procedure(procedure);
    return std::move(out_).finish();
  }

 private:
  template <class... Values>
  void write(const Values&... values) {
    (out_.write(values), ...);
  }

  // A run numbers the primitives that it uses in its own way.
  void write_primitives(std::span<const Procedure> procedures) {
    std::vector<Name> names;
    for (const Procedure& procedure : procedures) {
      for (const Instruction& instruction : procedure.body.all<Instruction>()) {
        const auto* compute = as<Compute>(instruction.operation);
        if (compute == nullptr || number_of(*compute)) continue;
        number_of(*compute) = Compute{static_cast<PrimitiveId>(names.size())};
        names.emplace_back(info(compute->primitive).name);
      }
    }
    write(names);
  }
  std::optional<Compute>& number_of(Compute compute) {
    return primitives_[static_cast<int>(compute.primitive)];
  }

  void write_procedure(const Procedure& procedure) {
    body_ = &procedure.body;
    numbers_.reset(body_->count<Register>());
    defined_ = 0;
    write(procedure.name, procedure.results);
    write_place(procedure.place);
    write(body_->count<Block>());
    for (const Block& block : body_->all<Block>()) {
      write_definitions(block.params);
      write(block.instructions.size());
      for (const Instruction& instruction : (*body_)[block.instructions]) {
        const auto* compute = as<Compute>(instruction.operation);
        write(compute != nullptr ? *number_of(*compute) : instruction.operation);
        write_operands(instruction.operands);
        write_definitions(instruction.results);
        write_place(instruction.place);
      }
      write_transfer(block.tail.transfer);
      write_operands(block.tail.operands);
      write_place(block.tail.place);
    }
  }

  void write_transfer(const Transfer& transfer) {
    const auto* test = as<Switch>(transfer);
    if (test == nullptr) return write(transfer);
    write(Transfer(Switch{{0, test->cases.size()}, test->otherwise, test->type}));
    for (const Case& item : (*body_)[test->cases]) write(item);
  }

  void write_definitions(Range<Register> registers) {
    write(registers.size());
    for (const RegId id : registers) {
      numbers_[id] = defined_++;
      write((*body_)[id].kind);
    }
  }

  // Each counts back from the latest register.
  void write_operands(Operands operands) {
    write(operands.size());
    for (const RegId id : (*body_)[operands]) write(defined_ - numbers_[id]);
  }

  void write_place(const Place& place) {
    if (place == place_) {
      write(PlaceChange::none);
    } else if (place.file == place_.file && place.function == place_.function) {
      write(PlaceChange::line, place.line);
    } else {
      write(PlaceChange::all, place);
    }
    place_ = place;
  }

  Encoder out_;
  std::array<std::optional<Compute>, core::primitives.size()> primitives_;
  const Body* body_ = nullptr;
  IdMap<Register, std::uint32_t> numbers_;
  std::uint32_t defined_ = 0;
  Place place_;
};

template <class... Args>
Outcome<Program> refuse(const Message<Args...>& message, const Args&... args) {
  Outcome<Program> outcome;
  outcome.diagnostics.report({}, message, args...);
  return outcome;
}

struct Section {
  Program part;
  bool is_sound = false;
  std::optional<Name> unknown_primitive;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : in_(bytes), most_items_(bytes.size()) {}

  Section declarations() && {
    read_declarations();
    return {std::move(program_), is_sound_ && in_.succeeded(), {}};
  }

  Section run() && {
    std::optional<Name> unknown;
    repeat([&] {
      const auto name = read<Name>();
      const std::optional<PrimitiveId> primitive = core::find_primitive(name.text());
      if (!primitive) unknown = name;
      primitives_.push_back(primitive.value_or(PrimitiveId{}));
    });
    repeat([&] { read_procedure(); });
    return {std::move(program_), is_sound_ && in_.succeeded(), unknown};
  }

 private:
  template <class T>
  T read() {
    T value{};
    in_.read(value);
    return value;
  }

  // Each item takes a byte at least, which bounds the work that a false count can cause.
  template <class Item>
  void repeat(std::size_t count, Item item) {
    is_sound_ &= count <= most_items_;
    if (is_sound_) most_items_ -= count;
    for (; is_sound_ && count > 0; --count) item();
  }
  template <class Item>
  void repeat(Item item) {
    repeat(read<std::size_t>(), item);
  }

  Kind check(Kind kind) {
    is_sound_ &= kind <= Kind::ref;
    return kind;
  }
  void check(CType type) { is_sound_ &= type <= CType::flag; }

  std::vector<Kind> read_kinds() {
    std::vector<Kind> kinds;
    repeat([&] { kinds.push_back(check(read<Kind>())); });
    return kinds;
  }

  void read_declarations() {
    repeat([&] {
      const DataId id = program_.add(DataType{read<Name>(), {}});
      const std::uint32_t first = program_.count<Constructor>();
      repeat([&] { program_.add(Constructor{read<Name>(), id, read_kinds(), read<ProcId>()}); });
      program_[id].constructors = program_.since<Constructor>(first);
    });
    repeat([&] {
      const StaticId id = program_.add(read<Static>());
      if (const auto* array = as<StaticArray>(program_[id].form)) check(array->kind);
    });
    repeat([&] { check(program_[program_.add(read<Global>())].kind); });
    repeat([&] {
      const Foreign& foreign = program_[program_.add(read<Foreign>())];
      for (const CType type : foreign.params) check(type);
      if (foreign.result) check(*foreign.result);
    });
    program_.entry = read<ProcId>();
  }

  void read_procedure() {
    Procedure procedure{read<Name>(), read_kinds(), read_place(), {}};
    body_.clear();
    repeat([&] {
      const Range<Register> params = read_definitions();
      const std::uint32_t first = body_.count<Instruction>();
      repeat([&] {
        const Operation operation = read_operation();
        const Operands operands = read_operands();
        body_.add(Instruction{read_definitions(), operands, operation, read_place()});
      });
      const Transfer transfer = read_transfer();
      body_.add(Block{
          params, body_.since<Instruction>(first), {read_operands(), transfer, read_place()}});
    });
    procedure.body = body_;
    program_.add(std::move(procedure));
  }

  Operation read_operation() {
    auto operation = read<Operation>();
    if (auto* compute = as<Compute>(operation)) {
      const auto number = static_cast<std::size_t>(compute->primitive);
      is_sound_ &= number < primitives_.size();
      if (is_sound_) compute->primitive = primitives_[number];
    }
    return operation;
  }

  Transfer read_transfer() {
    auto transfer = read<Transfer>();
    if (auto* test = as<Switch>(transfer)) {
      test->cases.first = body_.count<Case>();
      repeat(test->cases.size(), [&] { body_.add(read<Case>()); });
    }
    return transfer;
  }

  Range<Register> read_definitions() {
    const std::uint32_t first = body_.count<Register>();
    repeat([&] { body_.add(Register{check(read<Kind>())}); });
    return body_.since<Register>(first);
  }

  Operands read_operands() {
    const std::uint32_t first = body_.count<RegId>();
    repeat([&] { body_.add(RegId{body_.count<Register>() - read<std::uint32_t>()}); });
    return body_.since<RegId>(first);
  }

  Place read_place() {
    const auto change = read<PlaceChange>();
    is_sound_ &= change <= PlaceChange::all;
    if (change == PlaceChange::line) in_.read(place_.line);
    if (change == PlaceChange::all) in_.read(place_);
    return place_;
  }

  Decoder in_;
  std::size_t most_items_;
  bool is_sound_ = true;
  std::vector<PrimitiveId> primitives_;
  Program program_;
  Body body_;
  Place place_;
};

// Upstream's files start with a number whose bytes are 0, a letter, `Z` and `P`.
bool is_upstream_bytecode(std::string_view bytes) {
  return bytes.size() >= 4 && bytes[0] == '\0' && bytes.substr(2, 2) == "ZP";
}

Outcome<Program> read_sections(std::string_view bytes, const ParallelFor& parallel) {
  const auto encoded = decode<std::vector<std::string>>(bytes);
  if (!encoded || encoded->empty()) return refuse(damaged_program);
  std::vector<Section> sections(encoded->size());
  parallel(sections.size(), [&](std::size_t index) {
    const std::string& section = (*encoded)[index];
    sections[index] = index == 0 ? Reader(section).declarations() : Reader(section).run();
  });

  Program program = std::exchange(sections[0].part, {});
  for (auto& [part, is_sound, unknown] : sections) {
    if (!is_sound) return refuse(damaged_program);
    if (unknown) return refuse(later_program, fmt::format("the primitive `{}`", *unknown));
    for (Procedure& procedure : part.all<Procedure>()) program.add(std::move(procedure));
  }
  Diagnostics faults = verify(program, parallel);
  return {faults.empty() ? std::move(program) : Program(), std::move(faults)};
}

}  // namespace

std::string write_file(const Program& program, const ParallelFor& parallel) {
  const std::span<const Procedure> procedures = program.all<Procedure>();
  std::vector<std::string> sections(1 + (procedures.size() + run_length - 1) / run_length);
  parallel(sections.size(), [&](std::size_t index) {
    if (index == 0) {
      sections[0] = Writer().declarations(program);
    } else {
      const std::span<const Procedure> rest = procedures.subspan((index - 1) * run_length);
      sections[index] = Writer().run(rest.first(std::min(rest.size(), run_length)));
    }
  });

  // The file may be large, so it is put together in place.
  std::string file = fmt::format("{}{}", first_line, magic);
  const std::size_t checksum = file.size();
  file += little_endian(std::uint64_t{0}) + little_endian(file_version) + encode(sections.size());
  std::size_t size = file.size();
  for (const std::string& section : sections)
    size += encode(section.size()).size() + section.size();
  file.reserve(size);
  for (const std::string& section : sections) file.append(encode(section.size())).append(section);
  const std::string_view checked = std::string_view(file).substr(checksum + sizeof(std::uint64_t));
  file.replace(checksum, sizeof(std::uint64_t), little_endian(hash_bytes(checked)));
  return file;
}

Outcome<Program> read_file(std::string_view bytes, const ParallelFor& parallel) {
  const auto take = [&](std::size_t size) {
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(taken.size());
    return taken;
  };
  if (is_upstream_bytecode(bytes)) return refuse(upstream_bytecode);
  // The user may change the `#!` line, or remove it.
  if (bytes.starts_with("#!")) take(bytes.find('\n') + 1);
  if (take(magic.size()) != magic) return refuse(not_a_program);
  const std::string_view checksum = take(sizeof(std::uint64_t));
  if (checksum != little_endian(hash_bytes(bytes))) return refuse(damaged_program);
  if (take(sizeof file_version) != little_endian(file_version)) {
    return refuse(later_program, fmt::format("a format after version {}", file_version));
  }
  return read_sections(bytes, parallel);
}

}  // namespace plasma::pz
