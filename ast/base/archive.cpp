#include "ast/base/archive.h"

#include <boost/endian/conversion.hpp>

namespace plasma {

char* Encoder::room_for(std::size_t count) {
  if (bytes_.size() - size_ < count) [[unlikely]]
    bytes_.resize(2 * size_ + count + 200);
  return &bytes_[size_];
}

// The lengths of numbers cannot be predicted, so this does not branch on those up to four bytes.
void Encoder::write_number(std::uint64_t number) {
  char* out = room_for(10);
  for (; number >> 28 != 0; number >>= 7, ++size_) *out++ = static_cast<char>(number | 0x80);
  const unsigned extra = (std::bit_width(number | 1) - 1) / 7;
  const auto groups = static_cast<std::uint32_t>(
      (number & 0x7F) | (number << 1 & 0x7F00) | (number << 2 & 0x7F0000) |
      (number << 3 & 0x7F000000) | 0x808080U >> 8 * (3 - extra));
  size_ += extra + 1;
  boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(out), groups);
}

void Encoder::write_text(std::string_view text) {
  write_number(text.size());
  size_ += text.copy(room_for(text.size()), text.size());
}

std::string Encoder::finish() && {
  bytes_.resize(size_);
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
