#include "core/taxman/search/forecast.h"

#include <math.h>

/* The fall of the target that makes a pass e times as large. */
static const double gap_scale = 70;
/* Of a node's subtree, the part under one child. */
static const double usual_child_share = 0.2;
static const double whole_tree = 0x1p62; /* as a label */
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

ng_taxman_subtree ng_taxman_with_guessed_share(ng_taxman_subtree subtree) {
    double share = 1;
    for (uint32_t i = 0; i < subtree.count; i++)
        if (subtree.choices[i] < 0) share *= usual_child_share;
    subtree.label = (uint64_t)(share * whole_tree);
    return subtree;
}

double ng_taxman_subtree_share(ng_taxman_subtree subtree) {
    return (double)subtree.label / whole_tree;
}

/* The later children lose less of the bound, and so are larger. */
static double share_of_first(const ng_taxman_node *node, uint32_t children) {
    const double part = (double)children / node->member_count;
    return part * sqrt(part);
}

static double share_of_rest(const ng_taxman_node *node) {
    return share_of_first(node, node->end) - share_of_first(node, node->next);
}

static double share_under_way(const ng_taxman_node *node) {
    return node->next ? share_of_first(node, node->next) - share_of_first(node, node->next - 1) : 0;
}

ng_taxman_subtree ng_taxman_rest_with_share(const ng_taxman_tree *tree, uint32_t depth) {
    double share = ng_taxman_subtree_share(tree->subtree) * share_of_rest(&tree->stack[depth]);
    for (uint32_t above = 0; above < depth; above++) share *= share_under_way(&tree->stack[above]);
    ng_taxman_subtree rest = ng_taxman_tree_rest(tree, depth);
    rest.label = (uint64_t)(share * whole_tree);
    return rest;
}

double ng_taxman_share_left(const ng_taxman_tree *tree) {
    double left = tree->has_new_node;
    for (uint32_t depth = tree->depth; depth-- > 0;)
        left = share_of_rest(&tree->stack[depth]) + share_under_way(&tree->stack[depth]) * left;
    return left * ng_taxman_subtree_share(tree->subtree);
}
