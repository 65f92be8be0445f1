add_executable(serial_share serial_share.c)
target_link_libraries(serial_share PRIVATE libnumgames)

# The plain programs that every ratio is measured against. Their algorithms and flags are fixed.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "-O3;-march=native")
add_executable(baseline_factor_subtractor baselines/factor_subtractor.c)

add_custom_target(bench DEPENDS numgames serial_share baseline_factor_subtractor)
