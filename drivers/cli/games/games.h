/* Each game's commands: they parse, call the library, and print. */
#ifndef NG_CLI_GAMES_GAMES_H
#define NG_CLI_GAMES_GAMES_H

#include "drivers/cli/request.h"

/* For Factor Subtractor, subtraction games and heap games alike. */
command_function run_count;
command_function run_density;
command_function run_list;
command_function run_nim;
command_function run_moves;

/* Each of its numbers is a position by itself, and they come by the million. */
command_function run_fs_moves;

command_function run_sub_sets;
command_function run_sub_members;
command_function run_sub_period;
command_function run_sub_sweep;
command_function run_sub_longest;
command_function run_sub_pairing;

command_function run_heap_rules;

command_function run_taxman_solve;
command_function run_taxman_check;
command_function run_taxman_strategy;
command_function run_taxman_bound;
command_function run_taxman_replay;

command_function run_factor_game_solve;
command_function run_factor_game_replay;

#endif
