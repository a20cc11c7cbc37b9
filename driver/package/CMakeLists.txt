# What `cmake --install` and CPack ship. `plasma` holds its library and its runtime, so it runs from
# any prefix and can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS plasma)
install(FILES completion.bash RENAME plasma
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completion.zsh RENAME _plasma DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)

add_custom_command(OUTPUT plasma.1
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE_DIR:plasma> ${other_names} > plasma.1
  DEPENDS plasma manual.sh COMMENT "Writing the manual page")
add_custom_target(manual ALL DEPENDS plasma.1)
set(man1 ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/plasma.1 DESTINATION ${man1})

foreach(name IN LISTS other_names)
  install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name} TYPE BIN)
  file(CREATE_LINK plasma.1 ${CMAKE_CURRENT_BINARY_DIR}/${name}.1 SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.1 DESTINATION ${man1})
endforeach()

set(manual_folder ${CMAKE_INSTALL_DATADIR}/doc/plasma)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
        DESTINATION ${manual_folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${manual_folder} PATTERN _build EXCLUDE)

# The semantic interface, for `find_package(Plasma)`.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/plasma)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/ast DESTINATION ${headers}
        FILES_MATCHING PATTERN *.h PATTERN *.def)
install(FILES ../semantic/semantic.h DESTINATION ${headers}/driver/semantic)
install(FILES ../system/workers.h DESTINATION ${headers}/driver/system)

set(libraries ast precore core runtime codegen driver image compiler)
list(TRANSFORM libraries PREPEND plasma_)
set_target_properties(plasma_compiler PROPERTIES EXPORT_NAME semantic)
install(TARGETS ${libraries} EXPORT targets
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/plasma INCLUDES DESTINATION ${headers})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Plasma)
install(EXPORT targets FILE PlasmaTargets.cmake NAMESPACE Plasma:: DESTINATION ${package_folder})
write_basic_package_version_file(PlasmaConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES PlasmaConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/PlasmaConfigVersion.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME plasma)
set(CPACK_PACKAGE_CONTACT "The Plasma compiler's maintainers")
set(CPACK_PACKAGE_FILE_NAME plasma-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR}-linux)
set(CPACK_PACKAGE_DESCRIPTION "Plasma is a strict, pure, statically typed language with tracked \
effects.\nThis package compiles it to portable bytecode or to native code.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For native code, and for linking to the semantic interface.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-19, lld-19")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libboost1.81-dev, libffi-dev, libfmt-dev, libutf8proc-dev")
include(CPack)
