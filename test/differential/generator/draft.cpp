#include "test/differential/generator/draft.h"

#include <algorithm>
#include <span>

namespace plasma::generator {
namespace {

// A marked part is: `opening`, a letter for its sort, the part, `divider`, its stand-in, `closing`.
constexpr char opening = '\1';
constexpr char divider = '\2';
constexpr char closing = '\3';

struct Part {
  std::size_t begin;
  std::size_t middle;
  std::size_t end;
};

// Each comes before those within it, and after those that follow it: uses before declarations.
std::vector<Part> parts_of(const Draft& draft) {
  std::vector<Part> parts;
  std::vector<std::size_t> open;
  for (std::size_t at = draft.size(); at-- > 0;) {
    if (draft[at] == closing) {
      open.push_back(parts.size());
      parts.push_back({.end = at + 1});
    } else if (draft[at] == divider) {
      parts[open.back()].middle = at;
    } else if (draft[at] == opening) {
      parts[open.back()].begin = at;
      open.pop_back();
    }
  }
  return parts;
}

Drafts stand_ins(const Draft& draft, const std::vector<Part>& parts, std::size_t index) {
  constexpr std::size_t most = 8;
  const Part& whole = parts[index];
  Drafts found{draft.substr(whole.middle + 1, whole.end - whole.middle - 2)};
  for (const Part& inner : std::span(parts).subspan(index + 1)) {
    if (inner.begin < whole.begin || found.size() == most) break;
    if (draft[inner.begin + 1] != draft[whole.begin + 1]) continue;
    found.push_back(draft.substr(inner.begin, inner.end - inner.begin));
  }
  return found;
}

}  // namespace

Draft fill(std::string_view form, const Drafts& parts) {
  Draft draft;
  for (auto part = parts.begin(); const char letter : form) {
    letter == '@' ? draft += * part++ : draft += letter;
  }
  return draft;
}

Draft join(const Drafts& parts, std::string_view separator) {
  Draft draft;
  for (const Draft& part : parts) (draft += &part == parts.data() ? "" : separator) += part;
  return draft;
}

std::string places(std::size_t count) { return join(Drafts(count, "@")); }

void replace_all(Draft& draft, std::string_view old, std::string_view with) {
  for (std::size_t at = 0; (at = draft.find(old, at)) != Draft::npos; at += with.size()) {
    draft.replace(at, old.size(), with);
  }
}

Draft replaceable(const Draft& part, const Draft& plainer, std::size_t sort) {
  if (part == plainer) return part;
  return Draft{opening, static_cast<char>('A' + sort % 26)} + part + divider + plainer + closing;
}

Draft removable(const Draft& part) { return Draft{opening, ' '} + part + divider + closing; }

std::string text_of(const Draft& draft) {
  std::string text;
  for (std::size_t at = 0; at < draft.size(); ++at) {
    if (draft[at] == opening) {
      ++at;
    } else if (draft[at] == divider) {
      at = draft.find(closing, at);
    } else {
      text += draft[at];
    }
  }
  return text;
}

std::map<std::string, std::string> files_of(std::string_view text) {
  constexpr std::string_view heading = "//--- ";
  std::map<std::string, std::string> files;
  for (std::size_t at = text.find(heading); at != std::string_view::npos;) {
    const std::size_t name = at + heading.size();
    const std::size_t body = text.find('\n', name) + 1;
    at = text.find(heading, body);
    files.emplace(text.substr(name, body - name - 1), text.substr(body, at - body));
  }
  return files;
}

Draft shrink(Draft draft, const std::function<bool(const std::string& text)>& fails) {
  for (Draft before; before != draft;) {
    before = draft;
    std::vector<Part> parts = parts_of(draft);
    for (std::size_t index = 0; index < parts.size();) {
      const auto with = [&, part = parts[index]](const Draft& stand_in) {
        return Draft(draft).replace(part.begin, part.end - part.begin, stand_in);
      };
      const Drafts choices = stand_ins(draft, parts, index);
      const auto good = std::ranges::find_if(
          choices, [&](const Draft& stand_in) { return fails(text_of(with(stand_in))); });
      if (good == choices.end()) {
        ++index;
      } else {
        draft = with(*good);
        parts = parts_of(draft);
      }
    }
  }
  return draft;
}

}  // namespace plasma::generator
