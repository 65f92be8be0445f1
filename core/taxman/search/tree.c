#include "core/taxman/search/tree.h"

#include "core/taxman/bound/parity.h"
#include "core/taxman/bound/paths.h"
#include "core/taxman/search/known.h"
#include "core/taxman/search/trace.h"

#include <stdlib.h>
#include <string.h>

void ng_taxman_tree_init(ng_taxman_tree *tree, const ng_taxman_board *board,
                         ng_taxman_pseudo_costs *costs, uint64_t seed, ng_taxman_arena *arena) {
    const size_t room = board->n + 2;
    *tree = (ng_taxman_tree){.board = board,
                             .costs = costs,
                             .activity = ng_taxman_no_activity(board->n, arena),
                             .view = {NG_TAXMAN_ARRAY(arena, uint8_t, room),
                                      NG_TAXMAN_ARRAY(arena, bool, room),
                                      NG_TAXMAN_ARRAY(arena, float, room)},
                             .trail = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                             .stack = NG_TAXMAN_ARRAY(arena, ng_taxman_node, room),
                             .exchanges = NG_TAXMAN_ARRAY(arena, ng_taxman_exchange, 2 * room),
                             .branch = NG_TAXMAN_ARRAY(arena, uint32_t, room),
                             .table = ng_taxman_own(arena, ng_taxman_price_table_new(board->n)),
                             .known = ng_taxman_known_new(board->n, arena)};
    ng_taxman_workspace_init(&tree->work, board->n, arena);
    ng_taxman_finder_init(&tree->finder, board, seed, arena);
}

void ng_taxman_tree_free(ng_taxman_tree *tree) {
    for (ng_taxman_node *node = tree->stack; node && node->conflicts.data; node++) {
        ng_bytes_free(&node->members);
        ng_bytes_free(&node->state);
        ng_bytes_free(&node->exchanges);
        ng_bytes_free(&node->conflicts);
        ng_bytes_free(&node->ruled_out);
    }
    for (size_t i = 0; i < NG_TAXMAN_LEVELS; i++) {
        ng_taxman_relaxation_free(&tree->levels[i].relaxation);
        free(tree->levels[i].candidates);
    }
    free(tree->subtree.choices);
    *tree = (ng_taxman_tree){0};
}

static const uint32_t *members_of(const ng_taxman_node *node) { return (void *)node->members.data; }

static void note_exchange(ng_taxman_tree *tree, ng_taxman_exchange exchange) {
    tree->view.picked[ng_taxman_current(tree)->numbers[exchange.out]] = false;
    tree->view.picked[ng_taxman_current(tree)->numbers[exchange.in]] = true;
}

/* Picks m or leaves it from now on. Returns false if no game that does can beat the threshold. */
static bool choose(ng_taxman_tree *tree, uint32_t m, bool pick, uint32_t *exchange_count) {
    *exchange_count = 0;
    if (ng_taxman_budget(tree) <= 0) return false;
    if (tree->view.roles[m] != NG_TAXMAN_FREE) return tree->view.picked[m] == pick;
    const uint32_t element = ng_taxman_current(tree)->elements[m];
    if (tree->view.picked[m] != pick) {
        tree->bound -= ng_taxman_flip(ng_taxman_current(tree), element, ng_taxman_budget(tree),
                                      &tree->work, tree->exchanges, exchange_count);
        if (ng_taxman_budget(tree) <= 0) return false;
        for (uint32_t i = 0; i < *exchange_count; i++) note_exchange(tree, tree->exchanges[i]);
    }
    ng_taxman_fix(tree, element);
    return true;
}

bool ng_taxman_tree_solve_root(ng_taxman_tree *tree, const bool *settled) {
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
    return ng_taxman_make_level(tree, &tree->levels[0], &root->levels[root->level]);
}

