#include "ast/syntax/parser.h"

namespace plasma::ast {

// Module = 'module' Path Item*
Module Parser::module() {
  const Path module_name = module_line();
  std::vector<Item> items;
  while (!at(end)) items.push_back(item());
  return {module_name, tree_.add_all(items), {0, peek().span.end}};
}

Path Parser::module_line() {
  const Place start = here();
  if (!accept(kw_module)) {
    if (!at(invalid)) {
      report(peek().span, missing_module_line).hint("add a first line such as `module Main`");
    }
    if (at(end) || at_declaration()) return {};
    fail();
  }
  const Path module_name = path("the module's name");
  if (!failed()) return module_name;
  recover(start, Resume::declaration);
  return {};
}

Item Parser::item() {
  const Place start = here();
  auto form = declaration(modifiers());
  if (failed()) {
    recover(start, Resume::declaration);
    if (!is<Id<Function>>(form)) form = Error{};
  }
  return {form, since(start)};
}

// Item = Modifier* (Import | Function | DataType | Alias | Constant | Resource | Pragma)
decltype(Item::form) Parser::declaration(Modifiers modifiers) {
  const Visibility visibility = modifiers.visibility();
  const bool is_alias = at(kw_type) && is_word(peek(1), word_alias) && peek(2).kind == identifier;
  if (!at_declaration()) {
    Diagnostic& fault =
        at(close_brace) ? report(peek().span, unopened_brace) : report_unexpected("a declaration");
    if (at(kw_var)) fault.hint("a top-level value is written `const name = value`");
    if (at_misspelt_function()) {
      fault.hint("a function starts with `func`").fix(peek().span, "func");
    }
    fail();
    return Error{};
  }
  if (!at(kw_func)) refuse(modifiers.entrypoint);
  if (!modifiers.exported || is_alias || !(at(kw_type) || at(kw_resource)))
    refuse(modifiers.opaque);
  if (at(kw_import) || at(kw_pragma)) refuse(modifiers.exported);

  if (at(kw_func)) {
    const Id<Function> id = function(modifiers);
    if (id) return id;
    return Error{};
  }
  if (at(kw_import)) return import();
  if (at(kw_resource)) return resource(visibility);
  if (at(kw_pragma)) return pragma();
  if (is_alias) return alias(modifiers.exported ? Visibility::exported : Visibility::hidden);
  if (at(kw_type)) return data_type(visibility);
  return constant(modifiers.exported ? Visibility::exported : Visibility::hidden);
}

// Modifier = 'export' | 'opaque' | 'entrypoint'
Parser::Modifiers Parser::modifiers() {
  Modifiers found;
  while (at(kw_export) || at(kw_opaque) || at(kw_entrypoint)) {
    Place& slot = at(kw_export) ? found.exported : at(kw_opaque) ? found.opaque : found.entrypoint;
    refuse(std::exchange(slot, &advance()));
  }
  return found;
}

Visibility Parser::Modifiers::visibility() const {
  if (!exported) return Visibility::hidden;
  return opaque ? Visibility::opaque : Visibility::exported;
}

void Parser::refuse(Place modifier) {
  if (!modifier) return;
  report(modifier->span, misplaced_modifier, info(modifier->kind).text)
      .fix({modifier->span.begin, modifier[1].span.begin}, "");
}

// Import = 'import' Path ('as' Name)?
Id<Import> Parser::import() {
  advance();
  Import node{path("a module's name")};
  if (accept(kw_as)) node.alias = name();
  return tree_.add(node);
}

// Function = 'func' Name '(' Parameter,* ')' Effects Results (Block | Foreign)
// Gives none if there is no name. After a broken header, the only part of the signature is one
// result, which is an error.
Id<Function> Parser::function(Modifiers modifiers) {
  const Place start = &advance();
  Function node{modifiers.exported ? Visibility::exported : Visibility::hidden,
                modifiers.entrypoint != nullptr, name("the function's name")};
  if (failed()) return {};
  signature(node);
  if (depth_ == 0) node.foreign = foreign();
  if (!node.foreign && !at(open_brace)) expected("`{`");
  if (failed()) {
    const Span span = node.name.span.after();
    node.params = {};
    node.effects = {};
    node.foreign = {};
    node.results = Range<TypeExpr>::of(tree_.add(TypeExpr{Error{}, span}));
    recover(start, Resume::body);
    if (failed()) node.body = Block{Range<Stmt>::of(tree_.add(Stmt{Error{}, span})), span};
  }
  const Setting returning(returned_, node.results.empty() ? Returned::nothing : Returned::values);
  if (!node.foreign && !node.body) node.body = block();
  return tree_.add(node);
}

void Parser::signature(Function& function) {
  function.params = parenthesised([&] { return parameter(); });
  function.effects = effects();
  const Span gap = previous().span.after();
  if (at(colon)) {
    report_unexpected("`->`")
        .hint("the result's type follows `->`")
        .fix(gap.through(peek().span), " ->");
  } else if (!at(arrow)) {
    return;
  }
  function.results = results(true);
  if (!at(kw_uses) && !at(kw_observes)) return;
  const Place late = here();
  const Span end_of_results = previous().span.after();
  const Range<Effect> late_effects = effects();
  if (function.effects.empty()) function.effects = late_effects;
  report(late->span, effects_after_results, info(late->kind).text)
      .fix(gap, fmt::format(" {}", source_[since(late)]))
      .fix(end_of_results.through(since(late)), "");
}

// Parameter = (Name | '_') ':' Type
Parameter Parser::parameter() {
  const Place start = here();
  const Identifier declared = at(underscore) ? Identifier{{}, advance().span} : name();
  if (!accept(colon)) expected("`:`").hint("give a name and its type, as in `count : Int`");
  return {declared, type(), since(start)};
}

// Rule | '(' Rule,+ ')'
// If `ungrouped` is not empty, a comma can only mean that the parentheses were forgotten.
template <class T, class Rule>
void Parser::one_or_group(List<T>& items, std::string_view ungrouped, Rule rule) {
  const Place start = here();
  if (at(open_paren) && peek(1).kind != close_paren) {
    for (const T& item : bracketed(open_paren, close_paren, rule)) items.push_back(item);
    return;
  }
  items.push_back(rule());
  if (ungrouped.empty() || !at(comma)) return;
  while (accept(comma)) items.push_back(rule());
  const std::string grouped = fmt::format("({})", source_[since(start)]);
  report(since(start), list_needs_parentheses, ungrouped)
      .hint(fmt::format("write `{} {}`", info(start[-1].kind).text, grouped))
      .fix(since(start), grouped);
}

// Effects = (('uses' | 'observes') (Effect | '(' Effect,+ ')'))*
Range<Effect> Parser::effects() {
  List<Effect> items;
  while (at(kw_uses) || at(kw_observes)) {
    const TokenKind access = advance().kind;
    one_or_group(items, is_in_type_ ? "" : "resources", [&] { return effect(access); });
  }
  return tree_.add_all(items);
}

// Effect = Path | "'" Name
Effect Parser::effect(TokenKind access) {
  const Place start = here();
  const bool is_variable = accept(apostrophe);
  return {access, is_variable, is_variable ? Path::of(tree_.add(name())) : path("a resource"),
          since(start)};
}

// Results = '->' (Type | '(' Type,+ ')')
Range<TypeExpr> Parser::results(bool ends_header) {
  advance();
  List<TypeExpr> items;
  one_or_group(items, ends_header ? "results" : "", [&] { return type(); });
  return tree_.add_all(items);
}

// Foreign = 'foreign' '(' Name ')'
std::optional<Identifier> Parser::foreign() {
  if (!accept(kw_foreign)) return std::nullopt;
  expect(open_paren);
  const Identifier symbol = name();
  expect(close_paren);
  return symbol;
}

// DataType = 'type' Name TypeParameters ('=' Constructor ('|' Constructor)* | Foreign)
DataType Parser::data_type(Visibility visibility) {
  advance();
  DataType node{visibility, name("the type's name"), type_parameters(), {}, foreign()};
  if (node.foreign) return node;
  expect(equals);
  List<Constructor> constructors;
  do {
    constructors.push_back(constructor());
  } while (accept(bar));
  // A constructor without its `|` would otherwise be lost with no trace of whose it was.
  if (at(identifier) && !at_declaration() && peek().indent > 0) expected("`|`");
  node.constructors = tree_.add_all(constructors);
  return node;
}

// Alias = 'type' 'alias' Name TypeParameters '=' Type
Alias Parser::alias(Visibility visibility) {
  advance();
  advance();
  Alias node{visibility, name(), type_parameters()};
  expect(equals);
  node.type = tree_.add(type());
  return node;
}

// TypeParameters = ('(' ("'" Name),* ')')?
Range<Identifier> Parser::type_parameters() {
  if (!at(open_paren)) return {};
  return parenthesised([&] {
    if (!accept(apostrophe)) {
      expected("a type variable").hint("a type variable starts with an apostrophe, as in `'t`");
    }
    return name();
  });
}

// Constructor = Name ('(' Parameter,* ')')?
Constructor Parser::constructor() {
  const Place start = here();
  Constructor node{name("a constructor")};
  if (at(open_paren)) node.params = parenthesised([&] { return parameter(); });
  node.span = since(start);
  return node;
}

// Constant = 'const' Name (':' Type)? '=' Expr
Constant Parser::constant(Visibility visibility) {
  advance();
  Constant node{visibility, name("the constant's name")};
  if (accept(colon)) node.type = tree_.add(type());
  expect(equals);
  node.value = stored_expression();
  return node;
}

// Resource = 'resource' Name 'from' Path
Resource Parser::resource(Visibility visibility) {
  advance();
  const Identifier declared = name("the resource's name");
  if (!accept(kw_from)) expected("`from`").hint("a resource is part of another, as in `from IO`");
  return {visibility, declared, path("a resource")};
}

// Pragma = 'pragma' Name '(' String,* ')'
Pragma Parser::pragma() {
  advance();
  return {name(), parenthesised([&] {
            if (!at(string)) expected("a string");
            return Expr{primary_form(), previous().span};
          })};
}

// Type = "'" Name | Path ('(' Type,* ')')? | 'func' '(' Type,* ')' Effects Results?
//      | '(' Type,+ ')'
TypeExpr Parser::type() {
  const auto nesting = nest();
  const Setting in_type(is_in_type_, true);
  const Place start = here();
  const auto inner = [&] { return type(); };
  if (accept(apostrophe)) return {TypeVariable{name()}, since(start)};
  if (accept(kw_func)) {
    FunctionType node{parenthesised(inner), effects()};
    if (at(arrow)) node.results = results(false);
    return {node, since(start)};
  }
  if (at(open_paren)) {
    const List<TypeExpr> items = bracketed(open_paren, close_paren, inner);
    if (items.size() == 1) return items.front();
    if (!is_tuple_size(since(start), items.size())) return {Error{}, since(start)};
    return {TupleType{tree_.add_all(items)}, since(start)};
  }
  NamedType node{path("a type")};
  if (at(open_paren)) node.arguments = parenthesised(inner);
  if (at(less) || (at(open_bracket) && is_adjacent())) {
    expected("`(`").hint("a type's arguments go in parentheses, as in `List(Int)`");
  }
  return {node, since(start)};
}

Identifier Parser::name(std::string_view what) {
  if (!at(identifier)) expected(what);
  const Token& token = advance();
  return {token.value, token.span};
}

// Path = Name ('.' Name)*
Path Parser::path(std::string_view what) {
  const std::uint32_t mark = tree_.count<Identifier>();
  tree_.add(name(what));
  while (accept(dot)) {
    tree_.add(name());
    limit_depth(tree_.count<Identifier>() - mark);  // Each may be a field of the one before.
  }
  return tree_.since<Identifier>(mark);
}

}  // namespace plasma::ast
