#include "core/taxman/search/node.h"

#include "core/taxman/search/known.h"
#include "core/taxman/search/trace.h"

#include <math.h>

enum {
    PROVEN_PRICES_BUDGET = 160, /* the least at which a proof gains by fixing numbers */
    FORCED_PRICES_BUDGET = 120, /* the least at which a node with one child gains by prices */
    WORDS_WORTH_PEELING = 10,
    WORDS_WORTH_CONTRACTING = 3,
};

static const float no_effort = 1e-6F; /* of a branch that is cut at once */

/* What peels even if every free number is picked can never be in a core. */
static void list_candidates(ng_taxman_tree *tree, ng_taxman_level *to,
                            const ng_taxman_level *from) {
    const uint32_t n = tree->board->n;
    bool *const possible = tree->finder.listed;
    for (uint32_t m = 0; m <= n; m++) possible[m] = tree->view.roles[m] != NG_TAXMAN_BARRED;
    uint32_t count = 0;
    for (uint32_t i = 0; i < from->candidate_count; i++) {
        to->candidates[count] = from->candidates[i];
        count += possible[from->candidates[i]];
    }
    to->candidate_count =
        from->relaxation.words < WORDS_WORTH_PEELING
            ? count
            : ng_taxman_peel(&tree->finder.peeler, to->candidates, count, possible);
    memset(possible, 0, n + 1);
}

bool ng_taxman_make_level(ng_taxman_tree *tree, ng_taxman_level *to, const ng_taxman_level *from) {
    const uint32_t n = tree->board->n;
    if (!to->candidates) to->candidates = calloc(n + 1, sizeof *to->candidates);
    tree->out_of_memory |=
        !to->candidates || !ng_taxman_contract(&to->relaxation, &from->relaxation, n, &tree->work);
    if (!tree->out_of_memory) list_candidates(tree, to, from);
    return !tree->out_of_memory;
}

static bool go_down_a_level(ng_taxman_tree *tree) {
    assert(tree->level + 1 < NG_TAXMAN_LEVELS);
    ng_taxman_level *const level = &tree->levels[tree->level];
    if (!ng_taxman_make_level(tree, level + 1, level)) return false;
    tree->level++;
    return true;
}

/* Drops the spares that are not needed, and returns how many elements are left. */
static uint32_t drop_spares(ng_taxman_tree *tree) {
    ng_taxman_relaxation *const r = ng_taxman_current(tree);
    if (tree->tracer) ng_taxman_drop_spares(r, &tree->work, true);
    ng_taxman_drop_spares(r, &tree->work, false);
    uint32_t left = 0;
    for (uint32_t word = 0; word < r->words; word++)
        left += (uint32_t)__builtin_popcountll(r->live[word]);
    return left;
}

/* A proof has no spares, and pays for each number that it fixes; so above a small subtree it fixes
 * none, and the few that turn up in conflicts become branches that are cut at once. */
static void fix_if_worthwhile(ng_taxman_tree *tree, uint32_t element, bool at_root) {
    const uint32_t m = ng_taxman_current(tree)->numbers[element];
    if (tree->tracer && !(m && (at_root || ng_taxman_budget(tree) >= PROVEN_PRICES_BUDGET))) return;
    ng_taxman_trace_price(tree, element);
    ng_taxman_fix(tree, element);
}

static float effort_of(const ng_taxman_tree *tree, uint32_t m, int32_t price) {
    return ng_taxman_effort(tree->costs, m, price) * ng_taxman_inactivity(&tree->activity, m);
}

/* For a relaxation that is too large for the table. */
static void fix_by_sweeps(ng_taxman_tree *tree, bool at_root) {
    const ng_taxman_relaxation *const r = ng_taxman_current(tree);
    const int32_t budget = ng_taxman_budget(tree);
    const int32_t *const prices = tree->work.prices;
    ng_taxman_price(r, budget, &tree->work);
    for (uint32_t word = 0; word < r->words; word++)
        for (uint64_t bits = r->live[word]; bits;) {
            const uint32_t element = ng_take_lowest(&bits, word);
            const uint32_t m = r->numbers[element];
            const bool costly = prices[element] >= budget;
            if (costly) fix_if_worthwhile(tree, element, at_root);
            if (m && ng_bit(r->picked, element))
                tree->view.efforts[m] = costly ? no_effort : effort_of(tree, m, prices[element]);
        }
}

bool ng_taxman_tree_tighten(ng_taxman_tree *tree) {
    if (ng_taxman_budget(tree) > 0) {
        fix_by_sweeps(tree, true);
        drop_spares(tree);
    }
    return go_down_a_level(tree);
}

/* A proof has no step for a joint price, so it fixes by plain prices alone. */
static void fix_by_table(ng_taxman_tree *tree) {
    const ng_taxman_price_table *const table = tree->table;
    const ng_taxman_relaxation *const r = ng_taxman_current(tree);
    const uint8_t *const slacks = tree->tracer ? table->alone : table->raised;
    for (uint32_t place = 1; place < table->count; place++)
        if (!slacks[place] && ng_bit(r->live, table->elements[place]))
            fix_if_worthwhile(tree, table->elements[place], false);
}

