#include "core/taxman/search/tree.h"

#include "base/compiler.h"
#include "core/taxman/bound/parity.h"
#include "core/taxman/bound/paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The loss of bound that shrinks a subtree by a factor of e, roughly. */
static const float price_scale = 100;

enum { PROVEN_PRICES_BUDGET = 160 /* the least at which a proof gains by fixing numbers */ };

bool ng_taxman_tree_init(ng_taxman_tree *tree, const ng_taxman_board *board, uint64_t seed) {
    const size_t room = board->n + 2;
    *tree = (ng_taxman_tree){.board = board,
                             .view = {calloc(room, sizeof *tree->view.roles),
                                      calloc(room, sizeof *tree->view.picked),
                                      calloc(room, sizeof *tree->view.efforts)},
                             .trail = calloc(room, sizeof *tree->trail),
                             .stack = calloc(room, sizeof *tree->stack),
                             .exchanges = calloc(2 * room, sizeof *tree->exchanges),
                             .branch = calloc(room, sizeof *tree->branch)};
    return ng_taxman_workspace_init(&tree->work, board->n) &&
           ng_taxman_finder_init(&tree->finder, board, seed) && tree->view.roles &&
           tree->view.picked && tree->view.efforts && tree->trail && tree->stack &&
           tree->exchanges && tree->branch;
}

void ng_taxman_tree_free(ng_taxman_tree *tree) {
    for (ng_taxman_node *node = tree->stack; node && node->conflicts.data; node++) {
        ng_bytes_free(&node->members);
        ng_bytes_free(&node->state);
        ng_bytes_free(&node->exchanges);
        ng_bytes_free(&node->conflicts);
    }
    for (size_t i = 0; i < NG_TAXMAN_LEVELS; i++) {
        ng_taxman_relaxation_free(&tree->levels[i].relaxation);
        free(tree->levels[i].candidates);
    }
    ng_taxman_workspace_free(&tree->work);
    ng_taxman_finder_free(&tree->finder);
    void *const arrays[] = {tree->view.roles, tree->view.picked,    tree->view.efforts,
                            tree->trail,      tree->stack,          tree->exchanges,
                            tree->branch,     tree->subtree.choices};
    for (size_t i = 0; i < NG_LENGTH(arrays); i++) free(arrays[i]);
    *tree = (ng_taxman_tree){0};
}

static bool reserve(ng_taxman_tree *tree, ng_bytes *buffer, size_t size) {
    const bool has_room = ng_bytes_reserve(buffer, size);
    tree->out_of_memory |= !has_room;
    return has_room;
}

static bool store(ng_taxman_tree *tree, ng_bytes *buffer, const void *bytes, size_t size) {
    if (!reserve(tree, buffer, size)) return false;
    memcpy(buffer->data, bytes, size);
    return true;
}

static const uint32_t *members_of(const ng_taxman_node *node) { return (void *)node->members.data; }

static ng_taxman_relaxation *current(ng_taxman_tree *tree) {
    return &tree->levels[tree->level].relaxation;
}

/* The least loss that leaves no game above the threshold. */
static int32_t budget(const ng_taxman_tree *tree) {
    return (int32_t)(tree->bound - tree->threshold);
}

static void trace_branch(const ng_taxman_tree *tree, uint32_t m, bool pick) {
    if (tree->tracer) tree->tracer->branch(tree->tracer_context, m, pick);
}

static void trace_bound(const ng_taxman_tree *tree, uint32_t decided) {
    if (tree->tracer) tree->tracer->bound(tree->tracer_context, tree, decided);
}

/* The kept picks cannot be played, once `also` is among them, unless it is 0. */
static void trace_conflict(ng_taxman_tree *tree, uint32_t also) {
    if (!tree->tracer) return;
    const ng_taxman_level *const level = &tree->levels[tree->level];
    ng_taxman_finder *const finder = &tree->finder;
    const uint32_t n = tree->board->n;
    bool *const kept = finder->listed;
    for (uint32_t m = 0; m <= n; m++) kept[m] = tree->view.roles[m] == NG_TAXMAN_KEPT;
    kept[also] = also != 0;
    const uint32_t size = ng_taxman_find_core(finder, &(ng_taxman_view){.picked = kept},
                                              level->candidates, level->candidate_count);
    memset(kept, 0, n + 1);
    tree->tracer->conflict(tree->tracer_context, finder->core, size);
}

