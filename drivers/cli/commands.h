/* The one table of commands and options. Parsing and help both read it. */
#ifndef NG_CLI_COMMANDS_H
#define NG_CLI_COMMANDS_H

#include "numgames/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    OPTION_LOSERS,
    OPTION_RESIDUE,
    OPTION_SQUARES,
    OPTION_MODULUS,
    OPTION_STEP,
    OPTION_SUMMARY,
    OPTION_START,
    OPTION_AFTER,
    OPTION_CERTIFICATE,
    OPTION_REMOVE,
    OPTION_FREE_PICKS,
    OPTION_PASSES,
    OPTION_OPENINGS,
    OPTION_WRONG_PICK,
    OPTION_NAME_FACTORS,
    OPTION_MISSED_PENALTY,
    OPTION_WRONG_PENALTY,
    OPTION_STEAL,
    OPTION_OPPONENT,
    OPTION_ENGINE_FIRST,
    OPTION_LEVEL,
    OPTION_SEED,
    OPTION_METHOD,
    OPTION_MISERE,
    OPTION_RECORDS,
    OPTION_LIMIT,
    OPTION_FULL,
    OPTION_AS,
    OPTION_LIST,
    OPTION_TITLE,
    OPTION_COLUMN,
    OPTION_TERMS,
    OPTION_OFFSET,
    OPTION_CHECKPOINT,
    OPTION_CHECKPOINT_EVERY,
    OPTION_DOUBLE_CHECK,
    OPTION_TIME_LIMIT, /* every command takes the options from here on */
    OPTION_MEMORY,
    OPTION_THREADS,
    OPTION_KERNEL,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_QUIET,
    OPTION_TIME,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} option_id;

enum { LARGEST_MODULUS = 10000 };

typedef struct {
    const char *name;
    char letter;          /* 0 if it has none */
    const char *argument; /* NULL for a flag */
    const char *help;
} option_facts;

typedef struct {
    const char *name, *long_name;
} game_names;

typedef struct request request;
typedef ng_status command_function(request *asked, ng_error *error);

typedef struct {
    const game_names *game; /* NULL for a command of one word */
    const char *name, *arguments, *summary, *example;
    size_t fewest_arguments, most_arguments;
    uint64_t options; /* a bit for each that it takes beyond the common ones */
    bool has_bfile;
    command_function *run;
} command;

typedef struct {
    char text[48];
} command_name;

extern const option_facts options[OPTION_COUNT];
extern const command commands[]; /* ends with a NULL name */

const game_names *find_game(const char *word);
const command *find_command(const char *const *words, size_t count);
command_name name_of(const command *which);
bool takes_option(const command *which, option_id id);

command_function run_fs_count, run_fs_list, run_fs_density, run_fs_moves;
command_function run_taxman_solve, run_taxman_check, run_taxman_strategy, run_taxman_bound,
    run_taxman_replay;
command_function run_sub_sets, run_sub_members, run_sub_cold, run_sub_count, run_sub_density;
command_function run_sub_nim, run_sub_moves, run_sub_period, run_sub_pairing;
command_function run_factor_game_solve;
command_function run_fs_play, run_sub_play, run_taxman_play, run_factor_game_play;
command_function run_verify, run_plot, run_inspect, run_info;

/* NULL past the last. */
const char *plot_kind_name(size_t index);

#endif
