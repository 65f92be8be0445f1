/* The OEIS sequences that numgames can compute. */
#ifndef NG_CLI_OEIS_H
#define NG_CLI_OEIS_H

#include "drivers/cli/verify/terms.h"

typedef struct {
    const char *id;
    int64_t offset;
    const char *description;
    term_source *list;
    const char *set;
    const char *before; /* the one-digit terms, 0 or a repeat, that come before a set's members */
    uint64_t base;      /* of the powers that members are counted up to */
} oeis_entry;

extern const oeis_entry oeis_entries[]; /* ends with a NULL id */

#endif
