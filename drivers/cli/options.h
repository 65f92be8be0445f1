/* Every option, declared once. */
#ifndef NG_CLI_OPTIONS_H
#define NG_CLI_OPTIONS_H

#include <stddef.h>
#include <stdint.h>

typedef enum {
    OPTION_LOSERS,
    OPTION_HOT,
    OPTION_RESIDUE,
    OPTION_SQUARES,
    OPTION_MODULUS,
    OPTION_STEP,
    OPTION_PER_DECADE,
    OPTION_SUMMARY,
    OPTION_WHY,
    OPTION_START,
    OPTION_AFTER,
    OPTION_AGAINST,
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
    OPTION_SIZE,
    OPTION_MAX,
    OPTION_NIM,
    OPTION_RECORDS,
    OPTION_DIGEST,
    OPTION_LIMIT,
    OPTION_FULL,
    OPTION_AS,
    OPTION_LIST,
    OPTION_TITLE,
    OPTION_XRANGE,
    OPTION_YRANGE,
    OPTION_FIT,
    OPTION_FIT_MODEL,
    OPTION_COLUMN,
    OPTION_FINITE,
    OPTION_TERMS,
    OPTION_OFFSET,
    OPTION_COMPARE, /* no option from here on defines a result, but for --format */
    OPTION_CERTIFICATE,
    OPTION_CHECKPOINT,
    OPTION_CHECKPOINT_EVERY,
    OPTION_DOUBLE_CHECK,
    OPTION_DRY_RUN,
    OPTION_RANKS,
    OPTION_HEADER,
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

_Static_assert(OPTION_COUNT <= 64, "a set of options is one word");
#define WITH(name) (UINT64_C(1) << OPTION_##name)

/* The options whose value may be a file to read. */
#define FILE_OPTIONS (WITH(START) | WITH(AFTER) | WITH(REMOVE) | WITH(AGAINST) | WITH(COMPARE))

enum { LARGEST_MODULUS = 10000 };

typedef struct {
    const char *name;
    char letter;          /* 0 if it has none */
    const char *argument; /* NULL for a flag */
    const char *help;
} option_facts;

extern const option_facts options[OPTION_COUNT];

#endif
