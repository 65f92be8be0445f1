/* What the commands of `fs`, `sub` and `heap` share. Each reads its numbers and options, and then
 * hands ask_table a question. That finds the game, and opens its table or answers --dry-run. */
#ifndef NG_CLI_TABLE_TABLE_H
#define NG_CLI_TABLE_TABLE_H

#include "drivers/cli/games/sub_set.h"
#include "numgames/heap.h"

typedef struct {
    ng_table *table;
    named_set set;            /* all zero unless it is a subtraction game */
    const ng_heap_rule *rule; /* NULL unless it is a heap game */
    uint64_t limit;           /* the table's, which is below the question's if it falls short */
} open_game;

typedef struct {
    ng_status (*ask)(request *asked, const open_game *game, void *details, ng_error *error);
    void *details;
    uint64_t limit;
    bool nim_values, any_order;
    bool has_rows; /* so it can answer as far as the table goes */
} table_question;

ng_status ask_table(request *asked, table_question question, ng_error *error);

/* The arguments after the set or the rule, if the game has one. */
static inline size_t first_number(const request *asked) { return asked->family != FAMILY_FS; }

static inline const char *limit_argument(const request *asked) {
    return asked->argument_count > first_number(asked) ? asked->arguments[first_number(asked)]
                                                       : NULL;
}

/* Whether its limit comes only from the file that it is compared with. */
static inline bool guesses_limit(const request *asked) {
    return asked->compared.count && !limit_argument(asked) && !asked->values[OPTION_TERMS];
}

/* Reads N or A..B, or else gives all heaps. Only a range from 0 gives a heap game its heap 0, and
 * so N = 0 may give a `first` of 1. */
ng_status read_heaps(const request *asked, range *heaps, ng_error *error);

#endif
