/* A position's moves, and the replies to them. A position loses if the exclusive or of its heaps'
 * values is 0. So a move wins if it gives its heap the value of all the others together: its *aim*.
 * Where the opponent chooses, every choice must have that value. */
#include "base/compiler.h"
#include "core/table/table.h"

typedef struct {
    ng_table *table;
    size_t heap;
    uint32_t aim;
    bool keeps_all;
    ng_move *beaten; /* the move whose reply is sought; or NULL, to keep the moves that are found */
    ng_status status;
    ng_error *error;
} move_search;

static ng_move *moves_of(const ng_table *table) { return (void *)table->moves.data; }
static size_t move_count(const ng_table *table) { return table->moves.size / sizeof(ng_move); }

/* The move's `left` is set at the end, once the list of them has stopped growing. */
static ng_status keep_move(ng_table *table, size_t heap, const uint64_t *left, size_t count,
                           ng_error *error) {
    ng_bytes_add(&table->moves, &(ng_move){.heap = heap, .left_count = count}, sizeof(ng_move));
    ng_list_add_all(&table->heaps_left, left, count);
    const bool has_failed = table->moves.out_of_memory || table->heaps_left.out_of_memory;
    if (has_failed) return NG_OUT_OF_MEMORY(error);
    const uint64_t bytes = table->moves.size + table->heaps_left.count * sizeof *left;
    return ng_runner_has_memory(&table->runner, bytes, error);
}

static bool leaves_aim(move_search *search, const uint64_t *left, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t value = 0;
        search->status = ng_table_value(search->table, left[i], &value, search->error);
        if (search->status != NG_OK || value != search->aim) return false;
    }
    return true;
}

static bool judge_move(void *context, const uint64_t *left, size_t count) {
    move_search *const search = context;
    if (!search->keeps_all && !leaves_aim(search, left, count)) return search->status == NG_OK;
    if (search->beaten) {
        search->beaten->has_reply = count == 1;
        search->beaten->reply_left = *left;
        return false;
    }
    search->status = keep_move(search->table, search->heap, left, count, search->error);
    if (search->keeps_all && move_count(search->table) > NG_MOST_REASONS)
        search->status = NG_FAIL(search->error, NG_TOO_LARGE,
                                 "reasons are given for positions with up to a million moves");
    return search->status == NG_OK;
}

/* Nearly every move ends in the stretch that was read last, and misses the aim. */
static bool screen_move(void *context, const uint64_t *left, size_t count) {
    const move_search *const search = context;
    const ng_stretch *const last = &search->table->stretch;
    const bool is_at_hand = *left >= last->first && *left < last->end && !ng_stretch_is_list(last);
    if (is_at_hand && ng_stretch_value(last, *left) != search->aim) return true;
    return judge_move(context, left, count);
}

static ng_status try_each_move(move_search search, uint64_t n) {
    ng_move_visitor *const visit = search.keeps_all ? judge_move : screen_move;
    const ng_table *const table = search.table;
    NG_TRY(table->family->visit_moves(table->state, n, visit, &search, search.error));
    return search.status;
}

static size_t take_with_value(ng_stretch *rest, uint32_t value, uint64_t heaps[NG_BATCH]) {
    if (!value) return ng_stretch_take(rest, false, heaps);
    size_t count = 0;
    for (; rest->first < rest->end && count < NG_BATCH; rest->first++)
        if (ng_stretch_value(rest, rest->first) == value) heaps[count++] = rest->first;
    return count;
}

/* The other way round: it finds the heaps below n that have the aim, and asks which a move reaches.
 * That reads the table in rising order, and needs no list of the moves. */
static ng_status try_each_heap(ng_table *table, size_t heap, uint64_t n, uint32_t aim,
                               ng_error *error) {
    const size_t before = table->heaps_left.count;
    for (ng_stretch part = {0}; part.first < n;) {
        uint64_t heaps[NG_BATCH];
        if (part.first == part.end) NG_TRY(ng_table_read(table, part.end, n - 1, &part, error));
        size_t count = take_with_value(&part, aim, heaps);
        NG_TRY(table->family->keep_reachable(table->state, n, heaps, &count, error));
        for (size_t i = 0; i < count; i++) NG_TRY(keep_move(table, heap, &heaps[i], 1, error));
        NG_TRY(ng_runner_poll(&table->runner, error));
    }
    uint64_t *const left = table->heaps_left.items;
    for (size_t low = before, high = table->heaps_left.count; low + 1 < high; low++, high--) {
        const uint64_t lower = left[low];
        left[low] = left[high - 1];
        left[high - 1] = lower;
    }
    return NG_OK;
}

