#include "core/link/link.h"

#include <algorithm>

#include "core/derive/derive.h"
#include "core/ir/editor.h"
#include "core/link/constants.h"
#include "core/link/messages.h"
#include "core/verify/type_comparison.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {
namespace {

// One of the modules, and where its parts are in the program.
struct Unit {
  Module module;
  IdMap<Type, TypeId> types;
  IdMap<Function, FuncId> functions;
  std::vector<FuncId> reached;  // Of the functions that it defines.
  Id<SourceFile> file;
};

struct Origin {
  Unit* unit = nullptr;
  FuncId id;

  Function& function() const { return unit->module[id]; }
};

class Linker {
 public:
  explicit Linker(std::vector<Module> modules) {
    units_.reserve(modules.size());
    std::ranges::sort(modules, {}, [](const Module& module) { return module.name.text(); });
    for (Module& module : modules) {
      if (!units_.empty() && units_.back().module.name == module.name) {
        diagnostics_.report({}, duplicate_module, module.name);
      } else {
        units_.push_back({std::move(module)});
      }
    }
  }

  Outcome<Module> link(Name entry_name, const ParallelFor& parallel) && {
    std::size_t functions = 0;
    for (const Unit& unit : units_) functions += unit.module.count<Function>();
    program_.all<Function>().reserve(functions);
    definitions_.reserve(functions / 2);
    for (Unit& unit : units_) enter_definitions(unit);
    for (Unit& unit : units_) check_data_types(unit);
    const Origin entry = choose_entrypoint(entry_name);
    if (diagnostics_.has_errors()) return {{}, std::move(diagnostics_)};

    program_.name = entry.unit->module.name;
    add_start(*entry.unit, entry.id);
    for (std::size_t next = 0; next < pending_.size(); ++next) scan(pending_[next]);
    if (diagnostics_.has_errors()) return {{}, std::move(diagnostics_)};
    parallel(units_.size(), [&](std::size_t index) { move_bodies(units_[index]); });
    diagnostics_.append(check_linked_constants(program_));
    return {std::move(program_), std::move(diagnostics_)};
  }

 private:
  void enter_definitions(Unit& unit) {
    Module& module = unit.module;
    copy_types(unit);
    unit.functions.reset(module.count<Function>());
    for (const FuncId id : module.ids<Function>()) {
      const Function& function = module[id];
      if (function.is_entrypoint) entrypoints_.push_back({&unit, id});
      if (is<External>(function.definition) || is<Constructor>(function.definition)) continue;
      definitions_.try_emplace(function.name, Origin{&unit, id});
      if (const auto operation = operation_implemented_by(function.name)) {
        implementations_[*operation].push_back({&unit, id});
      }
    }
    for (const DataType& type : module.all<DataType>()) {
      if (type.name.qualifier() == module.name) add_data_type(unit, type);
    }
    if (module.count<SourceFile>() == 0) return;
    SourceFile& file = module.all<SourceFile>().front();
    file.base = std::exchange(next_base_, next_base_ + file.size + 1);
    unit.file = program_.add(std::move(file));
  }

  void copy_types(Unit& unit) {
    TypeCopier copier(unit.module.types, program_.types);
    unit.types.reset(unit.module.types.ids().size());
    for (const TypeId type : unit.module.types.ids()) unit.types[type] = copier.copy(type);
  }

  void add_data_type(Unit& unit, const DataType& type) {
    const DataId id{program_.count<DataType>()};
    const std::uint32_t first = program_.count<Function>();
    for (const FuncId constructor : type.constructors) {
      as<Constructor>(program_[declare({&unit, constructor})].definition)->type = id;
    }
    data_types_[type.name] =
        program_.add(DataType{type.name, program_.add_all(unit.module[type.params]),
                              program_.since<Function>(first), type.representation});
  }

  // Checks that the module's view of other modules' types is true.
  void check_data_types(Unit& unit) {
    const Module& module = unit.module;
    for (const DataType& type : module.all<DataType>()) {
      // A type whose module is absent is opaque here, and nothing linked can make a value of it.
      const DataId* found = find(data_types_, type.name);
      if (found == nullptr) {
        add_data_type(unit, type);
        continue;
      }
      const DataType& actual = program_[*found];
      bool agrees =
          type.params.size() == actual.params.size() &&
          (type.constructors.empty() || type.constructors.size() == actual.constructors.size());
      for (std::uint32_t index = 0; agrees && index < type.constructors.size(); ++index) {
        agrees = stands_for({&unit, type.constructors[index]}, actual.constructors[index]);
        unit.functions[type.constructors[index]] = actual.constructors[index];
      }
      if (!agrees) diagnostics_.report({}, mismatched_definition, module.name, type.name);
    }
  }

  bool stands_for(Origin declaration, FuncId definition) const {
    const Function& declared = declaration.function();
    const Function& defined = program_[definition];
    return declared.name == defined.name &&
           declared.type_params.size() == defined.type_params.size() &&
           TypeComparison(program_.types, {})
               .agree(declaration.unit->types[declared.signature], defined.signature);
  }

  Origin choose_entrypoint(Name wanted) {
    if (!wanted.empty()) {
      std::erase_if(entrypoints_, [&](Origin entry) { return entry.function().name != wanted; });
    }
    if (entrypoints_.size() == 1) return entrypoints_.front();
    if (!entrypoints_.empty()) {
      std::string names;
      for (const Origin entry : entrypoints_) {
        names += fmt::format("{}`{}`", names.empty() ? "" : ", ", entry.function().name);
      }
      diagnostics_.report({}, several_entrypoints, names);
    } else if (wanted.empty()) {
      diagnostics_.report({}, no_entrypoint)
          .hint("write `entrypoint` before `func main() uses IO -> Int`");
    } else {
      diagnostics_.report({}, unknown_entrypoint, wanted);
    }
    return {};
  }

