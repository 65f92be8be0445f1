/* The state of one thread's search, which its tree, its nodes and its known conflicts share. */
#ifndef NG_TAXMAN_STATE_H
#define NG_TAXMAN_STATE_H

#include "base/bytes.h"
#include "core/runtime/pool.h"
#include "core/taxman/bound/price_table.h"
#include "core/taxman/branching/activity.h"
#include "core/taxman/branching/pseudo_costs.h"

/* The games that pick each positive number here, and leave each negative one. */
typedef ng_branch ng_taxman_subtree;

/* A relaxation, with the numbers that could still be in a core when it was made. */
typedef struct {
    ng_taxman_relaxation relaxation;
    uint32_t *candidates, candidate_count;
} ng_taxman_level;

/* A node that branches: child i leaves member i of a conflict, and keeps those before it. */
typedef struct {
    uint32_t level, trail_size;
    int64_t bound;
    uint32_t member_count, next; /* child `next - 1` is the one being searched */
    uint32_t end;                /* children from this one on have been given away */
    uint32_t exchange_count;
    int32_t child_budget;
    uint64_t nodes_before_child;
    bool is_split; /* another worker has part of that child, so its size is unknown */
    size_t conflicts_size;
    uint64_t conflicts_seen;
    ng_bytes members, state, exchanges, conflicts;
    bool has_ruled_out;
    ng_bytes ruled_out; /* for each child, the set of elements that it need not change */
} ng_taxman_node;

enum { NG_TAXMAN_LEVELS = 24, NG_TAXMAN_NODE_CONFLICTS = 1 << 15 /* words of them at one node */ };

typedef struct ng_taxman_tree ng_taxman_tree;

/* Hears each step of a search, in the order of a proof that no game beats the threshold. */
typedef struct {
    /* The games that pick m, or leave it, come first; and then the others. */
    void (*branch)(void *context, uint32_t m, bool pick);
    /* The relaxation's weights show that no game here beats the threshold. `decided` is a number
     * that is still live although its branch has decided it, or 0. */
    void (*bound)(void *context, const ng_taxman_tree *tree, uint32_t decided);
    /* No game makes all of these picks, which are in falling order. */
    void (*conflict)(void *context, const uint32_t *picks, uint32_t count);
    /* The games here are left for a later search. */
    void (*postpone)(void *context, const ng_taxman_tree *tree);
} ng_taxman_tracer;

struct ng_taxman_tree {
    const ng_taxman_board *board;
    int64_t threshold, bound;
    uint64_t nodes;
    bool costliest_first, out_of_memory;
    const ng_taxman_tracer *tracer; /* may be NULL */
    void *tracer_context;

    ng_taxman_view view;
    uint32_t *trail, trail_size; /* the numbers that are fixed, in order */
    ng_taxman_level levels[NG_TAXMAN_LEVELS];
    uint32_t level;
    ng_taxman_subtree subtree;
    ng_taxman_node *stack;
    uint32_t depth;
    bool has_new_node;
    bool has_table; /* whether `table` is filled for the node being visited */

    ng_taxman_workspace work;
    ng_taxman_finder finder;
    ng_taxman_price_table *table;
    struct ng_taxman_known *known;
    ng_taxman_pseudo_costs *costs;
    ng_taxman_activity activity;
    ng_taxman_exchange *exchanges;
    uint32_t *branch;
};

static inline bool ng_taxman_tree_is_done(const ng_taxman_tree *tree) {
    return tree->out_of_memory || (!tree->depth && !tree->has_new_node);
}

typedef enum { NG_TAXMAN_NO_GAME, NG_TAXMAN_FOUND_GAME } ng_taxman_finding;

static inline ng_taxman_relaxation *ng_taxman_current(ng_taxman_tree *tree) {
    return &tree->levels[tree->level].relaxation;
}

/* The least loss that leaves no game above the threshold. */
static inline int32_t ng_taxman_budget(const ng_taxman_tree *tree) {
    return (int32_t)(tree->bound - tree->threshold);
}

/* Every fix and bar passes through here: the element stays as it is in the rest of this subtree. */
static inline void ng_taxman_fix(ng_taxman_tree *tree, uint32_t element) {
    const uint32_t m = ng_taxman_current(tree)->numbers[element];
    assert(ng_bit(ng_taxman_current(tree)->live, element)); /* so the trail has room */
    ng_clear_bit(ng_taxman_current(tree)->live, element);
    if (!m) return;
    tree->view.roles[m] = tree->view.picked[m] ? NG_TAXMAN_KEPT : NG_TAXMAN_BARRED;
    tree->trail[tree->trail_size++] = m;
}

static inline bool ng_taxman_reserve(ng_taxman_tree *tree, ng_bytes *buffer, size_t size) {
    const bool has_room = ng_bytes_reserve(buffer, size);
    tree->out_of_memory |= !has_room;
    return has_room;
}

static inline bool ng_taxman_keep_bytes(ng_taxman_tree *tree, ng_bytes *buffer, const void *bytes,
                                        size_t size) {
    if (!ng_taxman_reserve(tree, buffer, size)) return false;
    memcpy(buffer->data, bytes, size);
    return true;
}

#endif
