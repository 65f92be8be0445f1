#include "drivers/cli/commands.h"

#include "drivers/cli/games/games.h"
#include "drivers/cli/info/info.h"
#include "drivers/cli/play/play.h"
#include "drivers/cli/plot/plot.h"
#include "drivers/cli/verify/verify.h"

#include <stdio.h>
#include <string.h>

/* Sets of options that several commands take. */
#define BFILE (WITH(TERMS) | WITH(OFFSET))
#define CHECKPOINTS (WITH(CHECKPOINT) | WITH(CHECKPOINT_EVERY))
#define LONG_RUN (CHECKPOINTS | WITH(DOUBLE_CHECK))
#define SET_FILE (WITH(COLUMN) | WITH(FINITE))
#define FOR_SUB (LONG_RUN | SET_FILE)
#define ENGINE_LEVEL (WITH(LEVEL) | WITH(SEED))
#define PLAYERS (ENGINE_LEVEL | WITH(OPPONENT) | WITH(ENGINE_FIRST))
#define HOUSE_RULES                                                                                \
    (WITH(WRONG_PICK) | WITH(NAME_FACTORS) | WITH(MISSED_PENALTY) | WITH(WRONG_PENALTY) |          \
     WITH(STEAL))
#define REMOVAL (WITH(REMOVE) | WITH(COLUMN))
#define FACTOR_RULES (REMOVAL | WITH(FREE_PICKS) | WITH(PASSES))
#define DRY_RUN (WITH(DRY_RUN) | WITH(RANKS))
#define ROWS (WITH(MODULUS) | WITH(STEP) | WITH(PER_DECADE))
#define FOR_HEAP (LONG_RUN | DRY_RUN | WITH(COLUMN))
#define COLD_LIST (BFILE | WITH(HOT) | WITH(RESIDUE))
#define NIM_LIST (BFILE | WITH(RECORDS) | WITH(DIGEST))
#define MISERE_OR_START (WITH(MISERE) | WITH(START))

static const char sampled[] = "samples of the outcomes were derived again from the rule";
static const char in_full[] = "every outcome was derived again from the rule, by separate code";
static const char unchecked[] = "by no second method";

static const game_names fs = {"fs", "factor-subtractor", {sampled, in_full}, FAMILY_FS};
static const game_names sub = {
    "sub",
    "subtraction",
    {unchecked,
     "every outcome that no proven period gives was derived again from the rule, by separate code"},
    FAMILY_SUB};
static const game_names heap = {"heap", "heap", {sampled, in_full}, FAMILY_HEAP};
static const game_names taxman = {
    "taxman",
    "taxman",
    {"each game was replayed under the rules",
     "each game was replayed, and unless the run was stopped, each score proven twice"},
    NO_FAMILY};
static const game_names factor_game = {
    "factor-game",
    "factor-game",
    {unchecked,
     "each value was proven again, by a search that shares no code or table, and tries every move"},
    NO_FAMILY};

static const check_wording no_check = {.usually = "no check applies"};
static const check_wording periods = {unchecked,
                                      "every set's period was found again, by separate code"};
static const check_wording certificates = {.usually = "each step of each certificate"};
static const check_wording bounds = {.usually = "against a dual solution"};

#define ABOUT_RULES                                                                                \
    "A RULE is a name from numgames heap rules, or a formula for the heaps that a move may "       \
    "leave:\n"                                                                                     \
    "  'n - 1, n // 2'    'n - p for p in primes(n)'    'n - k for k in 1..n if n % k != 0'\n"     \
    "A pair or triple in round brackets is the opponent's choice. A result below 0 is no move."

static const char about_rules[] = ABOUT_RULES
    "\n--start takes an outcome for each heap from 1 on: 0 if it is cold, and 1 if the mover wins.";

static const char about_play[] =
    "A game is shown only as text. --time-limit is how long the engine may think about one move\n"
    "(default: 10s).";

/* A row has the game, the name, and for the help the arguments, a summary and an example. Then come
 * the fewest and most arguments, the options, and when it prints a b-file. */
