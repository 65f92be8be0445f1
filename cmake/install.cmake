include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_executable(describe_commands drivers/manual/main.c)
target_link_libraries(describe_commands PRIVATE numgames_cli)
target_compile_options(describe_commands PRIVATE ${ng_warnings})
add_custom_command(OUTPUT numgames.1 numgames.bash
                   COMMAND describe_commands man > numgames.1
                   COMMAND describe_commands completion > numgames.bash
                   DEPENDS describe_commands)
add_custom_target(manual ALL DEPENDS numgames.1 numgames.bash)

install(TARGETS ${programs})
install(PROGRAMS drivers/referee/taxman_check.py RENAME numgames-taxman-check TYPE BIN)
install(FILES ${PROJECT_BINARY_DIR}/numgames.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/numgames.bash RENAME numgames
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY drivers/slurm DESTINATION ${CMAKE_INSTALL_DATADIR}/numgames USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs examples results DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE CITATION.cff DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(NOT NG_STATIC)
  # The programs do not use this, so they run from anywhere.
  add_library(shared_library SHARED $<TARGET_OBJECTS:objects>)
  target_link_libraries(shared_library PRIVATE ${core_libraries})
  # GCC exports any function that it clones for a processor, even a hidden one. So the linker gets
  # the names in the public headers.
  file(GLOB public_headers CONFIGURE_DEPENDS core/include/numgames/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_headers})
  set(exports "")
  foreach(header ${public_headers})
    file(READ ${header} text)
    string(REGEX MATCHALL "ng_[a-z_]+" names "${text}")
    list(APPEND exports ${names})
  endforeach()
  list(REMOVE_DUPLICATES exports)
  set(export_map ${PROJECT_BINARY_DIR}/exports.map)
  file(CONFIGURE OUTPUT ${export_map} CONTENT "{ global: @exports@; local: *; };\n" @ONLY)
  target_link_options(shared_library PRIVATE LINKER:--version-script=${export_map})
  set_property(TARGET shared_library PROPERTY LINK_DEPENDS ${export_map})
  target_include_directories(shared_library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(shared_library PROPERTIES OUTPUT_NAME numgames EXPORT_NAME numgames
                                                  VERSION ${PROJECT_VERSION} SOVERSION 1)
  install(TARGETS shared_library EXPORT numgames)
  install(DIRECTORY core/include/numgames TYPE INCLUDE)

  set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/numgames)
  install(EXPORT numgames NAMESPACE numgames:: FILE numgames-config.cmake DESTINATION ${package_folder})
  write_basic_package_version_file(numgames-config-version.cmake COMPATIBILITY SameMinorVersion)
  install(FILES ${PROJECT_BINARY_DIR}/numgames-config-version.cmake DESTINATION ${package_folder})

  # Relative to the file itself, so that `cmake --install --prefix` works.
  file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/numgames.pc.in numgames.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/numgames.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The numgames developers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/cmake/triggers)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME numgames-${PROJECT_VERSION})
string(REGEX REPLACE "[][+.*?^$()|]" "." source_pattern "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/([.]git(/|$)|build[^/]*/|dist/)")
include(CPack)
