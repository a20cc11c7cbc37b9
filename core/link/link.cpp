#include "core/link/link.h"

#include <algorithm>

#include "core/derive/derive.h"
#include "core/ir/editor.h"
#include "core/ir/prefetch.h"
#include "core/link/constants.h"
#include "core/link/messages.h"
#include "core/verify/type_comparison.h"
#include "precore/types/builtin_names.h"

namespace plasma::core {
namespace {

struct Unit;

// A function, as one of the modules has it.
struct Origin {
  Unit* unit = nullptr;
  FuncId id;

  Function& function() const;
};

// One of the modules, and where its parts are in the program.
struct Unit {
  Module module;
  // What its bodies name, found for all modules at once so that no one thread reads them all.
  Store<FuncId> callees;
  IdMap<Function, Range<FuncId>> callees_of;
  std::vector<TypeList> type_arguments;

  IdMap<Function, Origin> definitions;  // Of the functions that are reached.
  IdMap<Function, FuncId> functions;
  IdMap<Type, TypeId> types;
  HashMap<std::uint32_t, TypeList> type_lists;  // By where they start.
  Id<SourceFile> file;

  bool defines(FuncId id) const { return definitions[id].unit == this && definitions[id].id == id; }
};

Function& Origin::function() const { return unit->module[id]; }

bool is_member(Name name, Name module) {
  return name.text().substr(0, name.text().rfind('.')) == module.text();
}

// Notes the functions and the type arguments that the module's bodies mention.
void survey(Unit& unit) {
  const Module& module = unit.module;
  unit.callees_of.reset(module.count<Function>());
  unit.definitions.reset(module.count<Function>());
  unit.functions.reset(module.count<Function>());
  IdMap<Function, FuncId> last_caller(module.count<Function>());
  for (const FuncId id : module.ids<Function>()) {
    if (id != module.ids<Function>().back()) prefetch(module[FuncId{id.index + 1}].body);
    const std::uint32_t first = unit.callees.count<FuncId>();
    for (const Let& let : module[id].body.all<Let>()) {
      const TypeList* arguments = type_arguments_in(let.operation);
      if (arguments == nullptr) continue;
      const FuncId callee = *function_in(let.operation);
      if (std::exchange(last_caller[callee], id) != id) unit.callees.add(callee);
      if (!arguments->empty() && unit.type_lists.try_emplace(arguments->first).second) {
        unit.type_arguments.push_back(*arguments);
      }
    }
    unit.callees_of[id] = unit.callees.since<FuncId>(first);
  }
}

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
    parallel(units_.size(), [&](std::size_t index) { survey(units_[index]); });
    std::size_t functions = 0;
    for (const Unit& unit : units_) functions += unit.module.count<Function>();
    program_.all<Function>().reserve(functions);
    definitions_.reserve(functions / 2);
    for (Unit& unit : units_) enter_definitions(unit);
    for (Unit& unit : units_) check_data_types(unit);
    const Origin entry = choose_entrypoint(entry_name);
    if (diagnostics_.has_errors()) return {{}, std::move(diagnostics_)};

    program_.name = entry.unit->module.name;
    reach(entry);
    const Origin arguments =
        takes_arguments(entry) ? reach(*entry.unit, Name("Builtin.arguments")) : Origin{};
    while (!pending_.empty()) {
      for (const Origin origin : std::exchange(pending_, {})) scan(origin);
    }
    if (diagnostics_.has_errors()) return {{}, std::move(diagnostics_)};

    // In the order of the source, which is that of their bodies in memory.
    for (Unit& unit : units_) {
      for (const FuncId id : unit.module.ids<Function>()) {
        if (unit.defines(id)) declare({&unit, id});
      }
    }
    add_start(linked(entry), arguments.unit != nullptr ? linked(arguments) : FuncId{});
    parallel(units_.size(), [&](std::size_t index) { move_bodies(units_[index]); });
    diagnostics_.append(check_linked_constants(program_));
    return {std::move(program_), std::move(diagnostics_)};
  }

 private:
  void enter_definitions(Unit& unit) {
    Module& module = unit.module;
    copy_types(unit);
    const bool is_library = is_in_library(module.name);
    for (const FuncId id : module.ids<Function>()) {
      const Function& function = module[id];
      if (function.is_entrypoint) entrypoints_.push_back({&unit, id});
      if (is<External>(function.definition) || is<Constructor>(function.definition)) continue;
      // No other module can name a nested function, and `A.b.c` may also be `c` in module `A.b`.
      if (function.parent) continue;
      definitions_.try_emplace(function.name, Origin{&unit, id});
      if (const auto operation =
              is_library ? operation_implemented_by(function.name) : std::nullopt) {
        implementations_[*operation].push_back({&unit, id});
      }
    }
    for (const DataType& type : module.all<DataType>()) {
      if (is_member(type.name, module.name)) add_data_type(unit, type);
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
    for (const TypeList list : unit.type_arguments) unit.type_lists[list.first] = copier.copy(list);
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
      if (is_member(type.name, module.name)) continue;
      const DataType& actual = program_[*found];
      bool agrees =
          type.params.size() == actual.params.size() &&
          (type.constructors.empty() || type.constructors.size() == actual.constructors.size());
      for (std::uint32_t index = 0; agrees && index < type.constructors.size(); ++index) {
        const Function& defined = program_[actual.constructors[index]];
        agrees = stands_for({&unit, type.constructors[index]}, defined, defined.signature);
        unit.functions[type.constructors[index]] = actual.constructors[index];
      }
      if (!agrees) diagnostics_.report({}, mismatched_definition, module.name, type.name);
    }
  }

