/* The OEIS sequences that numgames can compute. */
#ifndef NG_CLI_OEIS_H
#define NG_CLI_OEIS_H

#include "base/error.h"
#include "numgames/subtraction.h"

typedef struct oeis_entry oeis_entry;

/* One attempt at a sequence's first terms. */
typedef struct oeis_reader {
    const oeis_entry *entry;
    const ng_run *run;
    uint64_t count;   /* terms wanted */
    uint64_t largest; /* no term above this is wanted, if the sequence rises */
    /* Gets each term in decimal, and returns whether to go on. */
    bool (*take)(struct oeis_reader *reader, const char *digits);
    ng_sub_set *set; /* the entry's, while its terms are computed */
    uint64_t given;
    bool has_enough;
} oeis_reader;

struct oeis_entry {
    const char *id;
    int64_t offset;
    const char *description;
    ng_status (*compute)(oeis_reader *reader, ng_error *error);
    const char *set;
    const char *before; /* the one-digit terms, 0 or a repeat, that come before a set's members */
    uint64_t base;
};

ng_status oeis_compute(oeis_reader *reader, ng_error *error);

extern const oeis_entry oeis_entries[]; /* ends with a NULL id */

#endif
