/* A sheet as a list of sets: one in each row, or in each cell of one column. */
#ifndef NG_CLI_SETS_H
#define NG_CLI_SETS_H

#include "drivers/cli/input/split.h"

typedef struct {
    ng_list members; /* of each set in turn */
    ng_list counts;  /* of each set's members */
    uint64_t most_members, largest;
} set_list;

/* `column` may be NULL. Free the sets even if this fails. */
ng_status sets_from_sheet(set_list *sets, sheet *in, const char *column, ng_error *error);
void sets_free(set_list *sets);

#endif
