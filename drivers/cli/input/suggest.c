#include "drivers/cli/input/suggest.h"

#include "base/compiler.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LONGEST = 40 };

static int fold(char c) { return tolower((unsigned char)c); }

/* The fewest letters to add, drop, change or swap with a neighbour. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t costs[LONGEST + 1][LONGEST + 1] = {0};
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            size_t cost = i + j;
            if (i && j)
                cost = ng_min(costs[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1])),
                              ng_min(costs[i - 1][j], costs[i][j - 1]) + 1);
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1]))
                cost = ng_min(cost, costs[i - 2][j - 2] + 1);
            costs[i][j] = cost;
        }
    return costs[a_length][b_length];
}

void suggest(suggestion *best, const char *name, const char *shown) {
    const size_t listed = strlen(best->names);
    snprintf(best->names + listed, sizeof best->names - listed, "%s%s", listed ? ", " : "", name);
    const size_t typed = strcspn(best->word, "=");
    const size_t length = strlen(name);
    if (typed > LONGEST || length > LONGEST) return;
    const size_t distance = edit_distance(best->word, typed, name, length);
    const int is_start = typed >= 3 && !strncasecmp(best->word, name, typed);
    if ((distance > (ng_max(typed, length) + 1) / 3 && !is_start) ||
        (*best->text && distance >= best->distance))
        return;
    best->distance = distance;
    snprintf(best->text, sizeof best->text, " Did you mean '%s'?", shown);
}
