// The state of the `resolve` pass. Its parts are in the files beside this one.
#pragma once

#include <vector>

#include "precore/names/type_resolver.h"
#include "precore/tree/tree.h"

namespace plasma::precore {

class Resolver {
 public:
  Resolver(NameLookup& lookup, const Interface& interface, Module& unit)
      : lookup_(lookup),
        tree_(lookup.tree),
        diagnostics_(lookup.diagnostics),
        interface_(interface),
        unit_(unit),
        type_resolver_(lookup, unit.types) {}

  void resolve_module();

 private:
  // Where the code being resolved stands.
  struct Context {
    FuncId function;
    SpaceId scope;
    std::uint32_t first_in_loop = 0;  // Variables before this one belong outside the nearest loop.
    bool is_in_expression = false;
    bool is_in_parameters = false;  // In a tuple pattern that is all of a lambda's parameters.
  };

  // Restores the context when it goes out of scope.
  class Within {
   public:
    Within(Resolver& resolver, std::string_view role, Span extent)
        : context_(resolver.context_), outer_(context_) {
      context_.scope = resolver.lookup_.open_scope(role, outer_.scope, extent);
    }
    Within(const Within&) = delete;
    ~Within() { context_ = outer_; }

   private:
    Context& context_;
    Context outer_;
  };

  // How much was on the stacks of uses when some expressions began.
  struct Mark {
    std::size_t vars;
    std::size_t bangs;
  };

  // functions.cpp
  void top_level_function(const Symbol& symbol, const ast::Function& written, SpaceId scope);
  void constant(const Symbol& symbol, const ast::Constant& written);
  FuncId add_top_level(const Symbol& symbol);
  FuncId add_nested(ast::Identifier name);
  void nested_function(FuncId function, const ast::Function& written, Span span);
  Lambda lambda(const ast::Lambda& written, Span span);
  void params_and_body(const ast::Function& written);
  Stmt returning(ast::ExprId value);

  // statements.cpp
  Block block(const ast::Block& written);
  void add_statements(const ast::Block& written, std::vector<Stmt>& statements);
  Stmt statement(const ast::Stmt& written);
  Stmt choice(ast::ExprId subject, Range<ast::Arm> arms, Span span);
  Stmt loop(const ast::For& written, Span span);
  Stmt output(const ast::Output& written, Span span);
  void export_output(Output& output, const ast::Output& written,
                     std::span<const Accumulator> accumulators);

  // expressions.cpp
  Expr expression(const ast::Expr& written);
  ExprId expression(ast::ExprId written);
  Range<Expr> expressions(Range<ast::Expr> written);
  Expr reference(ast::Path path, Span span, std::string_view noun);
  Expr field(const Expr& record, ast::Identifier name, ExprId value, Span span);
  Choice<ExprArm> choice(ast::ExprId subject, Range<ast::ExprArm> arms);
  Range<SymbolId> candidates(const Found& entries);

  // patterns.cpp
  Pattern pattern(const ast::Pattern& written);
  PatternId pattern(ast::PatternId written);
  Range<Pattern> patterns(Range<ast::Pattern> written);
  Pattern name_pattern(const ast::NamePattern& written, Span span);
  void report_undeclared(ast::Identifier name);
  OrPattern alternatives(Range<ast::Pattern> written);
  VarId bound_by_first(Name name) const;
  VarId bind_new(ast::Identifier name);
  VarId bind_declared(VarId var, Span span);

  // variables.cpp
  VarId declare_variable(ast::Identifier name, Variable::Kind kind);
  VarId variable_named(Name name) const;
  void use(VarId var, Span span);
  Mark mark() const { return {used_.size(), bangs_.size()}; }
  Uses take_uses(Mark mark);
  VarSet take_defs(std::size_t mark);
  VarSet add_set(std::span<const Occurrence> occurrences);
  Invalid invalid();
  Invalid lost();

  NameLookup& lookup_;
  const ast::Tree& tree_;
  Diagnostics& diagnostics_;
  const Interface& interface_;
  Module& unit_;
  TypeResolver type_resolver_;
  TypeCopier signatures_{interface_.types, unit_.types};

  Context context_;
  HashMap<Id<ast::Function>, FuncId> hoisted_;  // Nested ones, declared as their block starts.
  // Stacks, so that a statement inside an expression leaves the outer statement's part alone.
  std::vector<Occurrence> used_;
  std::vector<Span> bangs_;
  std::vector<Occurrence> defined_;
  std::vector<Output> outputs_;
  std::size_t first_output_ = 0;  // That of the nearest loop.
  // While a later alternative of an or-pattern is resolved, what the first one bound.
  const HashMap<Name, VarId>* bound_by_first_ = nullptr;
  IdMap<Variable, std::uint32_t> last_set_;  // Keeps a variable from entering a set twice.
  std::uint32_t sets_ = 0;
};

}  // namespace plasma::precore
