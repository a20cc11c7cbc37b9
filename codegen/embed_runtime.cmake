# Writes OUTPUT, which defines runtime_sources() as the FILES under ROOT.
set(entries "")
foreach(file IN LISTS FILES)
  file(READ ${file} text)
  file(RELATIVE_PATH path ${ROOT} ${file})
  string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"codegen/embedded_runtime.h\"
std::span<const plasma::EmbeddedFile> plasma::runtime_sources() {
static constexpr EmbeddedFile files[] = {\n${entries}};\nreturn files;\n}\n")
