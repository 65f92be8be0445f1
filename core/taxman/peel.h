/* Peeling decides whether a set of picks can be played. A pick may go last in its layer if it has a
 * maximal factor that is not picked and that no other pick claims. Take such picks away until none
 * is left, and the set is playable; or until none qualifies, and the rest is a core. */
#ifndef NG_TAXMAN_PEEL_H
#define NG_TAXMAN_PEEL_H

#include "core/taxman/board.h"

/* A needed pick is one that is held, and without which the whole core is known to peel. */
enum { NG_TAXMAN_PEELED, NG_TAXMAN_HELD, NG_TAXMAN_NEEDED };

enum { NG_TAXMAN_PICKED = 1 << 30 };

typedef struct {
    const ng_taxman_board *board;
    /* For each factor, how many picks claim it, plus NG_TAXMAN_PICKED if it is picked; and in the
     * upper half, their sum. */
    uint64_t *claims;
    uint8_t *states;
    uint32_t left;            /* picks that are held */
    uint32_t *peeled, *ready; /* the picks taken away, in order; factors with one claim */
    uint32_t peeled_count;
} ng_taxman_peeler;

void ng_taxman_peeler_init(ng_taxman_peeler *peeler, const ng_taxman_board *board,
                           ng_taxman_arena *arena);

/* Peels `picks`, where `picked` marks the numbers that cannot be tax, and holds their core. */
void ng_taxman_hold(ng_taxman_peeler *peeler, const uint32_t *picks, uint32_t count,
                    const bool *picked);

/* Keeps those of `picks` that are in the core that is held, and returns how many. */
uint32_t ng_taxman_keep_held(const ng_taxman_peeler *peeler, uint32_t *picks, uint32_t count);

/* Does both. */
uint32_t ng_taxman_peel(ng_taxman_peeler *peeler, uint32_t *picks, uint32_t count,
                        const bool *picked);

/* Unpicks m, a pick of the core or a picked factor of one, if a core remains without it. */
bool ng_taxman_try_without(ng_taxman_peeler *peeler, uint32_t m);

static inline bool ng_taxman_is_claimed(const ng_taxman_peeler *peeler, uint32_t m) {
    return peeler->claims[m] % NG_TAXMAN_PICKED;
}

void ng_taxman_copy_core(ng_taxman_peeler *to, const ng_taxman_peeler *from);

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
