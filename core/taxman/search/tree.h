/* One thread's depth-first search for a game that beats a threshold. The relaxation is changed and
 * undone in place, and contracted whenever enough of it is fixed. The stack is explicit, so a
 * search can pause, give a subtree away, or list what it has left. */
#ifndef NG_TAXMAN_TREE_H
#define NG_TAXMAN_TREE_H

#include "core/taxman/search/node.h"

/* Free it before the arena, even if that runs out of memory. */
void ng_taxman_tree_init(ng_taxman_tree *tree, const ng_taxman_board *board,
                         ng_taxman_pseudo_costs *costs, uint64_t seed, ng_taxman_arena *arena);
void ng_taxman_tree_free(ng_taxman_tree *tree);

/* Solves the relaxation of the whole board. `settled`, unless NULL, holds the picks in the layers
 * up to 2, which are then not searched. */
bool ng_taxman_tree_solve_root(ng_taxman_tree *tree, const bool *settled);

/* Starts from another tree's root, at a threshold no lower than that one's. */
bool ng_taxman_tree_copy(ng_taxman_tree *tree, const ng_taxman_tree *root, int64_t threshold);

/* Narrows a fresh copy to a subtree, which the tree takes over. */
void ng_taxman_tree_enter(ng_taxman_tree *tree, ng_taxman_subtree subtree);

/* Visits one node. A game found is view.picked; its score, `bound`, beats the threshold. */
ng_taxman_finding ng_taxman_tree_step(ng_taxman_tree *tree);

/* Ends the search, and tells its tracer of each open branch. */
void ng_taxman_tree_postpone(ng_taxman_tree *tree);

/* What the node at this depth has yet to search. The caller frees its choices, which are NULL if
 * memory ran out. At tree->depth, that is the new node. */
bool ng_taxman_tree_has_rest(const ng_taxman_tree *tree, uint32_t depth);
ng_taxman_subtree ng_taxman_tree_rest(const ng_taxman_tree *tree, uint32_t depth);

#endif
