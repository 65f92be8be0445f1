pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

set(is_emulated $<BOOL:${CMAKE_CROSSCOMPILING_EMULATOR}>)
add_library(test_support STATIC support.c)
target_link_libraries(test_support PUBLIC numgames_cli PkgConfig::CHECK)
target_compile_definitions(test_support PUBLIC IS_EMULATED=${is_emulated}
                                               IS_SLOW_BUILD=$<OR:${is_emulated},$<BOOL:${NG_SANITIZE}>>
                                               SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

# Each C file is one Check suite.
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(suite ${suites})
  string(REGEX REPLACE "/test_(.*)\\.c$" "_\\1" name ${suite})
  add_executable(test_${name} ${suite})
  target_link_libraries(test_${name} PRIVATE test_support)
  file(STRINGS ${suite} uses_kernels REGEX kernel_under_test)
  set(kernels auto)
  if(uses_kernels)
    set(kernels portable avx2 avx512)
  endif()
  foreach(kernel ${kernels})
    string(REPLACE "_auto" "" run ${name}_${kernel})
    add_test(NAME ${run} COMMAND test_${name})
    set_tests_properties(${run} PROPERTIES LABELS suite SKIP_RETURN_CODE 77 ENVIRONMENT NG_KERNEL=${kernel})
  endforeach()
endforeach()

# Libraries that a script preloads, to act as another kind of machine.
file(GLOB shims CONFIGURE_DEPENDS shims/*.c)
foreach(shim ${shims})
  get_filename_component(name ${shim} NAME_WE)
  add_library(${name} MODULE ${shim})
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
endforeach()

# Each function test_* in a script runs the program as a user would, and is one test.
file(GLOB scripts CONFIGURE_DEPENDS program/test_*.sh)
foreach(script ${scripts})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  file(STRINGS ${script} functions REGEX "^test_[a-z0-9_]+\\(\\)")
  foreach(function ${functions})
    string(REGEX REPLACE "^test_([a-z0-9_]+).*" "\\1" name "${function}")
    add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/program/run.sh
                                  $<TARGET_FILE:numgames> ${script} test_${name})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
                                            ENVIRONMENT NG_SANITIZED=$<BOOL:${NG_SANITIZE}>)
    if(script MATCHES "test_mpi" OR name MATCHES "several_nodes")
      # Ranks that wait for each other crawl beside a busy test.
      set_tests_properties(${name} PROPERTIES PROCESSORS 2)
    endif()
  endforeach()
endforeach()

# Each file in python/ is one pytest run.
if(NG_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  file(GLOB modules CONFIGURE_DEPENDS python/test_*.py)
  foreach(module ${modules})
    string(REGEX REPLACE ".*/test_(.*)\\.py$" "python_\\1" name ${module})
    add_test(NAME ${name} COMMAND Python::Interpreter -B -m pytest -q -rs -p no:cacheprovider ${module})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
                         "PYTHONPATH=${PROJECT_BINARY_DIR}/python;NG_PROGRAM=$<TARGET_FILE:numgames>")
  endforeach()
endif()

# So that the linters know how to compile them. scripts/test-install builds and runs them.
file(GLOB examples CONFIGURE_DEPENDS ../examples/*.c)
add_library(examples OBJECT EXCLUDE_FROM_ALL ${examples})
target_include_directories(examples PRIVATE ../core/include)
