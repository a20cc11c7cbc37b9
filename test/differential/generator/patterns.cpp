// A match must cover every value and have no useless arm. So a type's values are first split into
// cases, and then each arm is made by widening a case that no earlier arm covers.
#include <algorithm>

#include "test/differential/generator/generator.h"

namespace plasma::generator {

Draft Generator::match(const std::function<Draft()>& arm) {
  Type type = any_type(1);
  if (random_.percent(15)) type = named("Tuple", {type, any_type(1)});
  const Draft subject = expression(type);
  const Patterns cases = cases_of(type, random_.one_of({2, 4, 8, 30}), true);

  Draft arms;
  int wanted = random_.between(1, 5);
  for (Patterns left = cases; !left.empty();) {
    const Scope scope(*this);
    Pattern pattern = wanted-- > 0 ? widen(random_.one_of(left), cases) : Pattern{.type = type};
    name_parts(pattern);
    const Draft written = write(pattern);
    if (wanted >= 0 && random_.percent(15)) {
      arms += removable(fill("@ if @ -> @\n", {written, expression(bool_type), arm()}));
    } else {
      arms += removable(fill("@ -> @\n", {written, arm()}));
      std::erase_if(left, [&](const Pattern& value) { return covers(pattern, value); });
    }
  }
  return fill("match (@) {\n@}", {subject, arms});
}

// No two overlap, if a `_` beside literals is read as all other values. There are about `room`.
Generator::Patterns Generator::cases_of(const Type& type, std::size_t room, bool is_refutable) {
  Patterns cases{{.type = type}};
  static const std::map<std::string_view, Drafts> literals{
      {"Int", {"0", "1", "2", "3", "-1", "4", "5", "7", "100", "4294967296"}},
      {"String", {R"("")", R"("a")", R"("ab")", R"("abc")", R"("é")", R"("0")"}},
      {"CodePoint", {R"("a")", R"("b")", R"("é")", R"("😀")"}}};
  if (is_refutable && literals.contains(type.name.text())) {
    for (const Draft& literal : literals.at(type.name.text())) {
      if (cases.size() < room && random_.percent(70)) cases.push_back({literal, type});
    }
  }
  const std::vector<Use> constructors = constructors_of(type);
  if (constructors.empty() || (constructors.size() > 1 && (room < 2 || !is_refutable)))
    return cases;

  cases.clear();
  for (const auto& [form, signature] : constructors) {
    Patterns product{{form, type}};
    for (const Type& field : signature.arguments) {
      const std::size_t share =
          room / std::min<std::size_t>(constructors.size(), 2) / product.size();
      const Patterns parts =
          random_.percent(70) ? cases_of(field, share, is_refutable) : Patterns{{.type = field}};
      for (const Pattern& start : std::exchange(product, {})) {
        for (const Pattern& part : parts) product.emplace_back(start).parts.push_back(part);
      }
    }
    cases.insert(cases.end(), product.begin(), product.end());
  }
  return cases;
}

// `peers` are the cases that may stand in the same place.
Generator::Pattern Generator::widen(const Pattern& pattern, const Patterns& peers) {
  Pattern wider = pattern;
  for (std::size_t index = 0; index < wider.parts.size(); ++index) {
    Patterns part_peers;
    for (const Pattern& peer : peers) {
      if (peer.form == pattern.form) part_peers.push_back(peer.parts[index]);
    }
    Pattern& part = wider.parts[index];
    part = random_.percent(25) ? Pattern{.type = part.type} : widen(part, part_peers);
  }
  const Pattern other = random_.one_of(peers);
  if (wider.form.empty() || other.form.empty() || covers(wider, other) || random_.percent(80)) {
    return wider;
  }
  return {"(@ | @)", pattern.type, {wider, other}, true};
}

bool Generator::covers(const Pattern& pattern, const Pattern& value) {
  if (pattern.is_choice) return covers(pattern.parts[0], value) || covers(pattern.parts[1], value);
  return pattern.form.empty() ||
         (pattern.form == value.form && std::ranges::equal(pattern.parts, value.parts, covers));
}

void Generator::name_parts(Pattern& pattern) {
  if (random_.percent(pattern.form.empty() ? 80 : 10)) pattern.binding = bind(pattern.type);
  if (!pattern.is_choice) {
    for (Pattern& part : pattern.parts) name_parts(part);
    return;
  }
  if (pattern.parts[0].is_choice || pattern.parts[1].is_choice) return;
  for (Pattern& left : pattern.parts[0].parts) {
    for (Pattern& right : pattern.parts[1].parts) {
      if (left.type != right.type || !left.binding.empty() || !right.binding.empty()) continue;
      left.binding = right.binding = bind(left.type);
    }
  }
}

Draft Generator::write(const Pattern& pattern) {
  if (pattern.form.empty()) return pattern.binding.empty() ? "_" : "var " + pattern.binding;
  Drafts parts;
  for (const Pattern& part : pattern.parts) parts.push_back(write(part));
  const Draft whole = fill(pattern.form, parts);
  return pattern.binding.empty() ? whole : fill("(@ as var @)", {whole, pattern.binding});
}

Draft Generator::irrefutable(const Type& type) {
  Pattern pattern = random_.percent(40) ? cases_of(type, 1, false)[0] : Pattern{.type = type};
  name_parts(pattern);
  return write(pattern);
}

std::string Generator::bind(const Type& type) {
  std::string name = fresh("v");
  introduce(name, type);
  return name;
}

void Generator::introduce(const std::string& name, const Type& type) {
  variables_.push_back({name, type});
  if (type.is_function()) recipes_.push_back({name, type, 80});
}

}  // namespace plasma::generator