static void estimate_efforts(ng_taxman_tree *tree) {
    const ng_taxman_price_table *const table = tree->table;
    const ng_taxman_relaxation *const r = ng_taxman_current(tree);
    for (uint32_t word = 0; word < r->words; word++)
        for (uint64_t bits = r->live[word] & r->picked[word] & r->is_number[word]; bits;) {
            const uint32_t element = ng_take_lowest(&bits, word);
            const uint32_t m = r->numbers[element];
            const uint32_t place = table->places[element];
            tree->view.efforts[m] = table->alone[place]
                                        ? effort_of(tree, m, ng_taxman_likely_price(table, place))
                                        : no_effort;
        }
}

static uint32_t place_of(ng_taxman_tree *tree, uint32_t m) {
    return tree->table->places[ng_taxman_current(tree)->elements[m]];
}

/* Every game leaves some member of a conflict. So changing any other element costs at least the
 * least of its joint prices with those members. */
static void raise_by_known_conflicts(ng_taxman_tree *tree, const ng_taxman_node *node) {
    for (uint32_t i = 0; i < tree->known->violated_count; i++) {
        const uint16_t *const conflict = ng_taxman_violated(tree, node, i);
        uint16_t places[NG_TAXMAN_MOST_MEMBERS];
        uint32_t count = 0;
        for (uint32_t j = 1; j <= conflict[0]; j++)
            if (tree->view.roles[conflict[j]] == NG_TAXMAN_FREE)
                places[count++] = (uint16_t)place_of(tree, conflict[j]);
        ng_taxman_raise_prices(tree->table, places, count);
    }
}

static void raise_by_new_conflict(ng_taxman_tree *tree, ng_taxman_conflict *conflict) {
    uint16_t places[NG_TAXMAN_TABLE_PLACES];
    for (uint32_t i = 0; i < conflict->count; i++)
        places[i] = (uint16_t)place_of(tree, conflict->members[i]);
    ng_taxman_raise_prices(tree->table, places, conflict->count);
    fix_by_table(tree);
    ng_taxman_set_members(conflict, &tree->view, conflict->members, conflict->count);
}

static bool contract_if_worthwhile(ng_taxman_tree *tree, uint32_t live) {
    const uint32_t words = ng_taxman_current(tree)->words;
    const uint32_t saved = words - (live / 64 + 1);
    return saved < WORDS_WORTH_CONTRACTING || 3 * saved < words || go_down_a_level(tree);
}

static bool fix_by_prices(ng_taxman_tree *tree, const ng_taxman_node *node) {
    const int32_t budget = ng_taxman_budget(tree);
    uint32_t live = drop_spares(tree);
    if (!ng_taxman_fits_table(live, budget)) {
        fix_by_sweeps(tree, false);
        live = drop_spares(tree);
    }
    if (!contract_if_worthwhile(tree, live)) return false;
    tree->has_table = ng_taxman_fits_table(live, budget);
    if (!tree->has_table) return true;
    ng_taxman_fill_table(tree->table, ng_taxman_current(tree), budget);
    raise_by_known_conflicts(tree, node);
    fix_by_table(tree);
    estimate_efforts(tree);
    return true;
}

static void choose_known_conflict(const ng_taxman_tree *tree, const ng_taxman_node *node,
                                  ng_taxman_conflict *best) {
    const ng_taxman_view view = tree->view;
    for (uint32_t i = 0; i < tree->known->violated_count; i++) {
        const uint16_t *const conflict = ng_taxman_violated(tree, node, i);
        float effort = 0;
        for (uint32_t j = 1; j <= conflict[0]; j++)
            effort += view.roles[conflict[j]] == NG_TAXMAN_FREE ? view.efforts[conflict[j]] : 0;
        if (effort >= best->effort) continue;
        *best = (ng_taxman_conflict){best->members, conflict[0], ng_taxman_just_below(effort)};
        for (uint32_t j = 0; j < best->count; j++) best->members[j] = conflict[j + 1];
        ng_taxman_set_members(best, &view, best->members, best->count);
    }
}

/* Finds a conflict that leaves no choice, if there is one that makes prices needless. */
static bool is_forced(const ng_taxman_tree *tree, const ng_taxman_node *node,
                      ng_taxman_conflict *best) {
    const uint32_t longest = ng_taxman_budget(tree) < FORCED_PRICES_BUDGET ? 1 : 0;
    for (uint32_t i = 0; i < tree->known->violated_count; i++) {
        const uint16_t *const conflict = ng_taxman_violated(tree, node, i);
        if (conflict[0] > longest || conflict[0] >= best->count) continue;
        best->count = conflict[0];
        if (best->count) best->members[0] = conflict[1];
    }
    return best->count <= longest;
}

