#include "core/subtraction/period/family.h"

#include "base/compiler.h"
#include "base/digest.h"
#include "core/subtraction/period/places.h"

#include <inttypes.h>

static ng_status make_family(ng_sub_family *family, uint64_t moves, uint64_t largest,
                             ng_error *error) {
    if (!moves || moves > NG_SUB_SWEEP_MOVES)
        return NG_FAIL(error, moves ? NG_TOO_LARGE : NG_BAD_INPUT,
                       "a sweep's sets have from 1 to %d moves", NG_SUB_SWEEP_MOVES);
    NG_TRY(ng_sub_count_sets(moves, largest, &family->count, error));
    for (uint64_t i = 1; i <= moves; i++) ng_list_add(&family->next, i);
    family->largest = largest;
    snprintf(family->name, sizeof family->name, "sets of %" PRIu64 " moves", moves);
    return family->next.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

typedef struct {
    uint64_t largest;
    size_t index;
} sort_key;

static int by_largest_move(const void *a, const void *b) {
    const sort_key *const left = a;
    const sort_key *const right = b;
    if (left->largest != right->largest) return left->largest < right->largest ? -1 : 1;
    return left->index < right->index ? -1 : 1;
}

static bool sort_sets(ng_sub_sets *sets) {
    const size_t count = sets->ends.count;
    sort_key *const keys = calloc(count + 1, sizeof *keys);
    if (!keys) return false;
    for (size_t i = 0; i < count; i++)
        keys[i] = (sort_key){ng_sub_largest_move(ng_sub_set_at(sets, i)), i};
    qsort(keys, count, sizeof *keys, by_largest_move);
    ng_sub_sets sorted = {0};
    for (size_t i = 0; i < count; i++) ng_sub_sets_add(&sorted, ng_sub_set_at(sets, keys[i].index));
    free(keys);
    ng_sub_sets_free(sets);
    *sets = sorted;
    return !sorted.ends.out_of_memory;
}

static ng_status list_family(ng_sub_family *family, const ng_sub_sweep_task *task,
                             ng_error *error) {
    enum { MOST_MOVES = 65000 }; /* so that every nim-value can be kept */
    NG_REQUIRE(task->members && task->member_counts, error);
    ng_sub_sets *const sets = &family->listed;
    ng_list set = {0};
    const uint64_t *member = task->members;
    for (size_t i = 0; i < task->set_count && set.count <= MOST_MOVES; i++) {
        set.count = 0;
        for (size_t j = 0; j < task->member_counts[i]; j++, member++)
            if (*member) ng_list_add(&set, *member);
        ng_list_sort(&set);
        ng_sub_sets_add(sets, set);
        family->largest = ng_max(family->largest, ng_sub_largest_move(set));
    }
    const bool ok = !set.out_of_memory && !sets->ends.out_of_memory;
    const bool is_too_large = set.count > MOST_MOVES;
    ng_list_free(&set);
    if (is_too_large)
        return NG_FAIL(error, NG_TOO_LARGE, "set %zu has over %d moves, the most in a sweep",
                       sets->ends.count, MOST_MOVES);
    if (!ok || (task->records && !sort_sets(sets))) return NG_OUT_OF_MEMORY(error);
    family->count = task->set_count;
    snprintf(family->name, sizeof family->name, "sets %016" PRIx64,
             ng_digest_append(ng_hash(sets->members.items, 8 * sets->members.count),
                              ng_hash(sets->ends.items, 8 * sets->ends.count)));
    return NG_OK;
}

ng_status ng_sub_family_init(ng_sub_family *family, const ng_sub_sweep_task *task,
                             ng_error *error) {
    *family = (ng_sub_family){0};
    if (task->set_count && (task->moves || task->largest))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "a sweep takes a list of sets, or makes its own; not both");
    return task->set_count ? list_family(family, task, error)
                           : make_family(family, task->moves, task->largest, error);
}

void ng_sub_family_free(ng_sub_family *family) {
    ng_list_free(&family->next);
    ng_sub_sets_free(&family->listed);
}

/* The first move that has room below the next one goes up, and those before it start again. */
static void make_next(ng_list *set) {
    uint64_t *const moves = set->items;
    size_t i = 0;
    for (; i + 1 < set->count && moves[i] + 1 == moves[i + 1]; i++) moves[i] = i + 1;
    moves[i]++;
}

void ng_sub_family_take(ng_sub_family *family, ng_sub_sets *sets, uint64_t wanted) {
    for (; sets->ends.count < wanted && family->taken < family->count && !sets->ends.out_of_memory;
         family->taken++) {
        if (!family->next.count) {
            ng_sub_sets_add(sets, ng_sub_set_at(&family->listed, family->taken));
            continue;
        }
        ng_sub_sets_add(sets, family->next);
        make_next(&family->next);
    }
}
