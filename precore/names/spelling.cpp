#include "precore/names/spelling.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace plasma::precore {
namespace {

constexpr std::size_t longest_compared = 64;

// Insertions, deletions, replacements and swaps of neighbours, whatever the case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) {
    return std::tolower(static_cast<unsigned char>(a[i - 1])) ==
           std::tolower(static_cast<unsigned char>(b[j - 1]));
  };
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

Name likely_meant(Name written, std::span<const Name> names) {
  const std::string_view text = written.text();
  if (text.size() > longest_compared) return {};
  Name best;
  std::size_t too_far = text.size() / 3 + 1;
  for (const Name name : names) {
    const std::size_t size = name.text().size();
    if (name == written || size >= text.size() + too_far || text.size() >= size + too_far) continue;
    if (const std::size_t distance = edit_distance(text, name.text()); distance < too_far) {
      best = name;
      too_far = distance;
    }
  }
  return best;
}

}  // namespace plasma::precore