const command commands[] = {
    {&fs, "count", "N | A..B", "Count Factor Subtractor's winners", "1e9", 1, 1, LONG_RUN | DRY_RUN,
     NO_BFILE, .run = run_count},
    {&fs, "list", "N | A..B", "List the winners as a b-file (OEIS A208980)",
     "1e4 --losers --squares", 0, 1,
     LONG_RUN | DRY_RUN | WITH(LOSERS) | WITH(RESIDUE) | WITH(SQUARES) | BFILE, ALWAYS_A_BFILE,
     .run = run_list},
    {&fs, "density", "N", "Count and density at each power of ten, and at N", "1e9 --modulus 6", 1,
     1, LONG_RUN | DRY_RUN | ROWS, NO_BFILE, .run = run_density,
     .remarks = "M may be up to 10000."},
    {&fs, "moves", "N... | A..B | -", "Whether each number wins, and by which moves", "96..100", 1,
     SIZE_MAX, LONG_RUN | DRY_RUN | WITH(SUMMARY) | WITH(WHY) | WITH(COLUMN), NO_BFILE,
     .run = run_fs_moves},
    {&fs, "play", "[N]", "Play Factor Subtractor at the terminal", "100", 0, 1, PLAYERS, NO_BFILE,
     .run = run_fs_play, .remarks = about_play},
    {&sub, "sets", "", "List the built-in sets for subtraction games", "--format csv", 0, 0, 0,
     NO_BFILE, .run = run_sub_sets, .checked = &no_check},
    {&sub, "members", "SET N | A..B", "List a set: a name, 1,4,10, a file or 'n^2+1'",
     "practical 100", 1, 2, BFILE | SET_FILE, ALWAYS_A_BFILE, .run = run_sub_members,
     .checked = &no_check},
    {&sub, "cold", "SET N | A..B", "List the cold positions as a b-file", "practical 1e6", 1, 2,
     FOR_SUB | DRY_RUN | COLD_LIST | WITH(MISERE), ALWAYS_A_BFILE, .run = run_list},
    {&sub, "count", "SET N | A..B", "Count the cold positions", "squares 2^24", 2, 2,
     FOR_SUB | DRY_RUN | WITH(MISERE), NO_BFILE, .run = run_count},
    {&sub, "density", "SET N", "Counts at each power of ten, and their growth",
     "squares 1e7 --modulus 5", 2, 2, FOR_SUB | DRY_RUN | WITH(MISERE) | ROWS, NO_BFILE,
     .run = run_density, .remarks = "M may be up to 10000."},
    {&sub, "nim", "SET N | A..B", "List the nim-values as a b-file", "squares 1e6 --records", 1, 2,
     FOR_SUB | DRY_RUN | NIM_LIST, ALWAYS_A_BFILE, .run = run_nim},
    {&sub, "moves", "SET HEAP...", "Who wins on these heaps, and by which moves", "squares 20 33",
     2, SIZE_MAX, FOR_SUB | DRY_RUN | WITH(MISERE) | WITH(WHY), NO_BFILE, .run = run_moves,
     .remarks = "With a range A..B, each heap is a position by itself."},
    {&sub, "period", "SET", "Prove the periods of a finite set", "1,4,10", 1, 1,
     WITH(LIMIT) | SET_FILE | WITH(DOUBLE_CHECK), NO_BFILE, .run = run_sub_period},
    {&sub, "sweep", "[FILE]", "Prove the periods of many finite sets",
     "--size 3 --max 20 --records", 0, 1,
     LONG_RUN | WITH(SIZE) | WITH(MAX) | WITH(RECORDS) | WITH(LIMIT) | WITH(COLUMN), NO_BFILE,
     .run = run_sub_sweep, .checked = &periods,
     .remarks = "Give a FILE with a set on each line, or --size and --max. A period that is not\n"
                "found within --limit is left blank."},
    {&sub, "longest", "M | A..B", "The longest period for each largest move (OEIS A389689)",
     "20 --nim", 0, 1, LONG_RUN | DRY_RUN | BFILE | WITH(NIM) | WITH(SIZE), BFILE_ON_REQUEST,
     .run = run_sub_longest, .checked = &periods,
     .remarks = "M may be up to 49, or with --size up to 128."},
    {&sub, "pairing", "SET N", "Whether cold positions pair up three apart", "practical 1e6", 2, 2,
     FOR_SUB, NO_BFILE, .run = run_sub_pairing},
    {&sub, "play", "SET HEAP...", "Play a subtraction game at the terminal", "squares 20 33", 2,
     SIZE_MAX, PLAYERS | SET_FILE, NO_BFILE, .run = run_sub_play, .remarks = about_play},
    {&heap, "rules", "", "List the built-in rules for games on a heap", "--format csv", 0, 0, 0,
     NO_BFILE, .run = run_heap_rules, .checked = &no_check},
    {&heap, "cold", "RULE N | A..B", "List the cold heaps as a b-file", "sum-from-product 100", 1,
     2, FOR_HEAP | MISERE_OR_START | COLD_LIST, ALWAYS_A_BFILE, .run = run_list,
     .remarks = about_rules},
    {&heap, "count", "RULE N | A..B", "Count the cold heaps", "prime-factors 1e7", 2, 2,
     FOR_HEAP | MISERE_OR_START, NO_BFILE, .run = run_count, .remarks = about_rules},
    {&heap, "density", "RULE N", "Their count and density at each power of ten",
     "three-factors 1e6 --modulus 6", 2, 2, FOR_HEAP | MISERE_OR_START | ROWS, NO_BFILE,
     .run = run_density, .remarks = about_rules},
    {&heap, "nim", "RULE N | A..B", "List the nim-values as a b-file", "proper-divisors 100", 1, 2,
     FOR_HEAP | NIM_LIST | WITH(START), ALWAYS_A_BFILE, .run = run_nim, .remarks = ABOUT_RULES},
    {&heap, "moves", "RULE HEAP...", "Who wins on these heaps, and by which moves",
     "prime-factors 20 33", 2, SIZE_MAX, FOR_HEAP | MISERE_OR_START | WITH(WHY), NO_BFILE,
     .run = run_moves,
     .remarks = ABOUT_RULES "\nWith a range A..B, each heap is a position by itself."},
    {&taxman, "solve", "N | A..B", "Prove Taxman's best score (OEIS A019312)",
     "1..100 --format bfile", 0, 1,
     LONG_RUN | DRY_RUN | BFILE | WITH(START) | WITH(AFTER) | WITH(CERTIFICATE) | WITH(OPENINGS) |
         REMOVAL,
     BFILE_ON_REQUEST, .run = run_taxman_solve},
    {&taxman, "check", "FILE | DIR", "Check certificates of best scores", "2000.proof", 1, 1,
     WITH(AGAINST) | WITH(COLUMN), NO_BFILE, .run = run_taxman_check, .checked = &certificates,
     .remarks = "Make the file with: numgames taxman solve 2000 --certificate 2000.proof\n"
                "or a folder with: numgames taxman solve 1..500 --certificate proofs"},
    {&taxman, "strategy", "NAME N | A..B", "Play a strategy, such as greedy or local-search",
     "one-tax 990..1000", 1, 2, WITH(SEED) | WITH(METHOD) | REMOVAL, BFILE_ON_REQUEST,
     .run = run_taxman_strategy,
     .remarks =
         "NAME is max-pick, max-turn, max-turn-plus, pure-one-tax, one-tax, born-free, greedy or\n"
         "local-search. A range is compared with the parity bound if it ends by 10000, else with "
         "matching."},
    {&taxman, "bound", "N", "A score that no game beats", "10000", 1, 1,
     DRY_RUN | WITH(METHOD) | REMOVAL, NO_BFILE, .run = run_taxman_bound, .checked = &bounds,
     .remarks =
         "The default is the parity bound, which goes to 10^5. The matching bound goes to 10^6."},
    {&taxman, "replay", "N PICK...", "Check a game, given as picks or in a file", "10 7 9 6 10 8",
     2, SIZE_MAX, REMOVAL, NO_BFILE, .run = run_taxman_replay},
    {&taxman, "play", "[N]", "Play Taxman at the terminal", "20", 0, 1, ENGINE_LEVEL | REMOVAL,
     NO_BFILE, .run = run_taxman_play, .remarks = about_play},
    {&factor_game, "solve", "N | A..B", "The Factor Game's exact margin and best openings",
     "30 --openings", 0, 1, LONG_RUN | DRY_RUN | WITH(AFTER) | FACTOR_RULES | WITH(OPENINGS),
     BFILE_ON_REQUEST, .run = run_factor_game_solve},
    {&factor_game, "replay", "N PICK...", "Check a game, given as picks or in a file", "6 5 6", 2,
     SIZE_MAX, FACTOR_RULES, NO_BFILE, .run = run_factor_game_replay,
     .remarks = "With --passes, a pick of 0 is a pass."},
    {&factor_game, "play", "[N]", "Play the Factor Game at the terminal", "30 --level easy", 0, 1,
     PLAYERS | FACTOR_RULES | HOUSE_RULES, NO_BFILE, .run = run_factor_game_play,
     .remarks = about_play},
    {NULL, "verify", "[FILE]", "Recompute the published figures, or a file", "b208980.txt", 0, 1,
     WITH(FULL) | WITH(AS) | WITH(LIST) | WITH(COLUMN) | WITH(DOUBLE_CHECK), NO_BFILE,
     .run = run_verify, .checked = &no_check,
     .remarks = "FILE is any output with a --header, or one of the OEIS sequences in --list.\n"
                "It is checked for a minute, unless it has a --time-limit."},
    {NULL, "plot", "KIND SOURCE...", "Draw densities, cold positions, nim-values or scores",
     "cold squares cubes 1e7 -o cold.pdf", 1, SIZE_MAX,
     CHECKPOINTS | WITH(PER_DECADE) | WITH(START) | WITH(FIT) | WITH(FIT_MODEL) | WITH(XRANGE) |
         WITH(YRANGE) | WITH(MODULUS) | WITH(MISERE) | WITH(TITLE) | SET_FILE,
     NO_BFILE, .run = run_plot, .checked = &no_check,
     .remarks =
         "KIND is fs-density, fs-residues, cold, nim, heap-density, heap-residues or taxman.\n"
         "It needs -o FILE.svg, .png or .pdf; or .gp for a gnuplot script to edit.\n"
         "For residues, M may be up to 12 (default: 6)."},
    {NULL, "inspect", "DIR", "Show what a checkpoint holds", "my-run", 1, 1, 0, NO_BFILE,
     .run = run_inspect, .checked = &no_check,
     .remarks = "DIR is a folder that was given to --checkpoint."},
    {NULL, "info", "", "Show the version, kernels, threads and memory", "--format json", 0, 0, 0,
     NO_BFILE, .run = run_info, .checked = &no_check},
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
    if (id == OPTION_HEADER)
        return !which || (strcmp(which->name, "play") != 0 && which->run != run_plot);
    if (which && which->bfile && (id == OPTION_COMPARE || id == OPTION_COLUMN)) return true;
    return id >= OPTION_TIME_LIMIT || (which && which->options >> id & 1);
}
