# Makes `profile`, by building an instrumented compiler and having it compile some programs. Passes
# have no hot spots, only a great many small calls and branches, so this is what speeds them all.
# It is made once: code that changes later, or that the training never ran, is optimised without it.
set(profile ${PROJECT_BINARY_DIR}/plasma.profdata)
set(training ${PROJECT_BINARY_DIR}/training)
string(REGEX MATCH "^[0-9]+" clang_release ${CMAKE_CXX_COMPILER_VERSION})
find_program(PROFDATA NAMES llvm-profdata-${clang_release} llvm-profdata REQUIRED)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)

file(GLOB programs docs/examples/*.p test/bench/programs/*/*.p)
foreach(program IN LISTS programs)
  list(APPEND lessons COMMAND ${CMAKE_COMMAND} -E env LLVM_PROFILE_FILE=${training}/counts/%m
       ${training}/bin/plasma build ${program} -o ${training}/program.pz --rebuild
       --build-dir ${training}/modules --library-dir ${PROJECT_SOURCE_DIR}/codegen/runtime/library)
endforeach()

add_custom_command(OUTPUT ${profile}
  COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${training} -G ${CMAKE_GENERATOR}
          --log-level=WARNING -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_BUILD_TYPE=None
          -DCMAKE_UNITY_BUILD=${CMAKE_UNITY_BUILD} -DBUILD_TESTING=OFF -DPLASMA_PROFILE_GUIDED=OFF
          "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}"
          "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS} -O0 -DNDEBUG -fprofile-instr-generate"
  COMMAND ${CMAKE_COMMAND} --build ${training} --target plasma --parallel ${cores}
  ${lessons}
  COMMAND ${PROFDATA} merge --sparse ${training}/counts -o ${profile}
  COMMAND ${CMAKE_COMMAND} -E rm -r ${training}
  COMMENT "Building a first compiler, to profile it" USES_TERMINAL VERBATIM)
add_custom_target(profile DEPENDS ${profile})

function(guide_by_profile target)
  add_dependencies(${target} profile)
  target_compile_options(${target} PRIVATE -fprofile-instr-use=${profile}
                         -Wno-profile-instr-out-of-date -Wno-profile-instr-unprofiled)
endfunction()
