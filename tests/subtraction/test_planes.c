/* Planes must apply the moves to any cold positions, so they are tried on made-up ones whose
 * density swings enough to take each part from one form to the other. */
#include "base/bits.h"
#include "core/subtraction/cold/mark_hot.h"
#include "core/subtraction/cold/settle.h"
#include "tests/support.h"

#include <inttypes.h>

static bool changed[2][2]; /* from a list or a bitmap, to either */

static void add_row(ng_sub_planes *planes, bool *cold, const uint64_t *gaps) {
    static uint64_t hot[NG_SUB_MOST_PLANES * NG_SUB_TILE_WORDS];
    uint16_t counts[NG_SUB_MOST_PLANES];
    uint16_t expected[NG_SUB_MOST_PLANES] = {0};
    bool was_bitmap[NG_SUB_MOST_PLANES] = {false};
    memset(hot, 0xff, sizeof hot);
    require(ng_sub_planes_make_room(planes, 1), "no room");
    const ng_sub_part *const parts = planes->pages[planes->page_count - 1]->parts;
    for (uint64_t plane = 0; plane < planes->count; plane++) {
        was_bitmap[plane] = parts[plane].bits;
        for (uint64_t place = 0; place < NG_SUB_TILE; place++) {
            if (random_below(gaps[plane])) continue;
            cold[(planes->rows * NG_SUB_TILE + place) * planes->count + plane] = true;
            ng_clear_bit(hot, plane * NG_SUB_TILE + place);
            expected[plane]++;
        }
    }
    ng_sub_planes_add(planes, hot, 1, counts, 1);
    for (uint64_t plane = 0; plane < planes->count; plane++) {
        require(counts[plane] == expected[plane], "plane %" PRIu64, plane);
        changed[was_bitmap[plane]][parts[plane].bits != NULL] = true;
    }
}

static void compare_next_rows(const ng_sub_planes *planes, const ng_list *members, const bool *cold,
                              uint64_t rows) {
    ng_sub_moves_by_class moves = {planes->count, ng_sub_or_portable};
    ck_assert(ng_sub_classify_moves(&moves, members));
    const uint64_t row_heaps = planes->count * NG_SUB_TILE;
    uint64_t *const hot = allocate(rows * row_heaps / 64, sizeof *hot);
    for (uint64_t plane = 0; plane < planes->count; plane++)
        ng_sub_mark_hot(planes, &moves, (ng_sub_sources){0},
                        (ng_sub_strip){plane, planes->rows, rows, hot + plane * NG_SUB_TILE_WORDS});
    for (uint64_t offset = 0; offset < rows * row_heaps; offset++) {
        const uint64_t n = planes->rows * row_heaps + offset;
        bool expected = false;
        for (size_t i = 0; i < members->count && members->items[i] <= n; i++)
            expected |= cold[n - members->items[i]];
        const uint64_t tile = offset / row_heaps * planes->count + n % planes->count;
        require(expected == ng_bit(hot, tile * NG_SUB_TILE + n / planes->count % NG_SUB_TILE),
                "heap %" PRIu64, n);
    }
    free(hot);
    ng_sub_classes_free(&moves);
}

START_TEST(planes_apply_every_move_through_every_change_of_form) {
    enum { MOST_AHEAD = 3 };
    for (uint32_t trial = 0; trial < effort(20); trial++) {
        const uint64_t rows = trial ? 32 : 4;
        ng_sub_planes planes = {.count = trial ? 1 + random_below(7) : NG_SUB_MOST_PLANES,
                                .last_row = rows,
                                .reach = rows + MOST_AHEAD,
                                .shares = 1};
        const uint64_t heaps = (rows + MOST_AHEAD) * planes.count * NG_SUB_TILE;
        ng_list moves = {0};
        for (uint64_t i = random_below(trial % 4 ? 20 : 200); i; i--)
            ng_list_add(&moves, 1 + random_below(heaps >> random_below(12)));
        ng_list_sort(&moves);
        bool *const cold = allocate(heaps, sizeof *cold);
        for (uint64_t end = 1; end <= rows; end *= 2) {
            uint64_t gaps[NG_SUB_MOST_PLANES];
            for (size_t i = 0; i < NG_LENGTH(gaps); i++) gaps[i] = UINT64_C(8) << random_below(12);
            while (planes.rows < end) add_row(&planes, cold, gaps);
            compare_next_rows(&planes, &moves, cold, 1 + trial % MOST_AHEAD);
        }
        ng_sub_planes_free(&planes);
        ng_list_free(&moves);
        free(cold);
    }
    ck_assert(changed[0][1] && changed[1][0]);
}
END_TEST