/* A better conflict repays the search for it in proportion to the subtree below. A budget too
 * large to prove means a dive, where it hardly matters. */
static uint32_t conflict_attempts(uint32_t budget, bool has_conflict) {
    enum { LARGEST_PROVABLE = 1000, ATTEMPTS_IN_A_DIVE = 2, BUDGET_FOR_AN_ATTEMPT = 56 };
    if (budget > LARGEST_PROVABLE) return ATTEMPTS_IN_A_DIVE;
    return budget / BUDGET_FOR_AN_ATTEMPT + (has_conflict ? 0 : 1);
}

/* Returns false if there is no conflict, since the picks are a game. */
static bool choose_conflict(ng_taxman_tree *tree, const ng_taxman_node *node,
                            ng_taxman_conflict *best) {
    choose_known_conflict(tree, node, best);
    const bool has_conflict = best->count != UINT32_MAX;
    const uint32_t attempts = conflict_attempts((uint32_t)ng_taxman_budget(tree), has_conflict);
    if (!attempts || best->count <= 1) return true;
    const ng_taxman_level *const level = &tree->levels[tree->level];
    const uint32_t core =
        ng_taxman_find_core(&tree->finder, &tree->view, level->candidates, level->candidate_count);
    const float known_effort = best->effort;
    if (!core)
        return tree->board->has_bridges &&
               ng_taxman_find_bridge_conflict(&tree->finder, &tree->view, best);
    ng_taxman_find_conflict(&tree->finder, &tree->view, core, attempts, best);
    if (tree->has_table && !tree->tracer && best->effort < known_effort)
        raise_by_new_conflict(tree, best);
    return true;
}

static void sort_members(const ng_taxman_tree *tree, const ng_taxman_conflict *conflict) {
    const float *const efforts = tree->view.efforts;
    uint32_t *const members = conflict->members;
    for (uint32_t i = 1; i < conflict->count; i++) {
        const uint32_t m = members[i];
        uint32_t at = i;
        for (; at && (efforts[members[at - 1]] < efforts[m]) != tree->costliest_first; at--)
            members[at] = members[at - 1];
        members[at] = m;
    }
}

static bool list_ruled_out(ng_taxman_tree *tree, ng_taxman_node *node,
                           const ng_taxman_conflict *conflict) {
    const ng_taxman_price_table *const table = tree->table;
    const size_t words = ng_taxman_current(tree)->words;
    const size_t bytes = conflict->count * words * sizeof(uint64_t);
    if (!ng_taxman_reserve(tree, &node->ruled_out, bytes)) return false;
    uint64_t *set = memset(node->ruled_out.data, 0, bytes);
    for (uint32_t i = 0; i < conflict->count; i++, set += words) {
        const uint8_t *const joint =
            ng_taxman_joint_slacks(tree->table, place_of(tree, conflict->members[i]));
        for (uint32_t place = 1; place < table->count; place++) {
            const uint32_t element = table->elements[place];
            set[element / 64] |= (uint64_t)!joint[place] << element % 64;
        }
    }
    return true;
}

static void push_node(ng_taxman_tree *tree, ng_taxman_node *node,
                      const ng_taxman_conflict *conflict) {
    const ng_taxman_relaxation *const r = ng_taxman_current(tree);
    sort_members(tree, conflict);
    ng_taxman_note_activity(&tree->activity, conflict);
    node->has_ruled_out = tree->has_table && !tree->tracer;
    if (!ng_taxman_keep_bytes(tree, &node->members, conflict->members,
                              conflict->count * sizeof *conflict->members) ||
        !ng_taxman_keep_bytes(tree, &node->state, r->live, ng_taxman_state_bytes(r)) ||
        (node->has_ruled_out && !list_ruled_out(tree, node, conflict)))
        return;
    node->level = tree->level;
    node->trail_size = tree->trail_size;
    node->bound = tree->bound;
    node->member_count = node->end = conflict->count;
    node->next = 0;
    node->is_split = false;
    tree->depth++;
}

ng_taxman_finding ng_taxman_visit(ng_taxman_tree *tree) {
    tree->nodes++;
    tree->has_new_node = tree->has_table = false;
    if (ng_taxman_budget(tree) <= 0) {
        ng_taxman_trace_bound(tree, 0);
        return NG_TAXMAN_NO_GAME;
    }
    ng_taxman_node *const node = &tree->stack[tree->depth];
    ng_taxman_conflict best = {.members = tree->branch, .count = UINT32_MAX, .effort = INFINITY};
    if (!ng_taxman_inherit_conflicts(tree, node)) return NG_TAXMAN_NO_GAME;
    if (!is_forced(tree, node, &best)) {
        if (!fix_by_prices(tree, node)) return NG_TAXMAN_NO_GAME;
        if (!choose_conflict(tree, node, &best)) return NG_TAXMAN_FOUND_GAME;
    }
    if (best.count) push_node(tree, node, &best);
    else ng_taxman_trace_conflict(tree, 0);
    return NG_TAXMAN_NO_GAME;
}