  // `signature` is that of `defined`, among the program's types.
  bool stands_for(Origin declaration, const Function& defined, TypeId signature) const {
    const Function& declared = declaration.function();
    return declared.name == defined.name &&
           declared.type_params.size() == defined.type_params.size() &&
           TypeComparison(program_.types, {}).agree(signature_of(declaration), signature);
  }

  static TypeId signature_of(Origin origin) {
    return origin.unit->types[origin.function().signature];
  }
  static FuncId linked(Origin definition) { return definition.unit->functions[definition.id]; }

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

  bool takes_arguments(Origin entry) {
    TypeTable& types = program_.types;
    const FunctionType signature = types.function(signature_of(entry));
    const TypeId integer = types.add(NamedType{builtin::int_type, {}});
    const TypeId string = types.add(NamedType{builtin::string_type, {}});
    const TypeId strings = types.add(NamedType{builtin::list_type, types.list({&string, 1})});
    const bool takes_list = signature.params == types.list({&strings, 1});
    if (signature.results != types.list({&integer, 1}) || !entry.function().type_params.empty() ||
        (!signature.params.empty() && !takes_list)) {
      diagnostics_.report({}, unfit_entrypoint, entry.function().name);
    }
    return takes_list;
  }

  // The program starts at `main`, or else at a function that passes it what `arguments` gives.
  void add_start(FuncId main, FuncId arguments) {
    program_[main].is_entrypoint = !arguments;
    if (!arguments) return;
    TypeTable& types = program_.types;
    const FunctionType signature = types.function(program_[main].signature);
    Function start{.name = Name(fmt::format("{}#start", program_[main].name)),
                   .signature = types.add(FunctionType{{}, signature.results, signature.effects}),
                   .definition = Code{},
                   .is_entrypoint = true};
    Editor code(start.body);
    code.start(code.block());
    const VarId words = code.value(types[signature.params[0]], Call{arguments});
    code.end(Return{}, {code.value(types[signature.results[0]], Call{main}, {words})});
    program_.add(std::move(start));
  }

  // Adds a function to the program, without its body.
  FuncId declare(Origin origin) {
    const Function& function = origin.function();
    return origin.unit->functions[origin.id] = program_.add(
               Function{.name = function.name,
                        .type_params = program_.add_all(origin.unit->module[function.type_params]),
                        .signature = signature_of(origin),
                        .definition = function.definition,
                        .is_constant = function.is_constant});
  }

  Origin reach(Origin definition) {
    if (!definition.unit->defines(definition.id)) pending_.push_back(definition);
    return definition.unit->definitions[definition.id] = definition;
  }

  Origin reach(const Unit& user, Name name) {
    if (const Origin* definition = find(definitions_, name)) return reach(*definition);
    if (missing_.insert(name).second) {
      diagnostics_.report({}, missing_definition, user.module.name, name);
    }
    return {};
  }

  void resolve(Origin external) {
    const Name name = external.function().name;
    const Origin found = external.unit->definitions[external.id] = reach(*external.unit, name);
    if (found.unit != nullptr && !stands_for(external, found.function(), signature_of(found))) {
      diagnostics_.report({}, mismatched_definition, external.unit->module.name, name);
    }
  }

  void scan(Origin origin) {
    Unit& unit = *origin.unit;
    if (const auto* implementations = find(implementations_, origin.function().name)) {
      for (const Origin implementation : *implementations) reach(implementation);
    }
    for (const FuncId callee : unit.callees[unit.callees_of[origin.id]]) {
      // A constructor is linked already, with its type.
      if (unit.functions[callee] || unit.definitions[callee].unit != nullptr) continue;
      if (is<External>(unit.module[callee].definition)) {
        resolve({&unit, callee});
      } else {
        reach({&unit, callee});
      }
    }
  }

  void move_bodies(Unit& unit) {
    const std::uint32_t base = unit.file ? program_[unit.file].base : 0;
    const auto renumber = [&](FuncId& id) {
      id = unit.functions[id] ? unit.functions[id] : linked(unit.definitions[id]);
    };
    for (const FuncId id : unit.module.ids<Function>()) {
      if (!unit.defines(id)) continue;
      if (id != unit.module.ids<Function>().back())
        prefetch(unit.module[FuncId{id.index + 1}].body);
      Function& function = unit.module[id];
      Body& body = function.body;
      std::uint32_t end = 0;
      const auto shift = [&](Span& span) {
        if (!span.is_somewhere()) return;
        end = std::max(end, span.begin);
        span = {span.begin + base, span.end + base};
      };
      for_each_mention(body, renumber);
      for (Let& let : body.all<Let>()) {
        shift(let.span);
        TypeList* arguments = type_arguments_in(let.operation);
        if (arguments != nullptr && !arguments->empty())
          *arguments = unit.type_lists[arguments->first];
      }
      for (Block& block : body.all<Block>()) shift(block.tail.span);
      for (Variable& variable : body.all<Variable>())
        variable = {variable.name, unit.types[variable.type], {}};
      if (unit.file) claim_lines(program_[unit.file], function, end);
      shift(function.span);
      Function& moved = program_[unit.functions[id]];
      moved.span = function.span;
      moved.body = std::move(body);
    }
    unit.module = {};
  }

  // A nested function comes after its parent, and so takes its own lines from it.
  static void claim_lines(SourceFile& file, const Function& function, std::uint32_t end) {
    const bool is_generated = function.name.text().find('#') != std::string_view::npos;
    if (is_generated || !function.span.is_somewhere()) return;
    file.functions.resize(file.lines.starts.size());
    const std::vector<std::uint32_t>& starts = file.lines.starts;
    for (std::uint32_t line = file.lines.line_at(function.span.begin) - 1;
         line < starts.size() && starts[line] <= end; ++line) {
      file.functions[line] = function.name;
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
