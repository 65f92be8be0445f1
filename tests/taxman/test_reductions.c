/* The ceilings for boards 8p and 12p, against the proven scores in results/. */
#include "core/taxman/reductions.h"
#include "core/taxman/search/tree.h"
#include "tests/taxman/proven.h"

/* By a search that takes no reduction. */
static bool some_game_beats(const ng_taxman_board *board, const ng_taxman_ceiling *ceiling,
                            int64_t target, ng_taxman_arena *arena) {
    static ng_taxman_pseudo_costs costs;
    ng_taxman_tree root;
    ng_taxman_tree tree;
    ng_taxman_tree_init(&root, board, &costs, 0, arena);
    ng_taxman_tree_init(&tree, board, &costs, 1, arena);
    ck_assert(!arena->out_of_memory && ng_taxman_tree_solve_root(&root, NULL) &&
              ng_taxman_tree_copy(&tree, &root, target));
    int32_t *const choices = allocate(ceiling->given_count + 1, sizeof *choices);
    for (uint32_t i = 0; i < ceiling->given_count; i++) choices[i] = (int32_t)ceiling->given[i];
    ng_taxman_tree_enter(&tree, (ng_taxman_subtree){choices, ceiling->given_count, 0});
    bool found = false;
    while (!found && !ng_taxman_tree_is_done(&tree))
        found = ng_taxman_tree_step(&tree) == NG_TAXMAN_FOUND_GAME;
    ng_taxman_tree_free(&tree);
    ng_taxman_tree_free(&root);
    return found;
}

/* A best score above a ceiling must come from a game that leaves one of the given picks. */
START_TEST(ceilings_hold_on_every_proven_board) {
    uint32_t reached[2] = {0};
    const int64_t *const proven = proven_scores();
    for (uint32_t n = 2; n <= NG_TAXMAN_SOLVE_LIMIT; n++) {
        if (!proven[n] || !proven[n - 1] || !ng_taxman_may_have_ceiling(n)) continue;
        ng_taxman_arena arena = {0};
        ng_taxman_board board;
        ng_taxman_ceiling ceiling;
        assert_ok(ng_taxman_board_init(&board, n, NULL, &arena, &last_error));
        if (ng_taxman_find_ceiling(&board, &ceiling)) {
            const int64_t most = proven[n - 1] + ceiling.gain;
            if (!ceiling.given_count) ck_assert_int_le(proven[n], most);
            if (proven[n] > most || n < 800)
                ck_assert(!some_game_beats(&board, &ceiling, most, &arena));
            reached[ceiling.given_count > 0] += proven[n] == most;
        }
        ng_taxman_arena_free(&arena);
    }
    ck_assert(reached[0] && reached[1]);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_test(tests, ceilings_hold_on_every_proven_board); }