static ng_status sum_values(ng_table *table, const uint64_t *heaps, size_t count, uint32_t *sum,
                            ng_error *error) {
    *sum = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t value = 0;
        NG_TRY(ng_table_value(table, heaps[i], &value, error));
        *sum ^= value;
    }
    return NG_OK;
}

static ng_status find_moves(ng_table *table, const uint64_t *heaps, size_t count, bool with_reasons,
                            bool *wins, ng_error *error) {
    /* One heap's aim is 0, which can be sought before its own value is known. */
    const bool is_one_pass = table->keeps == NG_KEEPS_LAST;
    if (is_one_pass && (count > 1 || with_reasons)) return ng_table_forgotten(error);
    if (is_one_pass && count) NG_TRY(try_each_heap(table, 0, *heaps, 0, error));
    uint32_t sum = 0;
    NG_TRY(sum_values(table, heaps, count, &sum, error));
    *wins = sum;
    for (size_t i = 0; !is_one_pass && (sum || with_reasons) && i < count; i++) {
        move_search search = {.table = table, .heap = i, .keeps_all = !sum, .error = error};
        NG_TRY(ng_table_value(table, heaps[i], &search.aim, error));
        search.aim ^= sum;
        NG_TRY(sum && count > 1 && table->has_many_moves
                   ? try_each_heap(table, i, heaps[i], search.aim, error)
                   : try_each_move(search, heaps[i]));
    }
    return NG_OK;
}

/* The opponent takes the least that leaves a hot heap. */
static ng_status choose_reply(ng_table *table, uint64_t n, ng_move *move, ng_error *error) {
    move->reply_heap = move->heap;
    move->reply_from = n;
    for (size_t i = move->left_count; i-- > 0 && !move->has_reply;) {
        uint32_t value = 0;
        NG_TRY(ng_table_value(table, move->left[i], &value, error));
        move->has_reply = value;
        move->reply_left = move->left[i];
    }
    return NG_OK;
}

/* The position lost before the move, so now its sum is what the move changed. */
static ng_status find_reply(ng_table *table, const uint64_t *heaps, size_t count, ng_move *move,
                            ng_error *error) {
    uint32_t sum = 0;
    NG_TRY(sum_values(table, (uint64_t[]){heaps[move->heap], *move->left}, 2, &sum, error));
    for (size_t i = 0; i < count && !move->has_reply; i++) {
        move_search search = {.table = table, .beaten = move, .error = error};
        move->reply_heap = i;
        move->reply_from = i == move->heap ? *move->left : heaps[i];
        NG_TRY(ng_table_value(table, move->reply_from, &search.aim, error));
        search.aim ^= sum;
        NG_TRY(try_each_move(search, move->reply_from));
    }
    return NG_OK;
}

static ng_status answer(ng_table *table, const uint64_t *heaps, size_t count, bool with_reasons,
                        ng_position *position, ng_error *error) {
    uint64_t largest = 0;
    for (size_t i = 0; i < count; i++) largest = ng_max(largest, heaps[i]);
    if (count > 1) NG_TRY(ng_table_require_nim_values(table, error));
    NG_TRY(ng_table_begin(table, 0, largest, error));
    table->moves = (ng_bytes){.data = table->moves.data, .room = table->moves.room};
    table->heaps_left = (ng_list){.items = table->heaps_left.items, .room = table->heaps_left.room};
    NG_TRY(find_moves(table, heaps, count, with_reasons, &position->wins, error));
    position->moves = moves_of(table);
    position->move_count = move_count(table);
    const uint64_t *left = table->heaps_left.items;
    for (size_t i = 0; i < position->move_count; i++) {
        ng_move *const move = &moves_of(table)[i];
        move->left = left;
        left += move->left_count;
        if (position->wins) continue;
        NG_TRY(ng_runner_poll(&table->runner, error));
        NG_TRY(move->left_count > 1 ? choose_reply(table, heaps[move->heap], move, error)
                                    : find_reply(table, heaps, count, move, error));
    }
    return NG_OK;
}

ng_status ng_table_moves(ng_table *table, const uint64_t *heaps, size_t count,
                         ng_position *position, ng_error *error) {
    NG_REQUIRE(table && position && (heaps || !count), error);
    return answer(table, heaps, count, false, position, error);
}

ng_status ng_table_reasons(ng_table *table, const uint64_t *heaps, size_t count,
                           ng_position *position, ng_error *error) {
    NG_REQUIRE(table && position && (heaps || !count), error);
    return answer(table, heaps, count, true, position, error);
}
