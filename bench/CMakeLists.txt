add_executable(serial_share serial_share.c)
target_link_libraries(serial_share PRIVATE libnumgames)

# The plain programs that every ratio is measured against. Their algorithms and flags are fixed.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "-O3;-march=native")
add_executable(baseline_factor_subtractor baselines/factor_subtractor.c)

add_custom_target(bench DEPENDS numgames serial_share baseline_factor_subtractor)

# One baseline is C++, which nothing else needs.
add_custom_command(OUTPUT baseline_taxman DEPENDS baselines/taxman.cc
  COMMAND c++ -O3 -march=native -std=c++17 ${CMAKE_CURRENT_SOURCE_DIR}/baselines/taxman.cc
          -o baseline_taxman)
add_custom_target(cxx_baselines DEPENDS baseline_taxman)
add_dependencies(bench cxx_baselines)
