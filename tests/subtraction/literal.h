/* The rules of a subtraction game as they stand, and the sets to try them on. */
#ifndef NG_TESTS_SUBTRACTION_LITERAL_H
#define NG_TESTS_SUBTRACTION_LITERAL_H

#include "core/subtraction/table.h"
#include "tests/support.h"

#include <inttypes.h>

static inline bool collect_terms(void *list, uint64_t before, const uint64_t *terms, size_t count) {
    require(before == ((ng_list *)list)->count, "out of order");
    ng_list_add_all(list, terms, count);
    return true;
}

static inline bool collect_member(void *list, uint64_t before, const char *digits) {
    return collect_terms(list, before, &(uint64_t){strtoull(digits, NULL, 10)}, 1);
}

/* The cold positions or the nim-values, from the engine alone. */
static inline ng_list computed(ng_sub_task task, const ng_run *run) {
    const ng_listing all = {task.nim_values ? NG_LIST_NIM_VALUES : NG_LIST_COUNTED,
                            .last = task.limit};
    ng_table *table = NULL;
    ng_list terms = {0};
    assert_ok(ng_sub_open_task(&table, &task, NULL, task.limit, run, &last_error));
    assert_ok(ng_table_list(table, &all, collect_terms, &terms, &last_error));
    assert_ok(ng_table_close(table, &last_error));
    return terms;
}

static inline ng_list members_of(const ng_sub_set *set, uint64_t limit) {
    ng_list members = {0};
    assert_ok(ng_sub_members(set, 0, limit, NULL, collect_member, &members, &last_error));
    return members;
}

static inline ng_list literal_cold(const ng_sub_set *set, uint64_t limit, bool misere) {
    ng_list members = members_of(set, limit);
    ng_list cold = {0};
    bool *const hot = allocate(limit + 1, sizeof *hot);
    for (uint64_t n = 0; n <= limit; n++) {
        if (hot[n] || (misere && !ng_list_below(&members, n + 1))) continue;
        ng_list_add(&cold, n);
        for (size_t i = 0; i < members.count && n + members.items[i] <= limit; i++)
            hot[n + members.items[i]] = true;
    }
    free(hot);
    ng_list_free(&members);
    return cold;
}

static inline ng_list literal_values(const ng_sub_set *set, uint64_t limit) {
    ng_list members = members_of(set, limit);
    ng_list values = {allocate(limit + 1, sizeof *values.items), 0, limit + 1, false};
    uint64_t *const seen_at = allocate(limit + 2, sizeof *seen_at);
    for (uint64_t n = 0; n <= limit; n++) {
        for (size_t i = 0; i < members.count && members.items[i] <= n; i++)
            seen_at[values.items[n - members.items[i]]] = n + 1;
        uint64_t value = 0;
        while (seen_at[value] == n + 1) value++;
        ng_list_add(&values, value);
    }
    free(seen_at);
    ng_list_free(&members);
    return values;
}

static inline void expect_same(ng_list got, ng_list expected) {
    ck_assert_uint_eq(got.count, expected.count);
    require(!got.count || !memcmp(got.items, expected.items, got.count * sizeof *got.items),
            "the lists differ");
    ng_list_free(&got);
    ng_list_free(&expected);
}

static inline ng_run random_run(ng_kernel kernel) {
    return (ng_run){.threads = 1 + (uint32_t)random_below(3),
                    .kernel = kernel,
                    .double_check = !random_below(4)};
}

static inline ng_sub_set *random_set(uint64_t most_members, uint64_t largest, bool pairs_up) {
    ng_list members = {0};
    for (uint64_t i = 0; pairs_up && i < 3; i++) ng_list_add(&members, UINT64_C(1) << i);
    for (uint64_t i = random_below(most_members + 1); i; i--)
        ng_list_add(&members, random_near_edge(random_below(largest) + 1) << pairs_up);
    ng_sub_set *set = NULL;
    assert_ok(ng_sub_set_of(&set, members.items, members.count, &last_error));
    ng_list_free(&members);
    return set;
}

static inline ng_sub_set *built_in(size_t index) {
    ng_sub_set *set = NULL;
    assert_ok(ng_sub_set_named(&set, ng_sub_built_in(index)->name, &last_error));
    return set;
}

#endif
