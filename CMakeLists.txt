cmake_minimum_required(VERSION 3.25)

# Native code needs this compiler anyway.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  set(CMAKE_CXX_COMPILER clang++-19)
endif()
project(Plasma VERSION 0.1.0 DESCRIPTION "Compiler and tools for the Plasma language" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Clang warns of deprecated calls inside libstdc++ 12 itself.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-deprecated-declarations)

set(PLASMA_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(PLASMA_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only")
  if(PLASMA_SANITIZE STREQUAL "thread")
    # Its tests are few and small, so building is most of the cost.
    set(CMAKE_CXX_FLAGS_RELEASE "-O0 -gline-tables-only")
  endif()
  add_compile_options(-fsanitize=${PLASMA_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${PLASMA_SANITIZE})
endif()

option(CMAKE_UNITY_BUILD "Compile each folder as one file" ON)

# Makes the library plasma_NAME from the sources under the current folder, less any sub-folder that
# is a library of its own. Its include path holds a link to that folder and nothing else of the
# project, so code can include only what it links to.
function(plasma_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB inner_lists */CMakeLists.txt)
  foreach(inner_list IN LISTS inner_lists)
    cmake_path(GET inner_list PARENT_PATH inner)
    file(GLOB_RECURSE inner_sources ${inner}/*.cpp)
    list(REMOVE_ITEM sources ${inner_sources})
  endforeach()
  add_library(plasma_${name} STATIC ${sources})

  # A unity build compiles each sub-folder as one file.
  set_target_properties(plasma_${name} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH group)
    cmake_path(GET group FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()

  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${include_root}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/${folder} SYMBOLIC)
  target_include_directories(plasma_${name} PUBLIC $<BUILD_INTERFACE:${include_root}>)
endfunction()

find_package(Boost 1.81 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(ast)
add_subdirectory(precore)
add_subdirectory(core)
add_subdirectory(codegen)
add_subdirectory(driver)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(test)
endif()
