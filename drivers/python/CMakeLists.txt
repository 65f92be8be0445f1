# This part needs no Python, so the linters see it in every build.
add_library(python_support STATIC EXCLUDE_FROM_ALL extension/interrupt.c)
set_target_properties(python_support PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(python_support PRIVATE ${ng_warnings})
target_link_libraries(python_support PUBLIC libnumgames)
if(NOT NG_PYTHON)
  return()
endif()

find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)

file(GLOB cython_sources CONFIGURE_DEPENDS extension/*.pyx extension/*.pxd extension/*.pxi)
add_custom_command(OUTPUT _core.c
                   COMMAND Python::Interpreter -m cython -3 --module-name numgames._core
                           ${CMAKE_CURRENT_SOURCE_DIR}/extension/_core.pyx -o _core.c
                   DEPENDS ${cython_sources})

Python_add_library(python_extension MODULE WITH_SOABI _core.c)
# Cython's output only passes calls on, and takes a while to optimize.
set_source_files_properties(_core.c PROPERTIES COMPILE_OPTIONS -O1)
target_link_libraries(python_extension PRIVATE python_support numgames_input)
target_link_options(python_extension PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(python_extension PROPERTIES OUTPUT_NAME _core C_VISIBILITY_PRESET hidden
                                                  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python/numgames)

if(SKBUILD)
  install(TARGETS python_extension DESTINATION numgames)
  install(TARGETS numgames DESTINATION numgames/bin)
  install(PROGRAMS launcher.py RENAME numgames DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  # So that the package can be imported from the build folder's python/.
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} numgames/*.py)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/numgames)
  foreach(module ${modules})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${PROJECT_BINARY_DIR}/python/${module} SYMBOLIC)
  endforeach()
endif()
