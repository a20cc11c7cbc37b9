# The installer compiles this into executables. It is built here only so that it is checked.
add_library(plasma_native_main OBJECT main.cpp)
target_link_libraries(plasma_native_main PRIVATE plasma_runtime)
