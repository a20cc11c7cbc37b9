plasma_library(core)
target_link_libraries(plasma_core PUBLIC plasma_precore)
