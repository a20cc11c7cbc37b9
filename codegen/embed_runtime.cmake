# Writes OUTPUT, which defines what embedded_runtime.h declares from the FILES under ROOT.
set(entries "")
set(whole "")
foreach(file IN LISTS FILES)
  file(READ ${file} text)
  file(RELATIVE_PATH path ${ROOT} ${file})
  string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
  if(path MATCHES "\\.cpp$")
    string(APPEND whole "#include \"${path}\"\n")
  endif()
endforeach()
string(APPEND entries "{\"runtime.cpp\", R\"embedded(${whole})embedded\"},\n")

file(WRITE runtime.cpp "${whole}")
execute_process(COMMAND ${CLANG} @${ROOT}/codegen/runtime/native/flags -I ${ROOT} -c runtime.cpp
                COMMAND_ERROR_IS_FATAL ANY)
file(READ runtime.o object HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" object ${object})

file(WRITE ${OUTPUT} "#include \"codegen/embedded_runtime.h\"
std::span<const plasma::EmbeddedFile> plasma::runtime_sources() {
static constexpr EmbeddedFile files[] = {\n${entries}};\nreturn files;\n}
std::string_view plasma::runtime_object() {
static constexpr char bytes[] = \"${object}\";\nreturn {bytes, sizeof bytes - 1};\n}\n")
