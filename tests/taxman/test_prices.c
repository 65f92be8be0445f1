/* The table of joint prices, against the loss that changing two numbers really brings. */
#include "core/taxman/bound/paths.h"
#include "core/taxman/search/tree.h"
#include "tests/support.h"

/* Changes one number and then the other, in a copy. A loss of `budget` or more is given as that. */
static int32_t real_loss(ng_taxman_tree *tree, const uint32_t numbers[2], int32_t budget) {
    const ng_taxman_relaxation *const before = &tree->levels[tree->level].relaxation;
    ng_taxman_relaxation copy = {0};
    ck_assert(ng_taxman_contract(&copy, before, tree->board->n, &tree->work));
    int32_t loss = 0;
    for (size_t i = 0; i < 2 && loss < budget; i++) {
        const uint32_t element = copy.elements[numbers[i]];
        uint32_t exchanges = 0;
        if (ng_bit(copy.picked, element) == ng_bit(before->picked, before->elements[numbers[i]]))
            loss += ng_taxman_flip(&copy, element, budget - loss, &tree->work, tree->exchanges,
                                   &exchanges);
        copy.live[element / 64] &= ~(UINT64_C(1) << element % 64);
    }
    ng_taxman_relaxation_free(&copy);
    return loss;
}

/* Returns how many pairs it rules out although it allows each of the two alone. */
static uint32_t check_random_pairs(ng_taxman_tree *tree, int32_t budget) {
    const ng_taxman_relaxation *const r = &tree->levels[tree->level].relaxation;
    ng_taxman_price_table *const table = tree->table;
    uint32_t ruled_out = 0;
    ng_taxman_fill_table(table, r, budget);
    for (uint32_t tries = 0; table->count > 1 && tries < 300; tries++) {
        const uint32_t one = 1 + (uint32_t)random_below(table->count - 1);
        const uint32_t other = 1 + (uint32_t)random_below(table->count - 1);
        const uint32_t numbers[2] = {r->numbers[table->elements[one]],
                                     r->numbers[table->elements[other]]};
        if (!numbers[0] || !numbers[1]) continue;
        const int32_t slack = ng_taxman_joint_slacks(table, one)[other];
        const int32_t claimed = slack ? (table->budget - slack) << table->unit_log : budget;
        ck_assert_int_le(claimed, real_loss(tree, numbers, budget));
        ruled_out += !slack && table->alone[one] && table->alone[other];
    }
    return ruled_out;
}

START_TEST(a_joint_price_is_never_above_the_real_loss) {
    static ng_taxman_pseudo_costs costs;
    uint32_t ruled_out = 0;
    for (uint32_t round = 0; round < effort(20); round++) {
        const int32_t budget = 1 + (int32_t)random_below(round % 2 ? 255 : NG_TAXMAN_TABLE_BUDGET);
        ng_taxman_arena arena = {0};
        ng_taxman_board board;
        ng_taxman_tree tree;
        assert_ok(ng_taxman_board_init(&board, 20 + (uint32_t)random_below(480), NULL, &arena,
                                       &last_error));
        ng_taxman_tree_init(&tree, &board, &costs, round, &arena);
        ck_assert(!arena.out_of_memory && ng_taxman_tree_solve_root(&tree, NULL));
        tree.threshold = tree.bound - budget;
        ck_assert(ng_taxman_tree_tighten(&tree));
        ck_assert(ng_taxman_fits_table(tree.levels[tree.level].relaxation.size, budget));
        ruled_out += check_random_pairs(&tree, budget);
        ng_taxman_tree_free(&tree);
        ng_taxman_arena_free(&arena);
    }
    ck_assert_uint_gt(ruled_out, 0);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_test(tests, a_joint_price_is_never_above_the_real_loss); }
