/* The peeler's shortcuts and the conflicts found with them, against peeling by its definition. */
#include "core/taxman/branching/conflicts.h"
#include "tests/support.h"

#include <math.h>

enum { LARGEST = 160 };

static bool has_own_factor(const ng_taxman_board *board, const bool *picked, const bool *left,
                           uint32_t m) {
    for (uint32_t factor = 1; factor < m; factor++) {
        if (m % factor || board->layers[factor] + 1 != board->layers[m] || picked[factor]) continue;
        bool is_shared = false;
        for (uint32_t other = 2 * factor; other <= board->n; other += factor)
            is_shared |= other != m && left[other] && board->layers[other] == board->layers[m];
        if (!is_shared) return true;
    }
    return false;
}

/* Leaves the core in `left`, and returns its size. */
static uint32_t literal_core(const ng_taxman_board *board, const bool *picked, bool *left) {
    memcpy(left, picked, board->n + 1);
    for (bool has_peeled = true; has_peeled;) {
        has_peeled = false;
        for (uint32_t m = 2; m <= board->n; m++) {
            if (!left[m] || !has_own_factor(board, picked, left, m)) continue;
            left[m] = false;
            has_peeled = true;
        }
    }
    uint32_t size = 0;
    for (uint32_t m = 2; m <= board->n; m++) size += left[m];
    return size;
}

typedef struct {
    ng_taxman_arena arena;
    ng_taxman_board board;
    ng_taxman_finder finder;
    uint8_t roles[LARGEST + 1];
    bool picked[LARGEST + 1];
    float efforts[LARGEST + 1];
    ng_taxman_view view;
    uint32_t core_size;
} position;

/* Picks numbers at random, the large ones more often, and holds their core. */
static void set_up(position *at) {
    const uint32_t n = 10 + (uint32_t)random_below(LARGEST - 9);
    *at = (position){.view = {at->roles, at->picked, at->efforts}};
    assert_ok(ng_taxman_board_init(&at->board, n, NULL, &at->arena, &last_error));
    ng_taxman_finder_init(&at->finder, &at->board, n, &at->arena);
    uint32_t numbers[LARGEST];
    for (uint32_t m = 2; m <= n; m++) {
        numbers[m - 2] = m;
        at->picked[m] = at->board.layers[m] > 1 && random_below(10) < (2 * m > n ? 9 : 2);
        at->roles[m] = random_below(4) ? NG_TAXMAN_FREE
                       : at->picked[m] ? NG_TAXMAN_KEPT
                                       : NG_TAXMAN_BARRED;
        at->efforts[m] = (float)(1 + random_below(1000));
    }
    at->core_size = ng_taxman_find_core(&at->finder, &at->view, numbers, n - 1);
}

START_TEST(a_pick_is_shed_exactly_when_a_core_remains) {
    uint32_t outcomes[2] = {0};
    for (uint32_t round = 0; round < effort(60); round++) {
        position at;
        set_up(&at);
        bool left[LARGEST + 1];
        ck_assert_uint_eq(at.core_size, literal_core(&at.board, at.picked, left));
        for (uint32_t tries = 0; at.core_size && tries < 3 * at.board.n; tries++) {
            const uint32_t m = 2 + (uint32_t)random_below(at.board.n - 1);
            if (!at.picked[m]) continue;
            at.picked[m] = false;
            const bool core_remains = literal_core(&at.board, at.picked, left) > 0;
            ck_assert_int_eq(ng_taxman_try_without(&at.finder.peeler, m), core_remains);
            at.picked[m] = !core_remains;
            ck_assert_uint_eq(at.finder.peeler.left, literal_core(&at.board, at.picked, left));
            outcomes[core_remains]++;
        }
        ng_taxman_arena_free(&at.arena);
    }
    ck_assert(outcomes[false] && outcomes[true]);
}
END_TEST

static void check_remembered(const position *at) {
    for (uint64_t i = 0; i < at->finder.remembered_count; i++) {
        const uint16_t *const conflict = at->finder.remembered[i];
        bool picked[LARGEST + 1] = {0};
        bool left[LARGEST + 1];
        for (uint32_t j = 1; j <= conflict[0]; j++) picked[conflict[j]] = true;
        ck_assert_uint_gt(literal_core(&at->board, picked, left), 0);
    }
}

START_TEST(no_game_holds_a_conflict_and_each_member_is_needed) {
    uint32_t members_checked = 0;
    for (uint32_t round = 0; round < effort(200); round++) {
        position at;
        set_up(&at);
        uint32_t members[LARGEST];
        ng_taxman_conflict best = {.members = members, .count = UINT32_MAX, .effort = INFINITY};
        if (at.core_size) ng_taxman_find_conflict(&at.finder, &at.view, at.core_size, 8, &best);
        bool picked[LARGEST + 1] = {0};
        bool left[LARGEST + 1];
        for (uint32_t m = 2; m <= at.board.n; m++) picked[m] = at.roles[m] == NG_TAXMAN_KEPT;
        for (uint32_t i = 0; at.core_size && i < best.count; i++) picked[members[i]] = true;
        ck_assert_int_eq(literal_core(&at.board, picked, left) > 0, at.core_size > 0);
        for (uint32_t i = 0; at.core_size && i < best.count; i++, members_checked++) {
            picked[members[i]] = false;
            ck_assert_uint_eq(literal_core(&at.board, picked, left), 0);
            picked[members[i]] = true;
        }
        check_remembered(&at);
        ng_taxman_arena_free(&at.arena);
    }
    ck_assert_uint_gt(members_checked, 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_pick_is_shed_exactly_when_a_core_remains);
    tcase_add_test(tests, no_game_holds_a_conflict_and_each_member_is_needed);
}