/* Changing this element would lose the whole budget. Trying it moves the weights to show that. */
static void trace_price(ng_taxman_tree *tree, uint32_t element) {
    if (!tree->tracer) return;
    ng_taxman_relaxation *const r = current(tree);
    uint32_t exchanges = 0;
    trace_branch(tree, r->numbers[element], !ng_bit(r->picked, element));
    ng_taxman_flip(r, element, budget(tree), &tree->work, tree->exchanges, &exchanges);
    trace_bound(tree, r->numbers[element]);
}

static void trace_postponement(const ng_taxman_tree *tree) {
    if (tree->tracer) tree->tracer->postpone(tree->tracer_context, tree);
}

/* Every fix and bar passes through here: the element stays as it is in the rest of this subtree. */
static void fix(ng_taxman_tree *tree, uint32_t element) {
    const uint32_t m = current(tree)->numbers[element];
    ng_clear_bit(current(tree)->live, element);
    if (!m) return;
    tree->view.roles[m] = tree->view.picked[m] ? NG_TAXMAN_KEPT : NG_TAXMAN_BARRED;
    tree->trail[tree->trail_size++] = m;
}

static void note_exchange(ng_taxman_tree *tree, ng_taxman_exchange exchange) {
    tree->view.picked[current(tree)->numbers[exchange.out]] = false;
    tree->view.picked[current(tree)->numbers[exchange.in]] = true;
}

/* Picks m or leaves it from now on. Returns false if no game that does can beat the threshold. */
static bool choose(ng_taxman_tree *tree, uint32_t m, bool pick, uint32_t *exchange_count) {
    *exchange_count = 0;
    if (budget(tree) <= 0) return false;
    if (tree->view.roles[m] != NG_TAXMAN_FREE) return tree->view.picked[m] == pick;
    const uint32_t element = current(tree)->elements[m];
    if (tree->view.picked[m] != pick) {
        tree->bound -= ng_taxman_flip(current(tree), element, budget(tree), &tree->work,
                                      tree->exchanges, exchange_count);
        if (budget(tree) <= 0) return false;
        for (uint32_t i = 0; i < *exchange_count; i++) note_exchange(tree, tree->exchanges[i]);
    }
    fix(tree, element);
    return true;
}

/* What peels even if every free number is picked can never be in a core. */
static bool make_level(ng_taxman_tree *tree, ng_taxman_level *to, const ng_taxman_level *from) {
    const uint32_t n = tree->board->n;
    if (!to->candidates) to->candidates = calloc(n + 1, sizeof *to->candidates);
    tree->out_of_memory |=
        !to->candidates || !ng_taxman_contract(&to->relaxation, &from->relaxation, n, &tree->work);
    if (tree->out_of_memory) return false;
    bool *const possible = tree->finder.listed;
    for (uint32_t m = 0; m <= n; m++) possible[m] = tree->view.roles[m] != NG_TAXMAN_BARRED;
    uint32_t count = 0;
    for (uint32_t i = 0; i < from->candidate_count; i++) {
        to->candidates[count] = from->candidates[i];
        count += possible[from->candidates[i]];
    }
    to->candidate_count = ng_taxman_peel(&tree->finder.peeler, to->candidates, count, possible);
    memset(possible, 0, n + 1);
    return true;
}

bool ng_taxman_tree_plant(ng_taxman_tree *tree, const bool *settled) {
    const uint32_t n = tree->board->n;
    ng_taxman_level *const root = &tree->levels[0];
    root->candidates = calloc(n + 1, sizeof *root->candidates);
    if (!root->candidates ||
        !ng_taxman_relax(&root->relaxation, tree->board, settled ? 3 : 1, &tree->work, NULL))
        return false;
    for (uint32_t m = 0; m <= n; m++) {
        tree->view.picked[m] = settled && settled[m];
        tree->view.roles[m] = tree->view.picked[m] ? NG_TAXMAN_KEPT : NG_TAXMAN_BARRED;
    }
    for (uint32_t e = n / 2; e < root->relaxation.size; e++) {
        const uint32_t m = root->relaxation.numbers[e];
        root->candidates[root->candidate_count++] = m;
        tree->view.roles[m] = NG_TAXMAN_FREE;
        tree->view.picked[m] = ng_bit(root->relaxation.picked, e);
    }
    tree->bound = ng_taxman_score(tree->view.picked, n);
    return true;
}

