plasma_library(runtime)
