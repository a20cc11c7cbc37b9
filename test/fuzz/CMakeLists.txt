add_executable(fuzz mutate.cpp targets.cpp)
target_link_libraries(fuzz PRIVATE plasma_compiler)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
