// What a program means, for tools: after Ada's ASIS, a read-only view that hides the compiler.
//
// A `Project` opens some files and all that they import. Each `Module` is a tree of `Element`s, the
// constructs of its text. A name in the text is a `Mention` of an `Entity`, the thing declared.
//
// Every question has an answer on broken code too, though it may be empty. Places are byte offsets
// into the module's source. Whatever is got from a project is valid until it is next opened, and is
// for one thread at a time, which must have a deep stack (see driver/system/workers.h).
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ast/base/name.h"
#include "ast/diagnostics/diagnostic.h"
#include "ast/source/locator.h"
#include "ast/source/source.h"
#include "ast/syntax/lexer.h"

namespace plasma::driver {
class Coordinator;
struct Unit;
}  // namespace plasma::driver

namespace plasma::semantic {

class Module;
class Project;

enum class EntityKind : std::uint8_t {
  module,
  function,
  constant,
  constructor,
  field,
  type,
  alias,
  resource,
  parameter,
  variable,
  type_variable,  // Or a resource variable.
};
std::string_view name_of(EntityKind kind);

struct Entity {
  const Module* module;  // The one that declares it.
  EntityKind kind;
  bool is_local;  // Declared inside a function, or as a type variable.
  bool is_exported;
  // With the above, this tells it from all others. Changing only names and layout keeps it.
  std::uint32_t number;
  Name name;
  Span span;  // Its name in its declaration. Nowhere if its module has no source.

  bool operator==(const Entity&) const = default;
};

struct Mention {
  Span span;
  Entity entity;
  bool is_declaration = false;
  bool is_alias = false;  // It is the name that an `import … as` gives.
};

struct Description {
  std::string signature;  // Its declaration without any body, such as `func f(x : Int) -> Int`.
  Span header;            // Where the signature is written, unless it is inferred.
  std::vector<Span> parameters;        // Within the source, of a function or a constructor.
  std::string type;                    // Empty if it has none, or that is not known.
  std::vector<std::string> resources;  // Such as `uses IO`.
  std::string doc;  // The comment lines directly above it, without their markers.
};

// A name that can be written at some place.
struct Visible {
  Name name;
  Entity entity;
};

struct CallSite {
  Entity callee;
  std::size_t argument;  // From 0.
};

struct Attribute {
  std::string_view name;
  std::string value;
};

// The kinds, roles and attributes are the nodes and fields of ast/tree/tree.h.
struct Element {
  std::string_view kind;
  std::string_view role;  // What it is to its parent.
  Span span;
  const Element* parent = nullptr;
  std::span<const Element* const> children;  // In the order of the text.
  std::span<const Attribute> attributes;

  const Element* child(std::string_view wanted_role) const;  // The first, or null.
  std::string_view attribute(std::string_view name) const;   // Empty if it has none.
};

struct Scope {
  std::string_view role;  // "module", "function", "block", "arm" and so on.
  Span span;
};

class Module {
 public:
  Module(const Project& project, const driver::Unit& unit);
  ~Module();

  Name name() const;
  const std::string& real_path() const;
  bool is_library() const;
  bool is_input() const;    // It was opened, rather than only imported.
  bool has_source() const;  // Otherwise it is compiled, and has no text, elements or mentions.
  const Source& source() const;
  const Locator& locator() const;
  Diagnostics diagnostics() const;
  // Each once, `Builtin` too.
  std::vector<const Module*> imports() const;

  const ast::Tokens& tokens() const;
  const Element& root() const;
  const Element& element_at(std::uint32_t offset) const;  // The innermost.
  std::string_view text(const Element& element) const { return source()[element.span]; }
  // What it declares or names. For a call, that is its callee.
  std::optional<Entity> entity(const Element& element) const;
  // Of an expression or a name. Several results are in parentheses. Empty if it is not known.
  std::string type(const Element& element) const;
  // What the calls in it use and observe, when they are made.
  std::vector<std::string> resources(const Element& element) const;

  Entity entity() const;
  // The top-level ones, each type followed by its constructors and fields.
  std::vector<Entity> declarations() const;
  // The element that declares one of this module's entities.
  const Element& declaration(const Entity& entity) const;
  Description describe(const Entity& entity) const;

  // In the order of the text. A place just after a name counts as on it.
  std::span<const Mention> mentions() const;
  std::span<const Mention> mentions_within(Span span) const;
  const Mention* mention_at(std::uint32_t offset) const;

  Scope scope_at(std::uint32_t offset) const;
  // What can be written at `offset` after `qualifiers`, each of which is followed by a dot: the
  // names in scope, the members of a module, or the fields of a value. Nearest first.
  std::vector<Visible> visible_at(std::uint32_t offset,
                                  std::span<const Name> qualifiers = {}) const;
  // The names before the word being typed at `offset`: `A` and `B` for `A.B.c`.
  std::vector<Name> qualifiers_at(std::uint32_t offset) const;
  // The innermost call whose arguments are being typed at `offset`, finished or not.
  std::optional<CallSite> call_at(std::uint32_t offset) const;

 private:
  class Index;

  const Project* project_;
  const driver::Unit* unit_;
  std::unique_ptr<Index> index_;  // Its parts are made when they are first wanted.
};

struct Reference {
  const Module* module;
  Mention mention;
};

// What is checked. Bodies that are not have no mentions, types or diagnostics.
enum class Depth : std::uint8_t {
  signatures,
  bodies,      // Of the modules that are opened.
  everything,  // Those of their imports too, as by `plasma check`.
};

struct ProjectOptions {
  std::vector<std::string> search_path;
  unsigned jobs = 1;
  Depth depth = Depth::bodies;
};

class Project {
 public:
  explicit Project(const ProjectOptions& options);
  ~Project();

  // Checks these files, and finds their imports. Opening again costs only as much as has changed.
  void open(std::vector<std::string> paths);
  void reopen();
  // Texts that stand in for files at the next `open`, by real path. The files need not exist.
  std::map<std::string, std::string>& unsaved();

  // In the order of their names.
  const std::vector<std::unique_ptr<Module>>& modules() const { return modules_; }
  const Module* module_at(std::string_view path) const;
  const Module& module_of(const driver::Unit& unit) const { return *by_unit_.at(&unit); }

  // Runs jobs on the project's threads. Each may ask one module of its own for its text, tokens,
  // elements, declarations and mentions.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& job) const;

  // The modules that could mention it: its own, and those that import that.
  std::vector<const Module*> modules_seeing(const Entity& entity) const;
  std::vector<Reference> references(const Entity& entity) const;

 private:
  std::unique_ptr<driver::Coordinator> coordinator_;
  std::vector<std::string> paths_;
  std::vector<std::unique_ptr<Module>> modules_;
  std::map<const driver::Unit*, const Module*> by_unit_;
  std::map<std::string_view, const Module*> by_real_path_;
};

// What `Module::real_path` is for the file at `path`.
std::string identity_of(std::string_view path);
// The paths of `Builtin` and the standard library, which a project can open like any others.
std::vector<std::string> library_sources();

}  // namespace plasma::semantic
