# Loaded ahead of libgomp, to predict a run on more cores than there are.
add_library(span MODULE span.c)
target_compile_definitions(span PRIVATE _GNU_SOURCE)
target_link_libraries(span PRIVATE OpenMP::OpenMP_C ${CMAKE_DL_LIBS})

add_executable(subpract_list subpract_list.c)
target_compile_definitions(subpract_list PRIVATE _GNU_SOURCE)

# The plain programs that every ratio is measured against. Their algorithms and flags are fixed.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "-O3;-march=native")
add_custom_target(bench DEPENDS numgames)
foreach(name factor_subtractor squares subpract periods longest_periods sum_from_product mark
             first_heaps)
  add_executable(baseline_${name} baselines/${name}.c)
  add_dependencies(bench baseline_${name})
endforeach()

# One baseline is C++, which nothing else needs.
add_custom_command(OUTPUT baseline_taxman DEPENDS baselines/taxman.cc
  COMMAND c++ -O3 -march=native -std=c++17 ${CMAKE_CURRENT_SOURCE_DIR}/baselines/taxman.cc
          -o baseline_taxman)
add_custom_target(cxx_baselines DEPENDS baseline_taxman)
add_dependencies(bench cxx_baselines)
