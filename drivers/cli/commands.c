#include "drivers/cli/commands.h"

#include <stdio.h>
#include <string.h>

#define WITH(name) (UINT64_C(1) << OPTION_##name)
#define BFILE (WITH(TERMS) | WITH(OFFSET))
#define SAVED (WITH(CHECKPOINT) | WITH(CHECKPOINT_EVERY))
#define LONG_RUN (SAVED | WITH(DOUBLE_CHECK))
#define OF_A_SET (LONG_RUN | WITH(COLUMN))
#define ALONE (WITH(LEVEL) | WITH(SEED))
#define PLAYERS (ALONE | WITH(OPPONENT) | WITH(ENGINE_FIRST))
#define HOUSE_RULES                                                                                \
    (WITH(WRONG_PICK) | WITH(NAME_FACTORS) | WITH(MISSED_PENALTY) | WITH(WRONG_PENALTY) |          \
     WITH(STEAL))
#define FACTOR_RULES (WITH(REMOVE) | WITH(COLUMN) | WITH(FREE_PICKS) | WITH(PASSES))

const option_facts options[OPTION_COUNT] = {
    [OPTION_LOSERS] = {"losers", 0, NULL, "List the losers, not the winners"},
    [OPTION_RESIDUE] = {"residue", 0, "R/M", "Only numbers that are R modulo M"},
    [OPTION_SQUARES] = {"squares", 0, NULL, "Only squares"},
    [OPTION_MODULUS] = {"modulus", 0, "M", "Also by residue modulo M, up to 10000"},
    [OPTION_STEP] = {"step", 0, "S", "A row at each multiple of S, not at powers of ten"},
    [OPTION_SUMMARY] = {"summary", 0, NULL, "Histograms of least winning factors and move counts"},
    [OPTION_START] = {"start", 0, "FILE", "Begin from the game in this list of picks"},
    [OPTION_AFTER] = {"after", 0, "PICKS", "Solve the position after these picks, such as 19,9"},
    [OPTION_CERTIFICATE] = {"certificate", 0, "FILE", "Also write a proof there, for taxman check"},
    [OPTION_REMOVE] = {"remove", 0, "LIST", "Take these numbers off the board first, such as 1,29"},
    [OPTION_FREE_PICKS] = {"free-picks", 0, NULL,
                           "A pick needs no factor; play until the board is empty"},
    [OPTION_PASSES] = {"passes", 0, NULL, "A wrong pick only loses the turn, so a player can pass"},
    [OPTION_OPENINGS] = {"openings", 0, NULL, "Also the margin after every opening"},
    [OPTION_WRONG_PICK] = {"wrong-pick", 0, "COST", "retry, lose-turn, keep or keep-and-miss-turn"},
    [OPTION_NAME_FACTORS] = {"name-factors", 0, NULL, "Score only the factors that you name"},
    [OPTION_MISSED_PENALTY] = {"missed-penalty", 0, "K", "Points lost for each factor missed"},
    [OPTION_WRONG_PENALTY] = {"wrong-penalty", 0, "K", "Points lost for each number wrongly named"},
    [OPTION_STEAL] = {"steal", 0, NULL, "The picker may name and score missed factors"},
    [OPTION_OPPONENT] = {"opponent", 0, "WHO", "engine (the default) or person"},
    [OPTION_ENGINE_FIRST] = {"engine-first", 0, NULL, "The engine moves first"},
    [OPTION_LEVEL] = {"level", 0, "NAME", "perfect (the default) or easy"},
    [OPTION_SEED] = {"seed", 0, "K", "Where the random choices start"},
    [OPTION_METHOD] = {"method", 0, "NAME", "parity (the default) or matching"},
    [OPTION_MISERE] = {"misere", 0, NULL, "Whoever cannot move wins"},
    [OPTION_RECORDS] = {"records", 0, NULL, "The first heap with each nim-value"},
    [OPTION_LIMIT] = {"limit", 0, "N", "The largest heap to look at (default: 1e7)"},
    [OPTION_FULL] = {"full", 0, NULL, "Also the figures that take minutes"},
    [OPTION_AS] = {"as", 0, "A-NUMBER", "The file's sequence, if its name and header do not say"},
    [OPTION_LIST] = {"list", 0, NULL, "Name the sequences that a file may hold"},
    [OPTION_TITLE] = {"title", 0, "TEXT", "The plot's title"},
    [OPTION_COLUMN] = {"column", 0, "NAME", "Read this column of a file, by name or number from 1"},
    [OPTION_TERMS] = {"terms", 0, "K", "The first K terms, in place of N"},
    [OPTION_OFFSET] = {"offset", 0, "K", "The index of the sequence's first term"},
    [OPTION_CHECKPOINT] = {"checkpoint", 0, "DIR", "Save there; the same command again resumes"},
    [OPTION_CHECKPOINT_EVERY] = {"checkpoint-every", 0, "TIME", "How often to save (default: 10m)"},
    [OPTION_DOUBLE_CHECK] = {"double-check", 0, NULL,
                             "Compute again by a different method, and compare"},
    [OPTION_TIME_LIMIT] = {"time-limit", 0, "TIME",
                           "Stop after such as 0.5s, 10m, 2h, or Slurm's 1-12 or 30:00"},
    [OPTION_MEMORY] = {"memory", 0, "SIZE", "Peak memory, such as 8G (default: what is free)"},
    [OPTION_THREADS] = {"threads", 't', "K", "Default: OMP_NUM_THREADS, else all usable CPUs"},
    [OPTION_KERNEL] = {"kernel", 0, "NAME", "portable, avx2 or avx512 (default: the fastest)"},
    [OPTION_FORMAT] = {"format", 0, "NAME", "text, csv, json, or for a sequence bfile"},
    [OPTION_OUTPUT] = {"output", 'o', "FILE", "Write there; the file appears whole or not at all"},
    [OPTION_QUIET] = {"quiet", 'q', NULL, "Show no progress"},
    [OPTION_TIME] = {"time", 0, NULL, "Show elapsed time and peak memory on standard error"},
    [OPTION_HELP] = {"help", 'h', NULL, "Show help, with an example"},
    [OPTION_VERSION] = {"version", 0, NULL, "Show the version"},
};

