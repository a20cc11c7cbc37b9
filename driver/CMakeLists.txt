plasma_library(driver)
target_link_libraries(plasma_driver PUBLIC plasma_codegen)

# Compiled modules and cached builds are good only for a compiler made from the very same sources.
set(patterns ast/* precore/* core/* codegen/* driver/*)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE versioned CONFIGURE_DEPENDS ${patterns})
add_custom_command(OUTPUT version.cpp
  COMMAND ${CMAKE_COMMAND} -DRELEASE=${PROJECT_VERSION} "-DSOURCES=${versioned}"
          -DOUTPUT=version.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/main/version.cmake
  DEPENDS ${versioned} COMMENT "Taking the compiler's version" VERBATIM)
target_sources(plasma_driver PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)

# The pages' styles and scripts, and the comments that `plasma explain` shows.
set(assets ${versioned})
list(FILTER assets INCLUDE REGEX "(\\.css|\\.js|/messages\\.h)$")
add_custom_command(OUTPUT assets.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${assets}" -DOUTPUT=assets.cpp
          -P ${CMAKE_CURRENT_SOURCE_DIR}/tools/common/embed.cmake
  DEPENDS ${assets} COMMENT "Embedding the tools' texts" VERBATIM)
target_sources(plasma_driver PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)

set(other_names plzbuild plzc plzlnk plzrun plzasm plzdisasm)
add_subdirectory(main)
add_subdirectory(package)
