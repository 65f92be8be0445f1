/* Peeling decides whether a set of picks can be played. A pick may go last in its layer if it has a
 * maximal factor that is not picked and that no other pick claims. Take such picks away until none
 * is left, and the set is playable; or until none qualifies, and the rest is a core. */
#ifndef NG_TAXMAN_PEEL_H
#define NG_TAXMAN_PEEL_H

#include "core/taxman/board.h"

typedef struct {
    const ng_taxman_board *board;
    /* For each factor, how many picks claim it (a high bit is set if it is picked), and their XOR.
     */
    struct ng_taxman_claims {
        uint32_t count, claimers;
    } * claims;
    bool *alive;
    uint32_t left;            /* picks that are alive */
    uint32_t *peeled, *ready; /* the picks taken away, in order; factors with one claim */
    uint32_t peeled_count;
} ng_taxman_peeler;

/* Between uses, it is clear. */
void ng_taxman_peeler_init(ng_taxman_peeler *peeler, const ng_taxman_board *board,
                           ng_taxman_arena *arena);

/* Peels `picks`, where `picked` marks the numbers that cannot be tax. Keeps the core in `picks`,
 * returns its size, and leaves the peeler clear. */
uint32_t ng_taxman_peel(ng_taxman_peeler *peeler, uint32_t *picks, uint32_t count,
                        const bool *picked);

/* Takes on a core, to be shrunk by ng_taxman_try_without. */
void ng_taxman_hold(ng_taxman_peeler *peeler, const uint32_t *core, uint32_t count,
                    const bool *picked);

/* Unpicks m, a pick of the core or a picked factor of one, if a core remains without it. */
bool ng_taxman_try_without(ng_taxman_peeler *peeler, uint32_t m);

/* Clears the peeler of the core it was given. */
void ng_taxman_release(ng_taxman_peeler *peeler, const uint32_t *core, uint32_t count);

/* The slower test that a board with bridges needs. A pick may go last if it has any proper factor
 * on the board that divides no other pick. Keeps the core in `picks`, and returns its size. */
uint32_t ng_taxman_peel_by_all_factors(ng_taxman_peeler *peeler, uint32_t *picks, uint32_t count);

/* Unpicks the least number of each core until the set is playable. `scratch` has room for n. */
void ng_taxman_make_playable(ng_taxman_peeler *peeler, bool *picked, uint32_t *scratch);

/* Adds m to a playable set on a full board, and unpicks the least number that makes it playable
 * again, which may be m. */
void ng_taxman_make_room_for(ng_taxman_peeler *peeler, bool *picked, uint32_t m, uint32_t *scratch);

/* Puts a playable set in an order that plays it, and returns how many moves that is. */
uint32_t ng_taxman_order(ng_taxman_peeler *peeler, const bool *picked, uint32_t *moves);

#endif
