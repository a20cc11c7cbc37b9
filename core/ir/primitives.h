// What the optimiser and both engines know about registers and primitives.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace plasma::core {

// What a register, or a field, holds.
enum class Kind : std::uint8_t {
  word,   // 64 bits: an Int.
  small,  // 32 bits, unsigned: a Bool (0 or 1), a CodePoint or a tag.
  real,   // A Float. It is written `float`.
  ref,    // An object that the collector knows, or null.
};

inline constexpr std::array<std::string_view, 4> kind_names{"word", "small", "float", "ref"};

constexpr std::string_view name_of(Kind kind) { return kind_names[static_cast<int>(kind)]; }

enum class PrimitiveId : std::uint8_t {
#define PRIMITIVE(name, ...) name,
#include "core/ir/primitives.def"
};

// Each allows the optimiser less than the one before.
enum class Effect : std::uint8_t {
  pure,     // May be dropped, merged with its twin, or moved anywhere.
  guarded,  // The same, but never moved above a branch: it trusts its operands, as a `Field` does.
  fails,    // May end the program. May be merged with an earlier twin, but not dropped or moved.
  reads,    // The same, but its result depends on every `writes` before it.
  writes,   // Stays as it is.
  stops,    // Never returns.
};

// How the engines carry it out.
enum class Form : std::uint8_t {
  open,        // In line, in a few instructions.
  call,        // By calling `plasma_NAME` in the runtime.
  allocating,  // The same, and the collector may run.
};

struct PrimitiveInfo {
  std::string_view name;
  std::string_view signature;
  Effect effect;
  Form form;

  // One letter each. There is at most one result.
  constexpr std::string_view params() const { return signature.substr(0, signature.find(':')); }
  constexpr std::string_view results() const { return signature.substr(signature.find(':') + 1); }
};

inline constexpr std::array primitives{
#define PRIMITIVE(name, signature, effect, form) \
  PrimitiveInfo{#name, signature, Effect::effect, Form::form},
#include "core/ir/primitives.def"
};

constexpr const PrimitiveInfo& info(PrimitiveId id) { return primitives[static_cast<int>(id)]; }

constexpr std::optional<PrimitiveId> find_primitive(std::string_view name) {
  for (std::size_t index = 0; index < primitives.size(); ++index) {
    if (primitives[index].name == name) return static_cast<PrimitiveId>(index);
  }
  return std::nullopt;
}

// Nothing for `e`, which stands for any kind.
constexpr std::optional<Kind> kind_of_letter(char letter) {
  const std::size_t index = std::string_view("wsfr").find(letter);
  if (index == std::string_view::npos) return std::nullopt;
  return static_cast<Kind>(index);
}

}  // namespace plasma::core
