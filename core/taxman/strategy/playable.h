/* A playable set that grows one pick at a time. Each pick remembers the factor that it peels by,
 * its tax. A new pick holds up only those whose tax it claims, and those that they hold up in turn,
 * so only these are peeled again. */
#ifndef NG_TAXMAN_PLAYABLE_H
#define NG_TAXMAN_PLAYABLE_H

#include "core/taxman/board.h"

typedef struct {
    const ng_taxman_board *board;
    bool *picked;
    struct ng_taxman_entry {
        uint32_t payer;            /* the pick whose tax this number is, or 0 */
        uint32_t claims, claimers; /* among the picks held up: how many, and their XOR */
        uint32_t tax;              /* of a pick; its high bit is set while it is held up */
    } * entries;
    uint32_t *held, *ready, *new_taxes;
} ng_taxman_playable;

/* `picked` is the caller's, and starts empty. */
void ng_taxman_playable_init(ng_taxman_playable *set, const ng_taxman_board *board, bool *picked,
                             ng_taxman_arena *arena);

/* Picks m if the set stays playable. */
bool ng_taxman_try_pick(ng_taxman_playable *set, uint32_t m);

#endif
