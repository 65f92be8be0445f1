/* One run of the program: the command, its arguments and options, and where its results go. */
#ifndef NG_CLI_REQUEST_H
#define NG_CLI_REQUEST_H

#include "drivers/cli/input/number.h"
#include "drivers/cli/options.h"
#include "drivers/cli/output/rows.h"
#include "numgames/table.h"

typedef enum { NO_FAMILY, FAMILY_FS, FAMILY_SUB, FAMILY_HEAP } table_family;

/* How results are checked, in a header's words. */
typedef struct {
    const char *usually;
    const char *with_double_check; /* NULL if that changes nothing */
} check_wording;

typedef struct {
    const char *name, *long_name;
    check_wording checked;
    table_family family;
} game_names;

typedef enum { NO_BFILE, BFILE_ON_REQUEST, ALWAYS_A_BFILE /* in any format */ } bfile_use;

enum { MOST_SHIFT = 2 /* by which a file's indices may be off, and that still be seen */ };

/* A file's terms, as far as a command needs them to choose its own limit. */
typedef struct {
    uint64_t count; /* 0 if there is no file */
    uint64_t largest;
    bool has_indices;
    int64_t first_index;
    uint64_t listed_to; /* set by a command whose own limit is on its terms' sizes; or else 0 */
} term_span;

typedef struct request request;
typedef ng_status command_function(request *asked, ng_error *error);

typedef struct {
    const game_names *game; /* NULL for a command of one word */
    const char *name, *arguments, *summary, *example;
    size_t fewest_arguments, most_arguments;
    uint64_t options; /* a bit for each that it takes beyond the common ones */
    bfile_use bfile;
    command_function *run;
    const char *remarks;          /* more lines for its help; may be NULL */
    const check_wording *checked; /* NULL if it is its game's */
} command;

struct request {
    const command *command; /* NULL if the words name none */
    const char **words;     /* everything that is not an option */
    size_t word_count;
    const char **arguments; /* the words after the command's name */
    size_t argument_count;
    const char *values[OPTION_COUNT]; /* NULL if not given; "" for a flag that is */
    bool implies_terms;               /* --format oeis has set --terms, to more than fit its line */
    ng_run run;
    row_writer rows;
    ng_estimate estimate; /* of a dry run */
    ng_progress progress; /* the latest */

    table_family family; /* whose table it is about, if any */
    bool awaits_digest;  /* a header holds the rows back until it has one */
    uint64_t digest;     /* for the header; or NG_NO_DIGEST */

    /* These are for a command whose results are compared. */
    term_span compared;
    bool may_fall_short; /* a job that is too large gives the rows that fit, before it is refused */
    bool no_theorems;
    /* request_read_job, which verify cannot name, since that needs the table of commands. */
    ng_status (*read_job)(request *job, int argc, char **argv, ng_error *error);
};

static inline json_t *digest_or_null(uint64_t digest) {
    return digest == NG_NO_DIGEST ? json_null() : json_digest(digest);
}

/* Leaves `*value` alone if the option was not given. */
ng_status option_number(const request *asked, option_id option, uint64_t least, uint64_t most,
                        uint64_t *value, ng_error *error);

/* --offset, which may be negative. */
ng_status option_offset(const request *asked, int64_t *offset, ng_error *error);

/* The places, from 1, of the terms that are compared, if the sequence's first has this index. They
 * take in those that a wrong offset would mean. */
range compared_places(const request *asked, int64_t offset);

/* The boards in argument `position`, or else those of the terms that are compared. */
ng_status read_boards(const request *asked, size_t position, int64_t offset, uint32_t largest,
                      range *boards, ng_error *error);

/* Finds `text` among `names`; those that are NULL do not count. `what` is for the message. */
ng_status choose_name(const char *what, const char *text, const char *const *names, size_t count,
                      size_t *choice, ng_error *error);

/* The same for an option's value, if it was given. */
ng_status option_choice(const request *asked, option_id option, const char *const *names,
                        size_t count, size_t *choice, ng_error *error);

/* Puts the option's name before the message, and returns `status`. */
ng_status name_option(option_id option, ng_status status, ng_error *error);

#endif
