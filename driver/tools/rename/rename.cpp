#include "driver/tools/rename/rename.h"

#include <algorithm>

#include "ast/source/unicode.h"
#include "driver/tools/common/sources.h"
#include "driver/tools/messages.h"

namespace plasma::tools {
namespace {

using semantic::Entity;
using semantic::EntityKind;
using semantic::Mention;
using semantic::Module;

// What a mention means, in terms that outlast a change of names.
struct Meaning {
  Name module;
  EntityKind kind;
  bool is_local;
  std::uint32_t number;

  explicit Meaning(const Entity& entity)
      : module(entity.module->name()),
        kind(entity.kind),
        is_local(entity.is_local),
        number(entity.number) {}
  bool operator==(const Meaning&) const = default;
};

// A module as it was before the change.
struct Witness {
  std::string real_path;
  std::vector<Meaning> meanings;
  std::vector<std::string> error_codes;
};

Witness witness(const Module& module) {
  Witness seen{module.real_path()};
  for (const Mention& mention : module.mentions()) seen.meanings.emplace_back(mention.entity);
  for (const Diagnostic& fault : module.diagnostics()) {
    if (fault.severity == Severity::error) seen.error_codes.push_back(fault.code);
  }
  return seen;
}

// Empty if the module means the same.
std::string difference(const Witness& before, const Module& module) {
  auto known = before.error_codes.begin();
  for (const Diagnostic& fault : module.diagnostics()) {
    if (fault.severity != Severity::error) continue;
    if (known != before.error_codes.end() && *known == fault.code) {
      ++known;
      continue;
    }
    const std::string place =
        fault.span.is_somewhere() ? show_place(module, fault.span.begin) : module.source().path;
    return fmt::format("that would give an error at {}: {}", place, fault.message);
  }
  const auto mentions = module.mentions();
  const auto [then, now] =
      std::ranges::mismatch(before.meanings, mentions, {}, {},
                            [](const Mention& mention) { return Meaning(mention.entity); });
  if (now == mentions.end()) {
    return then == before.meanings.end()
               ? ""
               : fmt::format("names in {} would lose their meaning", module.source().path);
  }
  return fmt::format("`{}` at {} would then mean the {} `{}`", module.source()[now->span],
                     show_place(module, now->span.begin), name_of(now->entity.kind),
                     now->entity.name);
}

// An error may hide a mention, unless it lies where the entity cannot be seen.
bool has_error_near(const Module& module, const Entity& entity) {
  const semantic::Element* item = entity.is_local ? &module.declaration(entity) : nullptr;
  while (item != nullptr && item->parent != nullptr && item->parent->parent != nullptr)
    item = item->parent;
  return std::ranges::any_of(module.diagnostics(), [&](const Diagnostic& fault) {
    return fault.severity == Severity::error &&
           (item == nullptr || item->span.contains(fault.span.begin));
  });
}

// An alias is renamed apart from what it stands for.
Rewrite rewrite_of(const Module& module, const Mention& target, const std::string& new_name) {
  const Source& source = module.source();
  Rewrite made{module.real_path(), source};
  std::uint32_t done = 0;
  for (const Mention& mention : module.mentions()) {
    if (mention.entity != target.entity || mention.is_alias != target.is_alias) continue;
    if (target.is_alias && to_nfc(source[mention.span]) != to_nfc(source[target.span])) continue;
    made.spans.push_back(mention.span);
    made.after.append(source[{done, mention.span.begin}]).append(new_name);
    done = mention.span.end;
  }
  made.after.append(source.text, done);
  return made;
}

}  // namespace

Outcome<const Mention*> find_renamable(const Module& module, std::uint32_t offset) {
  Outcome<const Mention*> out{module.mention_at(offset)};
  if (out.value == nullptr) {
    out.diagnostics.report({offset, offset}, messages::nothing_named);
    return out;
  }
  const Entity& entity = out.value->entity;
  const Module& owner = out.value->is_alias ? module : *entity.module;
  const auto refuse = [&](std::string_view reason) {
    out.diagnostics.report(std::exchange(out.value, nullptr)->span, messages::cannot_rename,
                           entity.name, reason);
  };
  if (owner.is_library() || !owner.is_input() || !owner.has_source()) {
    refuse("it is declared outside the project");
  } else if (entity.kind == EntityKind::module && !out.value->is_alias) {
    refuse("a module is named after its file");
  }
  return out;
}

Outcome<std::vector<Rewrite>> plan_rename(semantic::Project& project, const Module& module,
                                          std::uint32_t offset, const std::string& new_name) {
  auto [found, diagnostics] = find_renamable(module, offset);
  if (found == nullptr) return {{}, std::move(diagnostics)};
  const Mention target = *found;
  if (!ast::is_identifier(new_name)) {
    diagnostics.report({}, messages::not_a_name, new_name);
    return {{}, std::move(diagnostics)};
  }

  std::vector<Witness> witnesses;
  std::vector<Rewrite> rewrites;
  for (const Module* seer :
       target.is_alias ? std::vector{&module} : project.modules_seeing(target.entity)) {
    if (has_error_near(*seer, target.entity)) {
      diagnostics.report(target.span, messages::cannot_rename, target.entity.name,
                         fmt::format("first mend the errors in {}", seer->source().path));
      return {{}, std::move(diagnostics)};
    }
    witnesses.push_back(witness(*seer));
    Rewrite made = rewrite_of(*seer, target, new_name);
    if (made.after != made.before.text) rewrites.push_back(std::move(made));
  }

  const Name old_name(module.source()[target.span]);
  for (const Rewrite& made : rewrites) project.unsaved()[made.real_path] = made.after;
  project.reopen();
  for (const Witness& before : witnesses) {
    const std::string reason = difference(before, *project.module_at(before.real_path));
    if (reason.empty()) continue;
    diagnostics.report(target.span, messages::rename_changes_meaning, old_name, new_name, reason);
    return {{}, std::move(diagnostics)};
  }
  return {std::move(rewrites), {}};
}

}  // namespace plasma::tools
