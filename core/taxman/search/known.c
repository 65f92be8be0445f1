#include "core/taxman/search/known.h"

#include "base/compiler.h"
#include "base/random.h"
#include "core/taxman/search/trace.h"

#include <stdlib.h>

enum { BUDGET_FOR_A_PICK = 150 };

/* A conflict's summary is one sum over its members: three counts, a byte each, under a hash. */
enum { FREE_SHIFT = 0, UNPICKED_SHIFT = 8, BARRED_SHIFT = 16, HASH_SHIFT = 24 };

static inline uint8_t count_in(uint64_t summary, uint32_t shift) {
    return (uint8_t)(summary >> shift);
}

ng_taxman_known *ng_taxman_known_new(uint32_t n, ng_taxman_arena *arena) {
    ng_taxman_known *const known =
        ng_taxman_own(arena, calloc(1, sizeof *known + (n + 1) * sizeof *known->keys));
    uint64_t seed = 0;
    for (uint32_t m = 0; known && m <= n; m++) known->keys[m] = ng_random(&seed) << HASH_SHIFT | 1;
    return known;
}

/* Returns the summary. It has no branch but its loop's, since a processor could predict none. */
static inline uint64_t copy_free_members(const ng_taxman_tree *tree, const uint16_t *conflict,
                                         uint16_t *restrict out) {
    static const uint64_t counts[][2] = {
        [NG_TAXMAN_FREE] = {1 << FREE_SHIFT | 1 << UNPICKED_SHIFT, 1 << FREE_SHIFT},
        [NG_TAXMAN_BARRED] = {1 << BARRED_SHIFT, 1 << BARRED_SHIFT}};
    const ng_taxman_view view = tree->view;
    const uint64_t *const keys = tree->known->keys;
    uint64_t summary = 0;
    for (size_t i = 1, length = conflict[0]; i <= length; i++) {
        const uint16_t m = conflict[i];
        out[count_in(summary, FREE_SHIFT) + 1] = m;
        summary += counts[view.roles[m]][view.picked[m]] * keys[m];
    }
    out[0] = count_in(summary, FREE_SHIFT);
    return summary;
}

/* Whether it has no barred member, and is not in the list yet. Dropping one by a chance collision
 * would only cost time. */
static inline bool is_worth_listing(ng_taxman_known *known, uint64_t summary) {
    uint64_t *const slot = &known->slots[(summary >> 40) % NG_TAXMAN_HASH_SLOTS];
    const uint64_t entry = summary + (known->lists << HASH_SHIFT);
    const bool is_new = *slot != entry;
    *slot = entry;
    return is_new & !count_in(summary, BARRED_SHIFT);
}

static void bar(ng_taxman_tree *tree, uint32_t m) {
    ng_taxman_trace_branch(tree, m, true);
    ng_taxman_trace_conflict(tree, m);
    ng_taxman_fix(tree, ng_taxman_current(tree)->elements[m]);
}

/* Returns the list's new size. A small budget is unlikely to pick many members that are unpicked.
 */
static inline size_t inherit(ng_taxman_tree *tree, const uint16_t *conflict, uint16_t *list,
                             size_t size, uint32_t most_unpicked) {
    ng_taxman_known *const known = tree->known;
    const uint64_t summary = copy_free_members(tree, conflict, list + size);
    if (summary % (1 << HASH_SHIFT) == (1 << FREE_SHIFT | 1 << UNPICKED_SHIFT)) {
        bar(tree, list[size + 1]);
        return size;
    }
    const uint32_t unpicked = count_in(summary, UNPICKED_SHIFT);
    const bool is_kept = is_worth_listing(known, summary) & (unpicked <= most_unpicked);
    known->violated[known->violated_count] = (uint32_t)size;
    known->violated_count +=
        is_kept & !unpicked & (known->violated_count < NG_TAXMAN_MOST_VIOLATED);
    return size + ((count_in(summary, FREE_SHIFT) + 1U) & -(uint32_t)is_kept);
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
    const uint32_t most_unpicked = 1 + (uint32_t)ng_taxman_budget(tree) / BUDGET_FOR_A_PICK;
    size_t size = 0;
    tree->known->violated_count = 0;
    for (uint64_t i = node->conflicts_seen; i > first && size < NG_TAXMAN_NODE_CONFLICTS; i--)
        size = inherit(tree, remembered(tree, i - 1), list, size, most_unpicked);
    for (size_t at = 0; at < parent->conflicts_size && size < NG_TAXMAN_NODE_CONFLICTS;
         at += inherited[at] + 1U)
        size = inherit(tree, inherited + at, list, size, most_unpicked);
    node->conflicts_size = size;
    return true;
}

void ng_taxman_add_new_conflicts(ng_taxman_tree *tree, ng_taxman_node *node) {
    const uint64_t first = make_room(tree, node, node->conflicts_size, node->conflicts_seen);
    if (tree->out_of_memory) return;
    uint16_t *const list = (void *)node->conflicts.data;
    size_t size = node->conflicts_size;
    for (uint64_t i = node->conflicts_seen; i > first && size < NG_TAXMAN_NODE_CONFLICTS; i--) {
        const uint64_t summary = copy_free_members(tree, remembered(tree, i - 1), list + size);
        if (is_worth_listing(tree->known, summary)) size += list[size] + 1U;
    }
    node->conflicts_size = size;
}
