/* Planes must apply the moves to any cold positions, so they are tried on made-up ones whose
 * density swings enough to take each plane from one use to another. */
#include "base/bits.h"
#include "core/subtraction/cold/planes.h"
#include "tests/support.h"

#include <inttypes.h>

static bool changed[3][3];

static void add_stretch(ng_sub_planes *planes, bool *cold, uint64_t first, uint64_t end) {
    uint64_t gaps[NG_SUB_MOST_PLANES];
    ng_sub_plane_use before[NG_SUB_MOST_PLANES];
    for (uint64_t r = 0; r < NG_SUB_MOST_PLANES; r++) {
        gaps[r] = UINT64_C(8) << random_below(12);
        before[r] = planes->of[r].use;
    }
    for (uint64_t n = first; n < end; n++) {
        cold[n] = !random_below(gaps[n % planes->count]);
        if (cold[n]) ng_sub_planes_add(planes, n);
    }
    ng_sub_planes_sort(planes, end);
    for (uint64_t r = 0; r < planes->count; r++) changed[before[r]][planes->of[r].use] = true;
}

static void compare_round(const ng_sub_planes *planes, const bool *cold, uint64_t first) {
    const uint64_t width = planes->strip_tiles * NG_SUB_TILE;
    const uint64_t heaps = width * planes->count;
    uint64_t *const pushed = allocate(heaps / 64, sizeof *pushed);
    uint64_t *const padded = allocate(width / 64 + 2 * (size_t)NG_SUB_STRIP_MARGIN, sizeof *padded);
    ng_sub_push_scattered(planes, first, heaps, pushed);
    for (uint64_t r = 0; r < planes->count; r++) {
        ng_sub_heat_strip(planes, r, first / planes->count, padded + NG_SUB_STRIP_MARGIN);
        for (uint64_t place = 0; place < width; place++) {
            const uint64_t n = first + place * planes->count + r;
            bool hot = false;
            for (size_t i = 0; i < planes->moves->count && planes->moves->items[i] <= n; i++)
                hot |= cold[n - planes->moves->items[i]];
            require(hot ==
                        (ng_bit(padded + NG_SUB_STRIP_MARGIN, place) || ng_bit(pushed, n - first)),
                    "heap %" PRIu64, n);
        }
    }
    free(padded);
    free(pushed);
}

START_TEST(planes_apply_every_move_through_every_change_of_use) {
    for (uint32_t trial = 0; trial < effort(20); trial++) {
        ng_list moves = {0};
        ng_sub_planes planes = {trial ? 1 + random_below(7) : NG_SUB_MOST_PLANES, 1 + trial % 3,
                                ng_sub_or_portable, &moves};
        const uint64_t round = planes.count * planes.strip_tiles * NG_SUB_TILE;
        const uint64_t heaps = 9 * round;
        for (uint64_t i = random_below(trial % 4 ? 20 : 200); i; i--)
            ng_list_add(&moves, 1 + random_below(heaps >> random_below(12)));
        ng_list_sort(&moves);
        bool *const cold = allocate(heaps, sizeof *cold);
        ck_assert(ng_sub_planes_init(&planes, heaps));
        for (uint64_t end = round; end < heaps; end *= 2) {
            add_stretch(&planes, cold, end == round ? 0 : end / 2, end);
            compare_round(&planes, cold, end);
        }
        ng_sub_planes_free(&planes);
        ng_list_free(&moves);
        free(cold);
    }
    for (size_t from = 0; from < 3; from++)
        for (size_t to = 0; to < 3; to++) require(changed[from][to], "%zu to %zu", from, to);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, planes_apply_every_move_through_every_change_of_use);
}