void ng_taxman_tree_enter(ng_taxman_tree *tree, ng_taxman_subtree subtree) {
    free(tree->subtree.choices);
    tree->subtree = subtree;
    for (uint32_t i = 0, exchanges = 0; i < subtree.count && !ng_taxman_tree_is_done(tree); i++)
        tree->has_new_node =
            choose(tree, (uint32_t)abs(subtree.choices[i]), subtree.choices[i] > 0, &exchanges);
    if (!tree->has_new_node && !tree->out_of_memory) ng_taxman_trace_bound(tree, 0);
}

static void undo_child(ng_taxman_tree *tree, ng_taxman_node *node) {
    tree->level = node->level;
    tree->bound = node->bound;
    ng_taxman_relaxation *const r = ng_taxman_current(tree);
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
    ng_taxman_fix(tree, r->elements[members_of(node)[node->next - 1]]);
    memcpy(node->state.data, r->live, r->words * sizeof *r->live);
    node->trail_size = tree->trail_size;
}

/* Fixes what is too costly to change together with the member that this child leaves. */
static void fix_ruled_out(ng_taxman_tree *tree, const ng_taxman_node *node) {
    const ng_taxman_relaxation *const r = ng_taxman_current(tree);
    const uint64_t *const ruled_out =
        (const uint64_t *)(void *)node->ruled_out.data + (size_t)(node->next - 1) * r->words;
    for (uint32_t word = 0; word < r->words; word++)
        for (uint64_t bits = ruled_out[word] & r->live[word]; bits;)
            ng_taxman_fix(tree, ng_take_lowest(&bits, word));
}

static void go_to_next_child(ng_taxman_tree *tree) {
    ng_taxman_node *const node = &tree->stack[tree->depth - 1];
    if (node->next) {
        if (!node->is_split)
            ng_taxman_learn_cost(tree->costs, members_of(node)[node->next - 1], node->child_budget,
                                 tree->nodes - node->nodes_before_child);
        undo_child(tree, node);
    }
    if (node->next >= node->end) {
        ng_taxman_trace_conflict(tree, 0);
        tree->depth--;
        return;
    }
    if (node->next) ng_taxman_add_new_conflicts(tree, node);
    const uint32_t m = members_of(node)[node->next++];
    ng_taxman_trace_branch(tree, m, false);
    tree->has_new_node = choose(tree, m, false, &node->exchange_count);
    if (!tree->has_new_node) ng_taxman_trace_bound(tree, m);
    else if (node->has_ruled_out) fix_ruled_out(tree, node);
    node->child_budget = ng_taxman_budget(tree);
    node->nodes_before_child = tree->nodes;
    ng_taxman_keep_bytes(tree, &node->exchanges, tree->exchanges,
                         node->exchange_count * sizeof *tree->exchanges);
}

ng_taxman_finding ng_taxman_tree_step(ng_taxman_tree *tree) {
    while (!tree->has_new_node && !ng_taxman_tree_is_done(tree)) go_to_next_child(tree);
    return ng_taxman_tree_is_done(tree) ? NG_TAXMAN_NO_GAME : ng_taxman_visit(tree);
}

void ng_taxman_tree_postpone(ng_taxman_tree *tree) {
    if (tree->has_new_node) ng_taxman_trace_postponement(tree);
    for (tree->has_new_node = false; tree->depth; tree->depth--) {
        ng_taxman_node *const node = &tree->stack[tree->depth - 1];
        if (node->next) undo_child(tree, node);
        if (node->next < node->end) ng_taxman_trace_postponement(tree);
        else ng_taxman_trace_conflict(tree, 0);
    }
}

bool ng_taxman_tree_has_rest(const ng_taxman_tree *tree, uint32_t depth) {
    return depth == tree->depth ? tree->has_new_node
                                : tree->stack[depth].next < tree->stack[depth].end;
}

ng_taxman_subtree ng_taxman_tree_rest(const ng_taxman_tree *tree, uint32_t depth) {
    const ng_taxman_subtree from = tree->subtree;
    const size_t room = from.count + tree->trail_size + tree->depth + 1;
    ng_taxman_subtree rest = {.choices = calloc(room, sizeof *rest.choices)};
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
