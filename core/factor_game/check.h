/* The double check: a second search, with its own rules, table and code. It tries every move, even
 * a pass, so it rests on none of the facts by which the first spares some. */
#ifndef NG_FACTOR_GAME_CHECK_H
#define NG_FACTOR_GAME_CHECK_H

#include "base/error.h"
#include "numgames/factor_game.h"

typedef struct ng_factor_check ng_factor_check;

/* Its table grows to `bytes`. NULL if memory runs out. */
ng_factor_check *ng_factor_check_open(ng_factor_game_rules rules, uint64_t bytes, uint32_t threads);
void ng_factor_check_free(ng_factor_check *check);

/* Takes what is to be proven: all that `result` says of the job's board n. */
ng_status ng_factor_check_begin(ng_factor_check *check, const ng_factor_game_job *job,
                                const ng_factor_game_result *result, ng_error *error);

/* Works until ng_seconds() reaches `deadline`. Something false is NG_MISMATCH. */
ng_status ng_factor_check_advance(ng_factor_check *check, double deadline, ng_error *error);

/* It is done when this is 0. */
size_t ng_factor_check_claims_left(const ng_factor_check *check);

#endif
