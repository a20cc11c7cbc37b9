#include "driver/coordinator/object_file.h"

#include "ast/base/archive.h"
#include "ast/base/hash.h"
#include "driver/coordinator/library.h"
#include "driver/coordinator/messages.h"

namespace plasma::driver {
namespace {

struct Format {
  std::string_view magic;
  std::string_view description;
};
constexpr Format object_format{"\x7FPZO", "a compiled module"};
constexpr Format bundle_format{"\x7FPZL", "a library"};

constexpr std::size_t checksum_size = 16;

std::string checksum(std::string_view bytes) { return fmt::format("{:016x}", hash_bytes(bytes)); }

template <class T>
std::string seal(const Format& format, const T& value) {
  const std::string body = fmt::format("{}\n{}", compiler_version(), encode(value));
  return fmt::format("{}{}{}", format.magic, checksum(body), body);
}

template <class T>
std::optional<T> unseal(const Format& format, std::string_view bytes, Diagnostics& diagnostics) {
  const std::size_t header_size = format.magic.size() + checksum_size;
  const std::string_view body = bytes.substr(std::min(header_size, bytes.size()));
  if (bytes.starts_with(fmt::format("{}{}", format.magic, checksum(body)))) {
    const std::string_view version = body.substr(0, body.find('\n'));
    if (version != compiler_version()) {
      diagnostics.report({}, messages::other_version, std::string(version),
                         std::string(compiler_version()));
      return std::nullopt;
    }
    if (std::optional<T> value = decode<T>(body.substr(body.find('\n') + 1))) return value;
  }
  diagnostics.report({}, messages::damaged_file, format.description);
  return std::nullopt;
}

}  // namespace

std::string write_object(const Object& object) { return seal(object_format, object); }
std::string write_bundle(const Bundle& bundle) { return seal(bundle_format, bundle); }
bool is_bundle(std::string_view bytes) { return bytes.starts_with(bundle_format.magic); }

std::optional<Object> read_object(std::string_view bytes, Diagnostics& diagnostics) {
  return unseal<Object>(object_format, bytes, diagnostics);
}
std::optional<Bundle> read_bundle(std::string_view bytes, Diagnostics& diagnostics) {
  return unseal<Bundle>(bundle_format, bytes, diagnostics);
}

std::string encode_core(const core::Module& module) { return encode(module); }
std::optional<core::Module> decode_core(std::string_view bytes) {
  return decode<core::Module>(bytes);
}

}  // namespace plasma::driver
