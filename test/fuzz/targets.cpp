// What libFuzzer runs: one target for each thing that we parse, chosen by `--target=NAME`. No input
// may crash, hang or leak, and each target checks what more it can. run.py supplies the seeds.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <sys/mman.h>
#include <unistd.h>

#include "ast/base/hash.h"
#include "ast/diagnostics/render.h"
#include "ast/format/format.h"
#include "codegen/pz/file.h"
#include "codegen/pz/text.h"
#include "codegen/pz/verify.h"
#include "core/text/parse.h"
#include "driver/commands/command_line.h"
#include "driver/coordinator/coordinator.h"
#include "driver/coordinator/object_file.h"
#include "driver/project/build_file.h"
#include "driver/system/descriptor.h"
#include "driver/system/failure.h"
#include "driver/tools/lsp/server.h"
#include "driver/tools/lsp/stream.h"

namespace plasma::fuzz {
namespace {

using namespace driver;

void check(bool holds, std::string_view claim, std::string_view evidence = {}) {
  if (holds) return;
  fmt::print(stderr, "It is not true that {}.\n{}\n", claim, evidence);
  std::abort();
}

// Shows the diagnostics too, since their spans come from the input.
bool is_accepted(const Diagnostics& diagnostics, const Source& source = {}) {
  render_text(diagnostics, source, true);
  render_json(diagnostics, source);
  return !diagnostics.has_errors();
}

// As far as the input gets, with every pass verified.
void source(const std::string& text) {
  const Source file{"/fuzz/main.p", text};
  Coordinator coordinator({.instruments = {.verifies = true}, .overlays = {{file.path, text}}});
  coordinator.run(std::array{Input{file.path}});
  if (text.find("entrypoint") != std::string::npos) coordinator.link();
  for (const Report& report : coordinator.reports()) is_accepted(report.diagnostics, report.source);

  const auto [formatted, faults] = ast::format(file);
  if (faults.has_errors()) return;
  const auto again = ast::format({file.path, formatted});
  check(!again.diagnostics.has_errors(), "formatted source parses", formatted);
}

void core_text(const std::string& text) {
  const Source file{"input.core", text};
  const auto [module, faults] = core::parse(file);
  if (!is_accepted(faults, file) || !is_accepted(core::verify(module))) return;
  for (const core::Stage stage :
       {core::Stage::typed, core::Stage::matched, core::Stage::linked, core::Stage::specialised}) {
    core::verify(module, stage);
  }
  const Source printed{"printed.core", core::print(module).text};
  const Diagnostics again = core::parse(printed).diagnostics;
  check(again.empty(), "printed core parses", render_text(again, printed, false));
}

void check_round_trips(const pz::Program& program) {
  const Source text{"printed.pzs", pz::print(program)};
  const Diagnostics parsed = pz::parse(text.text).diagnostics;
  check(parsed.empty(), "printed PZ parses", render_text(parsed, text, false));
  const auto [read, faults] = pz::read_file(pz::write_file(program));
  check(faults.empty() && pz::print(read) == text.text, "written PZ reads back", text.text);
}

void pz_text(const std::string& text) {
  const auto [program, faults] = pz::parse(text);
  if (is_accepted(faults, {"input.pzs", text}) && is_accepted(pz::verify(program))) {
    check_round_trips(program);
  }
}

// A checksum would stop every mutation, so these two also try the file with that mended.

void pz_file(const std::string& bytes) {
  const std::size_t start = bytes.starts_with("#!") ? bytes.find('\n') + 1 : 0;
  const std::size_t body = start + sizeof "PlasmaPZ" + sizeof(std::uint64_t);
  std::string mended = bytes;
  if (bytes.size() >= body) {
    const std::uint64_t checksum = hash_bytes(bytes.substr(body));
    std::memcpy(&mended[body - sizeof checksum], &checksum, sizeof checksum);
  }
  check(mended == bytes || !is_accepted(pz::read_file(bytes).diagnostics), "damage is noticed");
  if (const auto [program, faults] = pz::read_file(mended); is_accepted(faults)) {
    pz::print(program);
  }
}

void object_file(const std::string& bytes) {
  constexpr std::size_t magic = 4;
  constexpr std::size_t body = magic + 16;
  std::string mended = bytes;
  if (bytes.size() >= body) {
    mended.replace(magic, body - magic, fmt::format("{:016x}", hash_bytes(bytes.substr(body))));
  }
  Diagnostics faults;
  check(mended == bytes || (!read_object(bytes, faults) && !faults.empty()), "damage is noticed");
  read_bundle(mended, faults);
  if (const std::optional<Object> object = read_object(mended, faults)) {
    precore::decode_interface(object->interface);
    decode_core(object->core);
  }
  is_accepted(faults);
}

void build_file(const std::string& text) {
  const Source file{"BUILD.plz", text};
  auto [programs, faults] = read_build_file(file);
  for (const Program* program : choose_programs(programs, {}, faults)) {
    find_modules(*program, "/fuzz", {}, faults);
  }
  choose_programs(programs, {"absent"}, faults);
  is_accepted(faults, file);
}

void read_frames(const std::string& bytes) try {
  const Descriptor file(memfd_create("frames", 0));
  check(pwrite(file.number(), bytes.data(), bytes.size(), 0) == std::ssize(bytes), "it is saved");
  for (lsp::MessageReader reader(file.number()); reader.next();) continue;
} catch (const Failure& bad_header) {
  is_accepted(bad_header.diagnostics);
}

// Each line is a message.
void lsp_session(const std::string& text) {
  // The server would read that folder, and so the result would depend on the machine.
  if (text.find("file:") != std::string::npos) return;
  read_frames(text);
  lsp::Server server({.jobs = 1}, [](const std::string& content) {
    check(boost::json::parse(content).is_object(), "the server sends objects", content);
  });
  for (const std::string& message : split(text, '\n')) server.receive(message);
  server.publish_diagnostics();
}

using Target = std::pair<std::string_view, void (*)(const std::string&)>;
constexpr std::array<Target, 7> targets{{{"--target=source", source},
                                         {"--target=core", core_text},
                                         {"--target=pzs", pz_text},
                                         {"--target=pz", pz_file},
                                         {"--target=pzo", object_file},
                                         {"--target=build", build_file},
                                         {"--target=lsp", lsp_session}}};

const Target* chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
  chosen = std::ranges::find(targets, *count > 1 ? (*words)[1] : "", &Target::first);
  check(chosen != targets.end(), "the first argument is --target=NAME");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) try {
  chosen->second({bytes, size});
  return 0;
} catch (const Failure& failure) {
  check(false, "the compiler keeps going", render_text(failure.diagnostics, {}, false));
  return 0;
}
// NOLINTEND(readability-identifier-naming)

}  // namespace plasma::fuzz