  // Makes `entry` the program's entrypoint, or else a function that passes it the command line.
  void add_start(Unit& unit, FuncId entry) {
    TypeTable& types = program_.types;
    const FuncId main = reach({&unit, entry});
    const Name name = program_[main].name;
    FunctionType signature = types.function(program_[main].signature);
    const TypeId integer = types.add(NamedType{builtin::int_type, {}});
    const TypeId string = types.add(NamedType{builtin::string_type, {}});
    const TypeId strings = types.add(NamedType{builtin::list_type, types.list({&string, 1})});
    if (signature.results != types.list({&integer, 1}) || !program_[main].type_params.empty() ||
        (!signature.params.empty() && signature.params != types.list({&strings, 1}))) {
      diagnostics_.report({}, unfit_entrypoint, name);
    }
    program_[main].is_entrypoint = signature.params.empty();
    if (signature.params.empty()) return;

    signature.params = {};
    Function start{.name = Name(fmt::format("{}#start", name)),
                   .signature = types.add(signature),
                   .definition = Code{},
                   .is_entrypoint = true};
    Editor code(start.body);
    code.start(code.block());
    const VarId arguments = code.value(strings, Call{reach(unit, Name("Builtin.arguments"))});
    code.end(Return{}, {code.value(integer, Call{main}, {arguments})});
    program_.add(std::move(start));
  }

  // Adds a function to the program, without its body.
  FuncId declare(Origin origin) {
    const Function& function = origin.function();
    return origin.unit->functions[origin.id] = program_.add(
               Function{.name = function.name,
                        .type_params = program_.add_all(origin.unit->module[function.type_params]),
                        .signature = origin.unit->types[function.signature],
                        .definition = function.definition,
                        .is_constant = function.is_constant});
  }

  FuncId reach(Origin definition) {
    if (const FuncId known = definition.unit->functions[definition.id]) return known;
    definition.unit->reached.push_back(definition.id);
    pending_.push_back(definition);
    return declare(definition);
  }

  FuncId reach(const Unit& user, Name name) {
    if (const Origin* definition = find(definitions_, name)) return reach(*definition);
    if (missing_.insert(name).second) {
      diagnostics_.report({}, missing_definition, user.module.name, name);
    }
    return {};
  }

  void resolve(Origin mention) {
    const Function& function = mention.function();
    const FuncId id = reach(*mention.unit, function.name);
    mention.unit->functions[mention.id] = id;
    if (id && !stands_for(mention, id)) {
      diagnostics_.report({}, mismatched_definition, mention.unit->module.name, function.name);
    }
  }

  // Reaches all that a function names. Type arguments are moved here too, since that adds types.
  void scan(Origin origin) {
    Unit& unit = *origin.unit;
    if (const auto* implementations = find(implementations_, origin.function().name)) {
      for (const Origin implementation : *implementations) reach(implementation);
    }
    for (Let& let : origin.function().body.all<Let>()) {
      TypeList* arguments = type_arguments_in(let.operation);
      if (arguments == nullptr) continue;
      const FuncId callee = *function_in(let.operation);
      if (!unit.functions[callee]) resolve({&unit, callee});
      if (arguments->empty()) continue;
      SmallVector<TypeId> moved;
      for (const TypeId type : unit.module.types[*arguments]) moved.push_back(unit.types[type]);
      *arguments = program_.types.list(view(moved));
    }
  }

  void move_bodies(Unit& unit) {
    const std::uint32_t base = unit.file ? program_[unit.file].base : 0;
    std::ranges::sort(unit.reached);
    for (const FuncId id : unit.reached) {
      Function& function = unit.module[id];
      Body& body = function.body;
      std::uint32_t end = 0;
      const auto shift = [&](Span& span) {
        if (!span.is_somewhere()) return;
        end = std::max(end, span.begin);
        span = {span.begin + base, span.end + base};
      };
      for_each_mention(body, [&](FuncId& callee) { callee = unit.functions[callee]; });
      for (Let& let : body.all<Let>()) shift(let.span);
      for (Block& block : body.all<Block>()) shift(block.tail.span);
      for (Variable& variable : body.all<Variable>())
        variable = {variable.name, unit.types[variable.type], {}};
      if (unit.file) claim_lines(program_[unit.file], function, end);
      shift(function.span);
      Function& linked = program_[unit.functions[id]];
      linked.span = function.span;
      linked.body = std::move(body);
    }
    unit.module = {};
  }

  // A nested function comes after its parent, and so takes its own lines from it.
  static void claim_lines(SourceFile& file, const Function& function, std::uint32_t end) {
    const bool is_generated = function.name.text().find('#') != std::string_view::npos;
    if (is_generated || !function.span.is_somewhere()) return;
    file.functions.resize(file.lines.starts.size());
    const std::uint32_t last = file.lines.line_at(end);
    for (std::uint32_t line = file.lines.line_at(function.span.begin); line <= last; ++line) {
      file.functions[line - 1] = function.name;
    }
  }

  std::vector<Unit> units_;
  Module program_;
  Diagnostics diagnostics_;
  HashMap<Name, Origin> definitions_;
  HashMap<Name, std::vector<Origin>> implementations_;  // Of each operation that `derive` knows.
  HashMap<Name, DataId> data_types_;
  HashSet<Name> missing_;
  std::vector<Origin> entrypoints_;
  std::vector<Origin> pending_;
  std::uint32_t next_base_ = 0;
};

}  // namespace

Outcome<Module> link(std::vector<Module> modules, Name entry, const ParallelFor& parallel) {
  return Linker(std::move(modules)).link(entry, parallel);
}

}  // namespace plasma::core
