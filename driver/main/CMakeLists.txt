set(library ${PROJECT_SOURCE_DIR}/codegen/runtime/library)
file(GLOB library_sources CONFIGURE_DEPENDS ${library}/*.p)
set(image ${CMAKE_CURRENT_BINARY_DIR}/library.image)

add_executable(precompile precompile.cpp)
target_link_libraries(precompile PRIVATE plasma_driver)
set_target_properties(precompile PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT ${image}
  COMMAND precompile ${library} ${image}
  DEPENDS precompile ${library_sources} COMMENT "Compiling the standard library")

add_library(plasma_image STATIC library_image.cpp)
set_source_files_properties(library_image.cpp PROPERTIES
  OBJECT_DEPENDS ${image} SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(plasma_image PRIVATE PLASMA_LIBRARY_IMAGE="${image}")
target_include_directories(plasma_image PRIVATE ${PROJECT_BINARY_DIR}/include/driver)

# What any program that compiles Plasma links to.
add_library(plasma_compiler INTERFACE)
target_link_libraries(plasma_compiler INTERFACE plasma_driver plasma_image)
target_compile_features(plasma_compiler INTERFACE cxx_std_20)

add_executable(plasma plasma.cpp)
target_link_libraries(plasma PRIVATE plasma_compiler)
# The sanitizers have an allocator of their own.
if(NOT PLASMA_SANITIZE)
  target_sources(plasma PRIVATE allocator.cpp)
  # Each shared library slows the start of every command. Foreign C++ code brings its own library,
  # and must see nothing of this one.
  target_link_options(plasma PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
foreach(name IN LISTS other_names)
  file(CREATE_LINK plasma ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name} SYMBOLIC)
endforeach()
