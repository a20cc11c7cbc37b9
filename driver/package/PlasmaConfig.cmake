# Gives the target Plasma::semantic. docs/building.md shows its use.
include(CMakeFindDependencyMacro)
find_dependency(Boost 1.81)
find_dependency(fmt 9)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/PlasmaTargets.cmake)
