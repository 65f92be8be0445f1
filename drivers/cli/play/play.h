/* The commands that play a game at the terminal. */
#ifndef NG_CLI_PLAY_PLAY_H
#define NG_CLI_PLAY_PLAY_H

#include "drivers/cli/request.h"

command_function run_fs_play;
command_function run_sub_play;
command_function run_taxman_play;
command_function run_factor_game_play;

#endif
