// Chooses line breaks, in linear time, after Oppen's "Prettyprinting" (1980).
//
// Text is put into nested groups. A group that fits in the rest of its line stays on it; one that
// does not is broken at each of its own breaks, and the groups inside it choose for themselves.
// Unlike Oppen's, a group is indented from the line on which it starts, and not from its column.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace plasma::ast {

class Layout {
 public:
  static constexpr int line_width = 100;
  static constexpr int indent_width = 4;

  enum class Indent : std::uint8_t {
    none,
    always,
    hanging,  // Unless the group starts its line.
  };

  enum class Break : std::uint8_t {
    soft,   // Nothing, unless the group is broken.
    space,  // A space, unless the group is broken.
    fill,   // A space, unless the text up to the group's next `fill` does not fit.
    line,   // Always a new line. It breaks every group around it.
    blank,  // The same, after an empty line.
  };

  explicit Layout(std::string_view line_ending) : line_ending_(line_ending) { open(Indent::none); }

  void open(Indent indent);
  void close();
  // Lets the open group stay unbroken if it fits as far as the next break, whatever comes after.
  void hug();

  // The text must outlive the layout.
  void text(std::string_view text);
  void text_if_broken(std::string_view text);
  // Text that ends its line, and may run over the edge rather than break what came before.
  void remark(std::string_view text);
  // Breaks in a row make one, which takes the indentation of the last.
  void add(Break kind);
  // A break that goes back to the indentation of the group's first line.
  void add_outer(Break kind);

  // Writes out what has been added. No group may be open.
  void flush();
  std::string finish() &&;

 private:
  enum class Kind : std::uint8_t { text, text_if_broken, open, close, inner_break, outer_break };

  struct Piece {
    Kind kind;
    Break gap = Break::soft;
    Indent indent = Indent::none;
    // Of a text, or of all that an `open` or a `fill` must fit. Until that is known, it is minus
    // the position at which it starts.
    std::int64_t width = 0;
    std::string_view text;
  };

  // The pieces of an open group that are still being measured. Zero is none.
  struct Measures {
    std::uint32_t group;
    std::uint32_t fill = 0;
  };

  struct Frame {
    int outer;
    int inner;
    bool is_broken;
  };

  void add(Kind kind, Break gap);
  void end_measure(std::uint32_t& piece);
  void settle_measures();
  bool fits(const Piece& piece) const;
  void write(const Piece& piece);
  void write_text(std::string_view text, std::int64_t width);
  void write_break(const Piece& piece);

  std::string_view line_ending_;

  std::vector<Piece> pieces_;
  std::int64_t position_ = 0;  // The width of all the pieces on one line.
  std::vector<Measures> open_;
  std::vector<std::uint32_t> ending_;  // Measures that run on to the next break.

  std::vector<Frame> frames_;
  std::string out_;
  std::int64_t column_ = 0;
  int line_indent_ = 0;
  int newlines_owed_ = 0;
  bool is_space_owed_ = false;
};

}  // namespace plasma::ast
