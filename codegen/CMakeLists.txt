add_subdirectory(runtime)

# Native executables take the runtime as one object. The compiler carries that for this machine,
# and its sources for others. The flags of this build, such as sanitisers, must not reach it.
find_program(CLANG clang-19 REQUIRED)
file(GLOB_RECURSE runtime_files CONFIGURE_DEPENDS runtime/*.h runtime/*.cpp runtime/flags)
add_custom_command(
  OUTPUT embedded_runtime.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${runtime_files}" -DCLANG=${CLANG}
          -DOUTPUT=embedded_runtime.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_runtime.cmake
  DEPENDS ${runtime_files} embed_runtime.cmake
  VERBATIM)

plasma_library(codegen)
target_sources(plasma_codegen PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_runtime.cpp)
# Static, because each shared library slows the start of every command.
find_library(FFI_LIBRARY libffi_pic.a REQUIRED)
target_link_libraries(plasma_codegen PUBLIC plasma_core plasma_runtime PRIVATE ${FFI_LIBRARY})
# The interpreter's handlers rely on their calls of each other becoming jumps.
target_compile_options(plasma_codegen PRIVATE $<$<CXX_COMPILER_ID:GNU>:-O2>)
