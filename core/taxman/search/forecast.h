/* A prediction of the work left in a proof. It orders the boards of a range and is shown as
 * progress; no result rests on it. A pass grows exponentially as its target falls, so one pass
 * predicts the last. Within a pass, the nodes so far are scaled by the share of the tree that they
 * closed, and a branch's share is guessed from its place among its siblings. */
#ifndef NG_TAXMAN_FORECAST_H
#define NG_TAXMAN_FORECAST_H

#include "core/taxman/search/tree.h"

/* So many nodes are left if this score is the best. There is no forecast while `nodes` is 0. */
typedef struct {
    double nodes;
    int64_t score;
} ng_taxman_forecast;

/* The same for another best score. */
double ng_taxman_nodes_left(ng_taxman_forecast forecast, int64_t score);

/* A pass since it began, or was taken up again. */
typedef struct {
    ng_taxman_forecast before;
    double first_share, share; /* of the tree that was open then, and is now */
    uint64_t nodes;
    int64_t target, score;
} ng_taxman_pass_report;

ng_taxman_forecast ng_taxman_forecast_from(ng_taxman_pass_report pass);

/* A subtree's label holds its share of the whole tree. This guesses that from its choices alone. */
ng_taxman_subtree ng_taxman_with_guessed_share(ng_taxman_subtree subtree);
double ng_taxman_subtree_share(ng_taxman_subtree subtree);

/* ng_taxman_tree_rest, with its share. */
ng_taxman_subtree ng_taxman_rest_with_share(const ng_taxman_tree *tree, uint32_t depth);

/* The share that a worker has yet to search. */
double ng_taxman_share_left(const ng_taxman_tree *tree);

#endif
