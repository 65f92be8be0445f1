/* The conflicts that a node knows: its parent's that still matter, and those found since. Each is
 * cut down to its free members, and listed after its length. */
#ifndef NG_TAXMAN_KNOWN_H
#define NG_TAXMAN_KNOWN_H

#include "core/taxman/search/state.h"

enum { NG_TAXMAN_HASH_SLOTS = 4096, NG_TAXMAN_MOST_VIOLATED = 256 };

typedef struct ng_taxman_known {
    /* Of the node being visited: where its conflicts that are wholly picked are in its list. */
    uint32_t violated[NG_TAXMAN_MOST_VIOLATED + 1], violated_count;
    /* Different conflicts often have the same free members. A slot holds a hash of those, plus the
     * number of the list that has them. */
    uint64_t slots[NG_TAXMAN_HASH_SLOTS], lists;
    uint64_t keys[]; /* for each number, what it adds to a hash */
} ng_taxman_known;

ng_taxman_known *ng_taxman_known_new(uint32_t n, ng_taxman_arena *arena);

/* Makes the new node's list. A conflict with one free member that is not picked bars it. */
bool ng_taxman_inherit_conflicts(ng_taxman_tree *tree, ng_taxman_node *node);

/* Between its children, adds to a node's list those that were found below it. */
void ng_taxman_add_new_conflicts(ng_taxman_tree *tree, ng_taxman_node *node);

static inline const uint16_t *ng_taxman_violated(const ng_taxman_tree *tree,
                                                 const ng_taxman_node *node, uint32_t i) {
    return (const uint16_t *)(void *)node->conflicts.data + tree->known->violated[i];
}

#endif