static const game_names fs = {"fs", "factor-subtractor"}, sub = {"sub", "subtraction"},
                        taxman = {"taxman", "taxman"}, factor_game = {"factor-game", "factor-game"};

const command commands[] = {
    {&fs, "count", "N | A..B", "Count Factor Subtractor's winners", "1e9", 1, 1, LONG_RUN, false,
     run_fs_count},
    {&fs, "list", "N | A..B", "List the winners as a b-file (OEIS A208980)",
     "1e4 --losers --squares", 0, 1,
     LONG_RUN | WITH(LOSERS) | WITH(RESIDUE) | WITH(SQUARES) | BFILE, true, run_fs_list},
    {&fs, "density", "N", "Count and density at each power of ten, and at N", "1e9 --modulus 6", 1,
     1, LONG_RUN | WITH(MODULUS) | WITH(STEP), false, run_fs_density},
    {&fs, "moves", "N... | A..B | -", "Whether each number wins, and by which moves", "96..100", 1,
     SIZE_MAX, LONG_RUN | WITH(SUMMARY), false, run_fs_moves},
    {&fs, "play", "[N]", "Play Factor Subtractor at the terminal", "100", 0, 1, PLAYERS, false,
     run_fs_play},
    {&sub, "sets", "", "List the built-in sets for subtraction games", "--format csv", 0, 0, 0,
     false, run_sub_sets},
    {&sub, "members", "SET N", "List a set: a name, a list like 1,4,10 or a file", "practical 100",
     1, 2, BFILE | WITH(COLUMN), true, run_sub_members},
    {&sub, "cold", "SET N", "List the cold positions as a b-file", "practical 1e6", 1, 2,
     OF_A_SET | BFILE | WITH(MISERE), true, run_sub_cold},
    {&sub, "count", "SET N", "Count the cold positions", "squares 2^24", 2, 2,
     OF_A_SET | WITH(MISERE), false, run_sub_count},
    {&sub, "density", "SET N", "Counts at each power of ten, and their growth",
     "squares 1e7 --modulus 5", 2, 2, OF_A_SET | WITH(MISERE) | WITH(MODULUS), false,
     run_sub_density},
    {&sub, "nim", "SET N", "List the nim-values as a b-file", "squares 1e6 --records", 1, 2,
     OF_A_SET | BFILE | WITH(RECORDS), true, run_sub_nim},
    {&sub, "moves", "SET HEAP...", "Who wins on these heaps, and by which moves", "squares 20 33",
     2, SIZE_MAX, OF_A_SET, false, run_sub_moves},
    {&sub, "period", "SET", "Prove the periods of a finite set", "1,4,10", 1, 1,
     WITH(LIMIT) | WITH(COLUMN) | WITH(DOUBLE_CHECK), false, run_sub_period},
    {&sub, "pairing", "SET N", "Whether cold positions pair up three apart", "practical 1e6", 2, 2,
     OF_A_SET, false, run_sub_pairing},
    {&sub, "play", "SET HEAP...", "Play a subtraction game at the terminal", "squares 20 33", 2,
     SIZE_MAX, PLAYERS | WITH(COLUMN), false, run_sub_play},
    {&taxman, "solve", "N | A..B", "Prove Taxman's best score (OEIS A019312)",
     "1..100 --format bfile", 0, 1,
     LONG_RUN | BFILE | WITH(START) | WITH(AFTER) | WITH(CERTIFICATE) | WITH(COLUMN), true,
     run_taxman_solve},
    {&taxman, "check", "FILE", "Check a certificate of a best score", "2000.proof", 1, 1, 0, false,
     run_taxman_check},
    {&taxman, "strategy", "NAME N | A..B", "Play a strategy, such as greedy or local-search",
     "one-tax 990..1000", 2, 2, WITH(SEED) | WITH(METHOD), true, run_taxman_strategy},
    {&taxman, "bound", "N", "A score that no game beats", "10000", 1, 1, WITH(METHOD), false,
     run_taxman_bound},
    {&taxman, "replay", "N PICK...", "Check a game, given as picks or in a file", "10 7 9 6 10 8",
     2, SIZE_MAX, WITH(COLUMN), false, run_taxman_replay},
    {&taxman, "play", "[N]", "Play Taxman at the terminal", "20", 0, 1, ALONE, false,
     run_taxman_play},
    {&factor_game, "solve", "N | A..B", "The Factor Game's exact margin and best openings",
     "30 --openings", 1, 1, SAVED | FACTOR_RULES | WITH(OPENINGS), true, run_factor_game_solve},
    {&factor_game, "play", "[N]", "Play the Factor Game at the terminal", "30 --level easy", 0, 1,
     PLAYERS | FACTOR_RULES | HOUSE_RULES, false, run_factor_game_play},
    {NULL, "verify", "[FILE]", "Recompute the published figures, or a b-file", "b208980.txt", 0, 1,
     WITH(FULL) | WITH(AS) | WITH(LIST) | WITH(COLUMN), false, run_verify},
    {NULL, "plot", "KIND SOURCE...", "Draw fs-density, fs-residues, cold, nim or taxman",
     "cold squares 1e7 -o cold.svg", 1, 3,
     SAVED | WITH(MODULUS) | WITH(MISERE) | WITH(TITLE) | WITH(COLUMN), false, run_plot},
    {NULL, "inspect", "DIR", "Show what a checkpoint holds", "my-run", 1, 1, 0, false, run_inspect},
    {NULL, "info", "", "Show the version, kernels, threads and memory", "--format json", 0, 0, 0,
     false, run_info},
    {0},
};

const game_names *find_game(const char *word) {
    for (const command *each = commands; each->name; each++)
        if (each->game && (!strcmp(word, each->game->name) || !strcmp(word, each->game->long_name)))
            return each->game;
    return NULL;
}

const command *find_command(const char *const *words, size_t count) {
    const game_names *const named = count ? find_game(words[0]) : NULL;
    const size_t position = named != NULL;
    for (const command *each = commands; position < count && each->name; each++)
        if (each->game == named && !strcmp(words[position], each->name)) return each;
    return NULL;
}

command_name name_of(const command *which) {
    command_name name;
    snprintf(name.text, sizeof name.text, "%s%s%s", which->game ? which->game->name : "",
             which->game ? " " : "", which->name);
    return name;
}

bool takes_option(const command *which, option_id id) {
    return id >= OPTION_TIME_LIMIT || (which && which->options >> id & 1);
}