bool ng_taxman_tree_copy(ng_taxman_tree *tree, const ng_taxman_tree *root, int64_t threshold) {
    memcpy(tree->view.roles, root->view.roles, tree->board->n + 1);
    memcpy(tree->view.picked, root->view.picked, tree->board->n + 1);
    tree->threshold = threshold;
    tree->bound = root->bound;
    tree->level = tree->depth = tree->trail_size = 0;
    tree->has_new_node = true;
    return make_level(tree, &tree->levels[0], &root->levels[root->level]);
}

void ng_taxman_tree_enter(ng_taxman_tree *tree, ng_taxman_subtree subtree) {
    free(tree->subtree.choices);
    tree->subtree = subtree;
    for (uint32_t i = 0, exchanges = 0; i < subtree.count && !ng_taxman_tree_is_done(tree); i++)
        tree->has_new_node =
            choose(tree, (uint32_t)abs(subtree.choices[i]), subtree.choices[i] > 0, &exchanges);
    if (!tree->has_new_node && !tree->out_of_memory) trace_bound(tree, 0);
}

/* Fixes each element that is too dear to change, and returns how many are left. A proof has no
 * spares, and pays for each number that it fixes; so above a small subtree it fixes none, and the
 * few that turn up in conflicts become branches that are cut at once. */
static uint32_t fix_by_price(ng_taxman_tree *tree, bool at_root) {
    const bool worth_proving = at_root || budget(tree) >= PROVEN_PRICES_BUDGET;
    const ng_taxman_relaxation *const r = current(tree);
    const int32_t most = budget(tree);
    const int32_t *const prices = tree->work.prices;
    ng_taxman_price(r, most, &tree->work);
    uint32_t left = 0;
    for (uint32_t word = 0; word < r->words; word++)
        for (uint64_t bits = r->live[word]; bits;) {
            const uint32_t element = ng_take_lowest(&bits, word);
            const bool dear = prices[element] >= most;
            if (dear && (!tree->tracer || (worth_proving && r->numbers[element]))) {
                trace_price(tree, element);
                fix(tree, element);
                continue;
            }
            left++;
            if (ng_bit(r->picked, element))
                tree->view.efforts[r->numbers[element]] =
                    dear ? 1e-6F : expf(-(float)prices[element] / price_scale);
        }
    if (tree->tracer) left -= ng_taxman_drop_spares(current(tree), &tree->work, true);
    return left - ng_taxman_drop_spares(current(tree), &tree->work, false);
}

bool ng_taxman_tree_tighten(ng_taxman_tree *tree) {
    if (budget(tree) > 0) fix_by_price(tree, true);
    if (!make_level(tree, &tree->levels[tree->level + 1], &tree->levels[tree->level])) return false;
    tree->level++;
    return true;
}

/* Copies a conflict's free members to `out`, unless a barred member makes it moot. One with a
 * single free member bars it. One that is wholly picked is a way to branch. */
static size_t apply_conflict(ng_taxman_tree *tree, const uint16_t *conflict, uint16_t *out,
                             ng_taxman_conflict *best) {
    const ng_taxman_view view = tree->view;
    uint32_t count = 0;
    uint32_t picked = 0;
    float effort = 0;
    for (uint32_t i = 1; i <= conflict[0]; i++) {
        const uint32_t m = conflict[i];
        out[count + 1] = (uint16_t)m;
        if (view.roles[m] == NG_TAXMAN_BARRED) return 0;
        const uint32_t is_free = view.roles[m] == NG_TAXMAN_FREE;
        count += is_free;
        picked += is_free & view.picked[m];
    }
    if (count == 1 && !picked) {
        trace_branch(tree, out[1], true);
        trace_conflict(tree, out[1]);
        fix(tree, current(tree)->elements[out[1]]);
        return 0;
    }
    out[0] = (uint16_t)count;
    if (picked < count) return count + 1;
    for (uint32_t i = 1; i <= count; i++) effort += view.efforts[out[i]];
    if (effort < best->effort) {
        *best = (ng_taxman_conflict){best->members, count, effort * 0.999F};
        for (uint32_t i = 0; i < count; i++) best->members[i] = out[i + 1];
    }
    return count + 1;
}

