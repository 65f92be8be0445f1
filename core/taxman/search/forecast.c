#include "core/taxman/search/forecast.h"

#include <math.h>

/* The fall of the target that makes a pass e times as large. */
static const double gap_scale = 70;
/* Of a branch's nodes, those that leave out its next member. */
static const double leaving_share = 0.45;
/* The earlier forecast counts as much as searching this share of what is left. */
static const double prior_share = 0.1;
static const double most_nodes = 1e18; /* so that a checkpoint can hold it as an integer */

static double growth(int64_t fall) { return exp(fmax(-100, fmin(100, (double)fall / gap_scale))); }

double ng_taxman_nodes_left(ng_taxman_forecast forecast, int64_t score) {
    return fmin(most_nodes, forecast.nodes * growth(forecast.score - score));
}

ng_taxman_forecast ng_taxman_forecast_from(ng_taxman_pass_report pass) {
    if (pass.first_share <= 0) return pass.before;
    const bool is_last = pass.target <= pass.score;
    const double last_for_each = is_last ? 1 : growth(pass.target - pass.score) / pass.first_share;
    const double left = fmin(1, pass.share / pass.first_share);
    const double expected = ng_taxman_nodes_left(pass.before, pass.score) / last_for_each;
    const double weight = prior_share * left;
    const double whole = ((double)pass.nodes + weight * expected) / (1 - left + weight);
    const double nodes = whole * (is_last ? left : last_for_each);
    return (ng_taxman_forecast){.nodes = fmax(1, fmin(most_nodes, nodes)), .score = pass.score};
}

double ng_taxman_subtree_share(ng_taxman_subtree subtree) {
    double share = 1;
    for (uint32_t i = 0; i < subtree.count; i++)
        share *= subtree.choices[i] < 0 ? leaving_share : 1 - leaving_share;
    return share;
}

double ng_taxman_share_left(const ng_taxman_tree *tree) {
    double share = ng_taxman_subtree_share(tree->subtree), left = 0;
    for (uint32_t depth = 0; depth < tree->depth; depth++) {
        const double rest = share * pow(1 - leaving_share, tree->stack[depth].next);
        if (ng_taxman_tree_has_rest(tree, depth)) left += rest;
        share = rest / (1 - leaving_share) * leaving_share;
    }
    return tree->has_new_node ? left + share : left;
}
