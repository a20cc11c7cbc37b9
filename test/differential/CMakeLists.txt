file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(differential ${sources})
target_include_directories(differential PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(differential PRIVATE plasma_compiler)
target_compile_options(differential PRIVATE -O1)
set_target_properties(differential PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} UNITY_BUILD_BATCH_SIZE 0)
add_test(NAME differential COMMAND differential --count 1000 --native 20)
