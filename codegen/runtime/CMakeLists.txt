plasma_library(runtime)
add_subdirectory(native)
