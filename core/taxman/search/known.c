#include "core/taxman/search/known.h"

#include "base/compiler.h"
#include "core/taxman/search/trace.h"

static inline uint64_t scrambled(uint64_t m) {
    const uint64_t product = m * UINT64_C(0x9e3779b97f4a7c15);
    return product * (product >> 32);
}

typedef struct {
    uint32_t free, picked;  /* how many members are free, and how many of those are picked */
    uint64_t hash;          /* of the free ones */
    bool has_barred_member; /* a member is barred */
} summary;

/* Dropping a conflict by a chance collision would only cost time. */
static inline bool is_repeat(ng_taxman_known *known, uint64_t hash) {
    uint64_t *const slot = &known->slots[(hash >> 40) % NG_TAXMAN_HASH_SLOTS];
    const bool repeats = *slot == hash + known->lists;
    *slot = hash + known->lists;
    return repeats;
}

/* It has no branch but its loop's, since a processor could predict none. */
static inline summary copy_free_members(ng_taxman_view view, const uint16_t *conflict,
                                        uint16_t *restrict out) {
    summary found = {0};
    uint32_t roles = 0;
    for (uint32_t i = 1, length = conflict[0]; i <= length; i++) {
        const uint32_t m = conflict[i];
        const uint32_t is_free = view.roles[m] == NG_TAXMAN_FREE;
        out[found.free + 1] = (uint16_t)m;
        roles |= view.roles[m];
        found.free += is_free;
        found.picked += is_free & view.picked[m];
        found.hash += scrambled(m) & -(uint64_t)is_free;
    }
    out[0] = (uint16_t)found.free;
    found.has_barred_member = roles & NG_TAXMAN_BARRED;
    return found;
}

/* A small budget is unlikely to pick several members that are not picked now. */
static inline bool is_out_of_reach(const ng_taxman_tree *tree, summary found) {
    enum { BUDGET_FOR_A_PICK = 100 };
    return ((int32_t)(found.free - found.picked) - 1) * BUDGET_FOR_A_PICK > ng_taxman_budget(tree);
}

/* Returns the list's new size. */
static inline size_t inherit(ng_taxman_tree *tree, const uint16_t *conflict, uint16_t *list,
                             size_t size) {
    ng_taxman_known *const known = tree->known;
    uint16_t *const out = list + size;
    const summary found = copy_free_members(tree->view, conflict, out);
    if (found.has_barred_member || is_out_of_reach(tree, found) || is_repeat(known, found.hash))
        return size;
    if (found.free == 1 && !found.picked) {
        ng_taxman_trace_branch(tree, out[1], true);
        ng_taxman_trace_conflict(tree, out[1]);
        ng_taxman_fix(tree, ng_taxman_current(tree)->elements[out[1]]);
        return size;
    }
    if (found.picked == found.free && known->violated_count < NG_TAXMAN_MOST_VIOLATED)
        known->violated[known->violated_count++] = (uint32_t)size;
    return size + out[0] + 1;
}

/* Makes room for a list of this size and the conflicts found since `seen`. Returns the first of
 * those that is still remembered. */
static uint64_t make_room(ng_taxman_tree *tree, ng_taxman_node *node, size_t size, uint64_t seen) {
    const uint64_t total = tree->finder.remembered_count;
    const uint64_t first = ng_max(seen, total - ng_min(total, NG_TAXMAN_REMEMBERED));
    const size_t most =
        ng_min(size + (total - first) * (NG_TAXMAN_MOST_MEMBERS + 1), NG_TAXMAN_NODE_CONFLICTS);
    ng_taxman_reserve(tree, &node->conflicts,
                      (most + NG_TAXMAN_MOST_MEMBERS + 1) * sizeof(uint16_t));
    node->conflicts_seen = total;
    tree->known->lists++;
    return first;
}

static const uint16_t *remembered(const ng_taxman_tree *tree, uint64_t i) {
    return tree->finder.remembered[i % NG_TAXMAN_REMEMBERED];
}

bool ng_taxman_inherit_conflicts(ng_taxman_tree *tree, ng_taxman_node *node) {
    const ng_taxman_node none = {0};
    const ng_taxman_node *const parent = tree->depth ? node - 1 : &none;
    const uint64_t first = make_room(tree, node, parent->conflicts_size, parent->conflicts_seen);
    if (tree->out_of_memory) return false;
    uint16_t *const list = (void *)node->conflicts.data;
    const uint16_t *const inherited = (void *)parent->conflicts.data;
    size_t size = 0;
    tree->known->violated_count = 0;
    for (uint64_t i = node->conflicts_seen; i > first && size < NG_TAXMAN_NODE_CONFLICTS; i--)
        size = inherit(tree, remembered(tree, i - 1), list, size);
    for (size_t at = 0; at < parent->conflicts_size && size < NG_TAXMAN_NODE_CONFLICTS;
         at += inherited[at] + 1U)
        size = inherit(tree, inherited + at, list, size);
    node->conflicts_size = size;
    return true;
}

void ng_taxman_add_new_conflicts(ng_taxman_tree *tree, ng_taxman_node *node) {
    const uint64_t first = make_room(tree, node, node->conflicts_size, node->conflicts_seen);
    if (tree->out_of_memory) return;
    uint16_t *const list = (void *)node->conflicts.data;
    size_t size = node->conflicts_size;
    for (uint64_t i = node->conflicts_seen; i > first && size < NG_TAXMAN_NODE_CONFLICTS; i--) {
        const summary found = copy_free_members(tree->view, remembered(tree, i - 1), list + size);
        if (!found.has_barred_member && !is_repeat(tree->known, found.hash)) size += found.free + 1;
    }
    node->conflicts_size = size;
}
