# Writes OUTPUT, which defines compiler_version() as RELEASE and a digest of the files in SOURCES.
foreach(source IN LISTS SOURCES)
  file(SHA1 ${source} digest)
  string(APPEND digests ${digest})
endforeach()
string(SHA1 digest "${digests}")
string(SUBSTRING ${digest} 0 8 digest)
file(WRITE ${OUTPUT} "#include <string_view>
namespace plasma::driver {
std::string_view compiler_version() { return \"${RELEASE}+${digest}\"; }
}
")
