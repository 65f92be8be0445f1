# The plain programs that every ratio is measured against. Their algorithms and flags are fixed.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "-O3;-march=native")
add_executable(baseline_factor_subtractor baselines/factor_subtractor.c)
add_custom_target(baselines DEPENDS baseline_factor_subtractor)
