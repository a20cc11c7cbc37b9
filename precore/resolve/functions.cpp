#include "precore/passes/passes.h"
#include "precore/resolve/resolver.h"
#include "precore/types/builtin_names.h"

namespace plasma::precore {

void Resolver::resolve_module() {
  type_resolver_.reuse_aliases(interface_);
  // `signatures` made a scope for each function, in order, to hold its type variables.
  SpaceId scope{0};
  for (const Symbol& symbol : interface_.names->symbols.all<Symbol>()) {
    const ast::Item& item = tree_[symbol.item];
    if (symbol.kind == SymbolKind::function) {
      while (unit_.symbols[scope].extent != item.span) ++scope.index;
      top_level_function(symbol, tree_[*as<Id<ast::Function>>(item.form)], scope);
    } else if (symbol.kind == SymbolKind::constant) {
      constant(symbol, *as<ast::Constant>(item.form));
    }
  }
}

void Resolver::top_level_function(const Symbol& symbol, const ast::Function& written,
                                  SpaceId scope) {
  if (written.foreign) return;
  context_ = {add_top_level(symbol), scope};
  params_and_body(written);
}

void Resolver::constant(const Symbol& symbol, const ast::Constant& written) {
  context_ = {add_top_level(symbol), NameLookup::module_scope};
  const Stmt only = returning(written.value);
  unit_[context_.function].body = {Range<Stmt>::of(unit_.add(only)), only.span};
}

FuncId Resolver::add_top_level(const Symbol& symbol) {
  const Signature& signature = interface_.signature(symbol.id.index);
  return unit_.add(Function{.name = symbol.name,
                            .span = symbol.span,
                            .symbol = symbol.id.index,
                            .signature = signatures_.copy(signature.type),
                            .type_params = unit_.add_all(interface_[signature.type_params])});
}

// Adds the function, and the variable that names it.
FuncId Resolver::add_nested(ast::Identifier name) {
  const FuncId function = unit_.add(Function{.name = name.name,
                                             .span = name.span,
                                             .parent = context_.function,
                                             .signature = TypeTable::unknown,
                                             .type_params = unit_[context_.function].type_params});
  unit_[declare_variable(name, Variable::Kind::function)].function = function;
  return function;
}

void Resolver::nested_function(FuncId function, const ast::Function& written, Span span) {
  const Within inside(*this, "function", span);
  context_ = {function, context_.scope};
  const auto inherited = unit_[unit_[function].type_params];
  TypeScope scope{context_.scope, {inherited.begin(), inherited.end()}, true};
  unit_[function].signature = type_resolver_.signature(written, scope);
  unit_[function].type_params = unit_.add_all(scope.params);
  params_and_body(written);
}

void Resolver::params_and_body(const ast::Function& written) {
  const std::uint32_t first = unit_.count<Variable>();
  for (const ast::Parameter& param : tree_[written.params]) {
    declare_variable(param.name, Variable::Kind::parameter);
  }
  unit_[context_.function].params = unit_.since<Variable>(first);
  if (!written.body) {
    lost();
    return;
  }
  const Block body = block(*written.body);
  unit_[context_.function].body = body;
}

Lambda Resolver::lambda(const ast::Lambda& written, Span span) {
  const VarId name{unit_.count<Variable>()};
  const FuncId function = add_nested({Name(), {span.begin, span.begin + 1}});
  use(name, span);
  const Within inside(*this, "lambda", span);
  context_ = {function, context_.scope};
  unit_[function].is_lambda = true;

  const std::uint32_t first = unit_.count<Variable>();
  for (const ast::Pattern& param : tree_[written.params]) {
    const auto* binding = as<ast::Binding>(param.form);
    declare_variable(binding != nullptr ? binding->name : ast::Identifier{Name(), param.span},
                     Variable::Kind::parameter);
  }
  const Range<Variable> params = unit_.since<Variable>(first);

  // A parameter that is a pattern is taken apart by an assignment.
  std::vector<Stmt> statements;
  for (std::uint32_t index = 0; index < params.size(); ++index) {
    const ast::Pattern& param = tree_[written.params[index]];
    if (is<ast::Binding>(param.form) || is<ast::Wildcard>(param.form)) continue;
    const Mark start = mark();
    const std::size_t first_def = defined_.size();
    use(params[index], param.span);
    context_.is_in_parameters = params.size() == 1 && is<ast::TuplePattern>(param.form);
    const Assign assign{Range<Pattern>::of(unit_.add(pattern(param))),
                        Range<Expr>::of(unit_.add(Expr{Local{params[index]}, param.span}))};
    statements.push_back({assign, param.span, take_uses(start), take_defs(first_def)});
  }
  context_.is_in_parameters = false;
  if (written.body) {
    add_statements(*written.body, statements);
  } else {
    statements.push_back(returning(written.value));
  }
  unit_[function].params = params;
  unit_[function].body = {unit_.add_all(statements), written.body ? written.body->span : span};
  return {function};
}

Stmt Resolver::returning(ast::ExprId value) {
  const Mark start = mark();
  const Return result{Range<Expr>::of(expression(value))};
  return {result, tree_[value].span, take_uses(start)};
}

Outcome<Module> resolve(const ast::Tree& tree, const Interface& interface, SymbolTable symbols,
                        const SymbolCache& cache) {
  Outcome<Module> out;
  Module& unit = out.value;
  unit.name = interface.names->module;
  unit.symbols = std::move(symbols);
  unit.symbols.all<Mention>().reserve(tree.count<ast::Identifier>());
  unit.all<Stmt>().reserve(tree.count<ast::Stmt>());
  unit.all<Expr>().reserve(tree.count<ast::Expr>());
  unit.all<Pattern>().reserve(tree.count<ast::Pattern>());
  if (const Declarations* builtins = cache.declarations(builtin::module_name)) {
    const Found die = builtins->spaces.search(Declarations::members, Namespace::value, Name("die"));
    if (!die.empty()) unit.die = die[0]->symbol()->id;
  }
  NameLookup lookup(tree, *interface.names, cache, unit.symbols, out.diagnostics);
  Resolver(lookup, interface, unit).resolve_module();
  if (out.diagnostics.has_errors() || interface.names->is_damaged) unit.is_whole = false;
  return out;
}

}  // namespace plasma::precore