/* A node's conflicts are its parent's that still matter, and those found since. */
static bool apply_conflicts(ng_taxman_tree *tree, ng_taxman_node *node, ng_taxman_conflict *best) {
    const ng_taxman_node none = {0};
    const ng_taxman_node *const parent = tree->depth ? node - 1 : &none;
    const uint64_t total = tree->finder.remembered_count;
    const uint64_t first =
        ng_max(parent->conflicts_seen, total - ng_min(total, NG_TAXMAN_REMEMBERED));
    const size_t most = ng_min(parent->conflicts_size + (total - first) * (NG_TAXMAN_LONGEST + 1),
                               NG_TAXMAN_NODE_CONFLICTS);
    if (!reserve(tree, &node->conflicts, (most + NG_TAXMAN_LONGEST + 1) * sizeof(uint16_t)))
        return false;
    uint16_t *const out = (void *)node->conflicts.data;
    const uint16_t *const inherited = (void *)parent->conflicts.data;
    size_t size = 0;
    for (uint64_t i = total; i > first && size < most; i--)
        size += apply_conflict(tree, tree->finder.remembered[(i - 1) % NG_TAXMAN_REMEMBERED],
                               out + size, best);
    for (size_t at = 0; at < parent->conflicts_size && size < most; at += inherited[at] + 1U)
        size += apply_conflict(tree, inherited + at, out + size, best);
    node->conflicts_size = size;
    node->conflicts_seen = total;
    return true;
}

static void sort_members(const ng_taxman_tree *tree, const ng_taxman_conflict *conflict) {
    const float *const efforts = tree->view.efforts;
    uint32_t *const members = conflict->members;
    for (uint32_t i = 1; i < conflict->count; i++) {
        const uint32_t m = members[i];
        uint32_t at = i;
        for (; at && (efforts[members[at - 1]] < efforts[m]) != tree->dearest_first; at--)
            members[at] = members[at - 1];
        members[at] = m;
    }
}

static void push_node(ng_taxman_tree *tree, ng_taxman_node *node,
                      const ng_taxman_conflict *conflict) {
    sort_members(tree, conflict);
    if (!store(tree, &node->members, conflict->members,
               conflict->count * sizeof *conflict->members) ||
        !store(tree, &node->state, current(tree)->live, ng_taxman_state_bytes(current(tree))))
        return;
    node->level = tree->level;
    node->trail_size = tree->trail_size;
    node->bound = tree->bound;
    node->member_count = conflict->count;
    node->next = 0;
    tree->depth++;
}

static ng_taxman_finding visit(ng_taxman_tree *tree) {
    tree->nodes++;
    tree->has_new_node = false;
    if (budget(tree) <= 0) {
        trace_bound(tree, 0);
        return NG_TAXMAN_NO_GAME;
    }
    ng_taxman_level *level = &tree->levels[tree->level];
    const uint32_t words = fix_by_price(tree, false) / 64 + 1;
    if (3 * words <= 2 * level->relaxation.words) {
        if (!make_level(tree, level + 1, level)) return NG_TAXMAN_NO_GAME;
        level = &tree->levels[++tree->level];
    }
    ng_taxman_node *const node = &tree->stack[tree->depth];
    ng_taxman_conflict best = {.members = tree->branch, .count = UINT32_MAX, .effort = INFINITY};
    if (!apply_conflicts(tree, node, &best)) return NG_TAXMAN_NO_GAME;
    /* A better conflict repays the search for it in proportion to the subtree below. A budget too
     * large to prove means a dive, where it hardly matters. */
    const uint32_t attempts =
        budget(tree) > 1000 ? 2 : (uint32_t)budget(tree) / 32 + (best.count == UINT32_MAX);
    if (attempts && best.count > 1) {
        const uint32_t core = ng_taxman_find_core(&tree->finder, &tree->view, level->candidates,
                                                  level->candidate_count);
        if (core) ng_taxman_find_conflict(&tree->finder, &tree->view, core, attempts, &best);
        else if (!tree->board->has_bridges ||
                 !ng_taxman_find_bridge_conflict(&tree->finder, &tree->view, &best))
            return NG_TAXMAN_FOUND_GAME;
    }
    if (best.count) push_node(tree, node, &best);
    else trace_conflict(tree, 0);
    return NG_TAXMAN_NO_GAME;
}

