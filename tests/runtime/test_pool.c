#include "core/runtime/pool.h"
#include "numgames/run.h"
#include "tests/support.h"

enum { WORKERS = 8, LEAVES = 20000 };

/* A branch is a stretch of leaves, and a step visits one. */
typedef struct {
    ng_pool pool;
    struct {
        uint32_t next, end;
    } stretches[WORKERS];
    _Atomic uint32_t visits[LEAVES], branches;
} counting;

static void add_stretch(counting *search, uint32_t first, uint32_t end) {
    search->branches++;
    ng_pool_add(&search->pool, (ng_branch){allocate(1, sizeof(int32_t)), end - first, first});
}

static void enter(void *state, uint32_t worker, ng_branch branch) {
    counting *const search = state;
    search->stretches[worker].next = (uint32_t)branch.label;
    search->stretches[worker].end = (uint32_t)branch.label + branch.count;
    free(branch.choices);
}

static bool step(void *state, uint32_t worker, bool is_wanted) {
    counting *const search = state;
    search->visits[search->stretches[worker].next++]++;
    const uint32_t next = search->stretches[worker].next;
    const uint32_t end = search->stretches[worker].end;
    if (is_wanted && end - next > 1) {
        search->stretches[worker].end = (next + end) / 2;
        add_stretch(search, (next + end) / 2, end);
    }
    return next < end;
}

static bool always(const void *state) { return state; }

/* Returns how many branches there were. */
static uint32_t visit_all(double slice) {
    static const ng_pool_work work = {enter, step, always};
    counting *const search = allocate(1, sizeof *search);
    require(ng_pool_init(&search->pool, WORKERS), "no memory");
    add_stretch(search, 0, LEAVES);
    while (ng_pool_unfinished(&search->pool))
        ng_pool_run(&search->pool, &work, search, ng_seconds() + slice);
    for (uint32_t leaf = 0; leaf < LEAVES; leaf++)
        require(search->visits[leaf] == 1, "leaf %u", (unsigned)leaf);
    const uint32_t branches = search->branches;
    ng_pool_free(&search->pool);
    free(search);
    return branches;
}

START_TEST(each_leaf_is_visited_once_however_often_the_work_pauses) {
    ck_assert_uint_gt(visit_all(100), 1);
    visit_all(20e-6);
}
END_TEST

START_TEST(no_work_is_split_off_for_threads_that_never_came) {
    omp_set_max_active_levels(1);
    uint32_t branches = 0;
#pragma omp parallel num_threads(2)
#pragma omp single
    branches = visit_all(100);
    ck_assert_uint_eq(branches, 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_leaf_is_visited_once_however_often_the_work_pauses);
    tcase_add_test(tests, no_work_is_split_off_for_threads_that_never_came);
}
