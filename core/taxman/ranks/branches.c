#include "core/taxman/ranks/branches.h"

#include "core/taxman/certificate/proof.h"

void ng_taxman_send_branch(ng_team *team, uint32_t to, const ng_branch *branch) {
    ng_bytes message = {0};
    if (branch) ng_taxman_list_branch(&message, branch);
    ng_team_send(team, to, &message);
    ng_bytes_free(&message);
}

void ng_taxman_balance_branches(ng_team *team, ng_pool *pool, uint64_t round,
                                void (*split)(void *state, uint32_t worker), void *state) {
    const bool has_work = ng_pool_unfinished(pool);
    const uint32_t partner = ng_team_find_partner(team, has_work, round);
    if (partner == team->rank) return;
    if (!has_work) {
        ng_bytes message = {0};
        const ng_cursor list = ng_team_receive(team, partner, &message);
        if (list.left) ng_pool_add(pool, ng_taxman_read_branch(list));
        ng_bytes_free(&message);
        return;
    }
    for (uint32_t i = 0; !pool->count && i < pool->workers; i++)
        if (ng_pool_is_paused(pool, i)) split(state, i);
    const bool can_spare = pool->count && ng_pool_unfinished(pool) > 1;
    ng_taxman_send_branch(team, partner, can_spare ? pool->branches : NULL);
    if (can_spare) free(ng_pool_remove(pool, 0).choices);
}
