#include "ast/base/archive.h"

namespace plasma {

void Encoder::make_room(std::size_t count) {
  if (static_cast<std::size_t>(end_ - next_) >= count) return;
  const std::size_t size = next_ - bytes_.data();
  bytes_.resize(2 * size + count + 200);
  next_ = &bytes_[size];
  end_ = &bytes_[bytes_.size()];
}

void Encoder::write_any_number(std::uint64_t number) {
  make_room(10);
  char* out = next_;
  for (; number >= 0x80; number >>= 7) *out++ = static_cast<char>(number | 0x80);
  *out = static_cast<char>(number);
  next_ = out + 1;
}

void Encoder::write_text(std::string_view text) {
  write_number(text.size());
  make_room(text.size());
  next_ += text.copy(next_, text.size());
}

std::string Encoder::finish() && {
  bytes_.resize(next_ - bytes_.data());
  return std::move(bytes_);
}

void Encoder::write(const Name& name) {
  const auto [entry, is_new] = name_positions_.try_emplace(name, name_positions_.size() + 1);
  write_number(is_new ? 0 : entry->second);
  if (is_new) write_text(name.text());
}

std::uint64_t Decoder::fail() {
  failed_ = true;
  rest_ = {};
  return 0;
}

std::string_view Decoder::read_text() {
  std::uint64_t size = read_number();
  if (size > rest_.size()) size = fail();
  const std::string_view text = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return text;
}

void Decoder::read(Name& name) {
  const std::uint64_t position = read_below(names_.size() + 1);
  name = position == 0 ? names_.emplace_back(read_text()) : names_[position - 1];
}

}  // namespace plasma
