/* A caller's game, checked and copied. */
#ifndef NG_HEAP_GAME_H
#define NG_HEAP_GAME_H

#include "core/formula/formula.h"
#include "numgames/heap.h"

typedef struct {
    ng_heap_game game; /* this points to the rest */
    ng_heap_rule rule;
    ng_formula formula; /* if the rule is one; it is then the context of the rule's function */
    char name[NG_HEAP_NAME_LENGTH + 1];
    char job[NG_HEAP_NAME_LENGTH + 80]; /* as a checkpoint names it */
    bool start[];
} ng_heap_game_copy;

/* The caller frees the copy. */
ng_status ng_heap_copy_game(ng_heap_game_copy **copy, const ng_heap_game *game, ng_error *error);

ng_status ng_heap_check_limit(uint64_t limit, ng_error *error);

#endif
