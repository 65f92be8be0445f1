/* The sequences that verify computes. A *source* gives its terms to a reader, whether they are to
 * be compared with a file or summed up as a published figure. */
#ifndef NG_CLI_VERIFY_TERMS_H
#define NG_CLI_VERIFY_TERMS_H

#include "base/error.h"
#include "numgames/subtraction.h"

/* One attempt at a sequence's terms. */
typedef struct term_reader {
    const ng_run *run;
    uint64_t count;       /* terms wanted, or 0 for all up to `last` */
    uint64_t first, last; /* heaps or boards; none past `last` is wanted, if the sequence rises */
    uint64_t detail;      /* an argument of the source's own */
    /* Gets each term in decimal, and returns whether to go on. */
    bool (*take)(struct term_reader *reader, const char *digits);
    ng_sub_game game; /* it has a set while the terms are computed */
    uint64_t given;
    bool has_enough;
} term_reader;

typedef ng_status term_source(term_reader *reader, ng_error *error);
term_source winners, cold, misere_cold, nim_values, records, members, best_scores;

/* `set` is a built-in one, or moves with commas between them, or NULL if the source needs none. */
ng_status read_terms(term_reader *reader, term_source *source, const char *set, ng_error *error);

/* These return whether more terms are wanted. */
bool give_digits(term_reader *reader, const char *digits);
bool give_term(term_reader *reader, uint64_t term);

/* Gives a table's sequence from heap `first` on, and closes the table. */
ng_status give_listing(term_reader *reader, ng_table *table, ng_sequence sequence, uint64_t first,
                       ng_error *error);

#endif
