/* The rules, followed literally. */
#ifndef NG_TAXMAN_REPLAY_H
#define NG_TAXMAN_REPLAY_H

#include "numgames/taxman.h"

/* ng_taxman_replay, where `removed` marks the numbers that are off the board, or is NULL. */
ng_status ng_taxman_replay_without(const bool *removed, uint32_t n, ng_taxman_moves moves,
                                   uint32_t *taken_by, uint64_t *score, ng_error *error);

#endif
