/* The proven scores in results/, by board; 0 for a board that is open. */
#ifndef TESTS_TAXMAN_PROVEN_H
#define TESTS_TAXMAN_PROVEN_H

#include "numgames/taxman.h"
#include "tests/support.h"

#include <stdio.h>

static inline const int64_t *proven_scores(void) {
    static int64_t proven[NG_TAXMAN_SOLVE_LIMIT + 1];
    FILE *const file = fopen(SOURCE_FOLDER "/results/taxman-proven.txt", "r");
    ck_assert_ptr_nonnull(file);
    for (char line[64], *rest = NULL; fgets(line, sizeof line, file);) {
        const unsigned long n = strtoul(line, &rest, 10);
        if (*line != '#') proven[n] = strtoll(rest, NULL, 10);
    }
    fclose(file);
    return proven;
}

#endif
