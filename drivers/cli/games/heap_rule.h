/* Finds the heap game that a command's first argument and its options mean. */
#ifndef NG_CLI_HEAP_RULE_H
#define NG_CLI_HEAP_RULE_H

#include "drivers/cli/request.h"
#include "numgames/heap.h"

/* Sets the game's rule and its start. The caller frees `*start`, even if this fails. */
ng_status read_rule(const request *asked, ng_heap_game *game, ng_heap_rule *rule, bool **start,
                    ng_error *error);

#endif
