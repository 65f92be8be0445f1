#include "core/taxman/branching/pseudo_costs.h"

#include "base/compiler.h"

#include <math.h>
#include <stdatomic.h>

enum { CLASS_WIDTH = 8, TELLING_BUDGET = 100 };

/* The loss of bound that shrinks a subtree by a factor of e, roughly. */
static const float price_scale = 68;
/* A number starts as if it had been seen this often, and been average. */
static const float prior_weight = 2;
/* How far a number's past is trusted. */
static const float trust = 0.7F;
/* The most that the past weighs: on this board, and from another. */
static const float full_weight = 100000, aged_weight = 20;

static ng_taxman_mean load(const ng_taxman_pseudo_costs *costs, size_t place) {
    return atomic_load_explicit(&costs->means[place], memory_order_relaxed);
}

static void store(ng_taxman_pseudo_costs *costs, size_t place, ng_taxman_mean mean, float most) {
    if (mean.weight > most) mean = (ng_taxman_mean){mean.sum * most / mean.weight, most};
    atomic_store_explicit(&costs->means[place], mean, memory_order_relaxed);
}

/* Returns the new mean. */
static float observe(ng_taxman_pseudo_costs *costs, size_t place, float value, float weight) {
    ng_taxman_mean mean = load(costs, place);
    mean.sum += weight * value;
    mean.weight += weight;
    store(costs, place, mean, full_weight);
    return mean.sum / mean.weight;
}

void ng_taxman_learn_cost(ng_taxman_pseudo_costs *costs, uint32_t m, int32_t budget,
                          uint64_t nodes) {
    if (budget <= CLASS_WIDTH || !nodes) return;
    const float size = logf((float)nodes);
    const size_t class = ng_min((uint64_t)budget / CLASS_WIDTH, NG_TAXMAN_BUDGET_CLASSES - 1);
    const float usual = observe(costs, class, size, 1);
    /* A small budget ends any branch soon, and so says little about m. */
    observe(costs, NG_TAXMAN_BUDGET_CLASSES + m, size - usual,
            fminf(1, (float)budget / TELLING_BUDGET));
}

void ng_taxman_age_costs(ng_taxman_pseudo_costs *costs, uint32_t n) {
    for (size_t place = 0; place < ng_taxman_cost_count(n); place++)
        store(costs, place, load(costs, place), aged_weight);
}

void ng_taxman_read_costs(const ng_taxman_pseudo_costs *costs, uint32_t n, ng_taxman_mean *means) {
    for (size_t place = 0; place < ng_taxman_cost_count(n); place++)
        means[place] = load(costs, place);
}

void ng_taxman_pool_costs(ng_taxman_pseudo_costs *costs, uint32_t n, const ng_taxman_mean *tables,
                          uint32_t count) {
    const size_t size = ng_taxman_cost_count(n);
    for (size_t place = 0; place < size; place++) {
        ng_taxman_mean mean = {0};
        for (size_t i = 0; i < count; i++) {
            mean.sum += tables[i * size + place].sum / (float)count;
            mean.weight += tables[i * size + place].weight / (float)count;
        }
        store(costs, place, mean, full_weight);
    }
}

float ng_taxman_effort(const ng_taxman_pseudo_costs *costs, uint32_t m, int32_t price) {
    const ng_taxman_mean own = load(costs, NG_TAXMAN_BUDGET_CLASSES + m);
    return expf(trust * own.sum / (own.weight + prior_weight) - (float)price / price_scale);
}
