/* Pseudo-costs, as integer programs use them. Leaving out some picks ends a branch sooner than its
 * budget would suggest, since they are in many conflicts. For each number this learns by how much.
 * Threads share one table with no lock, since an update that is lost only costs a little time. */
#ifndef NG_TAXMAN_PSEUDO_COSTS_H
#define NG_TAXMAN_PSEUDO_COSTS_H

#include "numgames/taxman.h"

enum { NG_TAXMAN_BUDGET_CLASSES = 128 };

typedef struct {
    float sum, weight;
} ng_taxman_mean;

/* It starts as all zero. */
typedef struct {
    /* The logarithm of a branch's nodes for each class of budgets; then for each number, by how
     * much the branches that leave it exceed that. */
    _Atomic ng_taxman_mean means[NG_TAXMAN_BUDGET_CLASSES + NG_TAXMAN_SOLVE_LIMIT + 1];
} ng_taxman_pseudo_costs;

/* The branch that left m had this budget, and took so many nodes. */
void ng_taxman_learn_cost(ng_taxman_pseudo_costs *costs, uint32_t m, int32_t budget,
                          uint64_t nodes);

/* Keeps what was learned on another board as a first guess for board n. */
void ng_taxman_age_costs(ng_taxman_pseudo_costs *costs, uint32_t n);

/* For ranks, which pool what they learn: the means of board n are so many, and can be read out and
 * averaged over `count` such tables. */
static inline size_t ng_taxman_cost_count(uint32_t n) {
    return NG_TAXMAN_BUDGET_CLASSES + (size_t)n + 1;
}
void ng_taxman_read_costs(const ng_taxman_pseudo_costs *costs, uint32_t n, ng_taxman_mean *means);
void ng_taxman_pool_costs(ng_taxman_pseudo_costs *costs, uint32_t n, const ng_taxman_mean *tables,
                          uint32_t count);

/* A guess at the nodes in the branch that leaves m at this price, as a fraction of its parent's. */
float ng_taxman_effort(const ng_taxman_pseudo_costs *costs, uint32_t m, int32_t price);

#endif