static void undo_child(ng_taxman_tree *tree, ng_taxman_node *node) {
    tree->level = node->level;
    tree->bound = node->bound;
    ng_taxman_relaxation *const r = current(tree);
    memcpy(r->live, node->state.data, ng_taxman_state_bytes(r));
    for (uint32_t i = node->exchange_count; i-- > 0;) {
        const ng_taxman_exchange made = ((ng_taxman_exchange *)node->exchanges.data)[i];
        const ng_taxman_exchange back = {made.side, made.in, made.out};
        ng_taxman_pivot(r, back, &tree->work);
        note_exchange(tree, back);
    }
    while (tree->trail_size > node->trail_size)
        tree->view.roles[tree->trail[--tree->trail_size]] = NG_TAXMAN_FREE;
    /* The children to come keep this member. */
    fix(tree, r->elements[members_of(node)[node->next - 1]]);
    memcpy(node->state.data, r->live, r->words * sizeof *r->live);
    node->trail_size = tree->trail_size;
}

static void go_to_next_child(ng_taxman_tree *tree) {
    ng_taxman_node *const node = &tree->stack[tree->depth - 1];
    if (node->next) undo_child(tree, node);
    if (node->next >= node->member_count) {
        trace_conflict(tree, 0);
        tree->depth--;
        return;
    }
    const uint32_t m = members_of(node)[node->next++];
    trace_branch(tree, m, false);
    tree->has_new_node = choose(tree, m, false, &node->exchange_count);
    if (!tree->has_new_node) trace_bound(tree, m);
    store(tree, &node->exchanges, tree->exchanges, node->exchange_count * sizeof *tree->exchanges);
}

ng_taxman_finding ng_taxman_tree_step(ng_taxman_tree *tree) {
    while (!tree->has_new_node && !ng_taxman_tree_is_done(tree)) go_to_next_child(tree);
    return ng_taxman_tree_is_done(tree) ? NG_TAXMAN_NO_GAME : visit(tree);
}

void ng_taxman_tree_postpone(ng_taxman_tree *tree) {
    if (tree->has_new_node) trace_postponement(tree);
    for (tree->has_new_node = false; tree->depth; tree->depth--) {
        ng_taxman_node *const node = &tree->stack[tree->depth - 1];
        if (node->next) undo_child(tree, node);
        if (node->next < node->member_count) trace_postponement(tree);
        else trace_conflict(tree, 0);
    }
}

bool ng_taxman_tree_has_rest(const ng_taxman_tree *tree, uint32_t depth) {
    return depth == tree->depth ? tree->has_new_node
                                : tree->stack[depth].next < tree->stack[depth].member_count;
}

ng_taxman_subtree ng_taxman_tree_rest(const ng_taxman_tree *tree, uint32_t depth) {
    const ng_taxman_subtree from = tree->subtree;
    ng_taxman_subtree rest = {
        calloc(from.count + tree->trail_size + tree->depth + 1, sizeof *rest.choices), 0, 0};
    for (; rest.choices && rest.count < from.count; rest.count++)
        rest.choices[rest.count] = from.choices[rest.count];
    for (uint32_t at = 0; rest.choices && at <= depth && at < tree->depth; at++) {
        const ng_taxman_node *const node = &tree->stack[at];
        for (uint32_t i = 0; i < node->next; i++)
            rest.choices[rest.count++] = (int32_t)members_of(node)[i];
        if (at < depth) rest.choices[rest.count - 1] *= -1;
    }
    return rest;
}