static uint64_t bit_of(uint64_t planes, uint64_t n) {
    return (n / planes / NG_SUB_TILE * planes + n % planes) * NG_SUB_TILE +
           n / planes % NG_SUB_TILE;
}

/* Returns whether the settler took the rows. */
static bool compare_settled(ng_sub_settler *settler, const ng_list *members, uint64_t rows) {
    const uint64_t planes = settler->moves->planes;
    const uint64_t heaps = rows * planes * NG_SUB_TILE;
    uint64_t *const hot = allocate(heaps / 64, sizeof *hot);
    uint64_t gaps[NG_SUB_MOST_PLANES];
    for (size_t i = 0; i < NG_LENGTH(gaps); i++) gaps[i] = UINT64_C(2) << random_below(18);
    for (uint64_t n = 0; n < heaps; n++)
        if (random_below(gaps[n % planes])) ng_set_bit(hot, bit_of(planes, n));
    uint64_t *const given = memcpy(allocate(heaps / 64, sizeof *hot), hot, heaps / 8);
    uint64_t *const expected = memcpy(allocate(heaps / 64, sizeof *hot), hot, heaps / 8);
    for (uint64_t n = 0; n < heaps; n++)
        for (size_t i = 0; !ng_bit(expected, bit_of(planes, n)) && i < members->count; i++)
            if (n + members->items[i] < heaps)
                ng_set_bit(expected, bit_of(planes, n + members->items[i]));
    const bool is_settled =
        ng_sub_settle_rows(settler, hot, rows, heaps, 1 + (uint32_t)random_below(4));
    require(!memcmp(hot, is_settled ? expected : given, heaps / 8), "the settled rows differ");
    require(ng_sub_settle_in_order(settler, given), "out of memory");
    require(!memcmp(given, expected, planes * NG_SUB_TILE / 8), "the row in order differs");
    free(hot);
    free(given);
    free(expected);
    return is_settled;
}

START_TEST(any_candidates_are_settled_by_the_rule_or_left_alone) {
    bool outcomes[2] = {false, false};
    for (uint32_t trial = 0; trial < effort(40); trial++) {
        const uint64_t most_rows = trial ? 1 + random_below(12) : 4;
        ng_sub_moves_by_class moves = {trial ? 1 + random_below(7) : NG_SUB_MOST_PLANES,
                                       ng_sub_kernel_for(ng_best_kernel())};
        ng_list members = {0};
        for (uint64_t i = 1 + random_below(trial % 4 ? 20 : 400); i; i--)
            ng_list_add(&members, 1 + random_below(most_rows * moves.planes * NG_SUB_TILE >>
                                                   random_below(12)));
        ng_list_sort(&members);
        ng_sub_settler settler;
        ck_assert(ng_sub_classify_moves(&moves, &members));
        ck_assert(ng_sub_settler_init(&settler, &moves, most_rows));
        outcomes[compare_settled(&settler, &members, most_rows)] = true;
        outcomes[compare_settled(&settler, &members, 1 + random_below(most_rows))] = true;
        ng_sub_settler_free(&settler);
        ng_sub_classes_free(&moves);
        ng_list_free(&members);
    }
    ck_assert(outcomes[false] && outcomes[true]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, any_candidates_are_settled_by_the_rule_or_left_alone);
    tcase_add_test(tests, planes_apply_every_move_through_every_change_of_form);
}
