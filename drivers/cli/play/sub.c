/* sub play. */
#include "base/compiler.h"
#include "base/list.h"
#include "drivers/cli/games/sub_set.h"
#include "drivers/cli/play/match.h"
#include "drivers/cli/play/play.h"

#include <string.h>

enum { MOST_HEAPS = 20, LARGEST_HEAP = 10000000, AMOUNTS_SHOWN = 20 };

typedef struct {
    size_t count;
    uint64_t sizes[MOST_HEAPS];
} heaps;

typedef struct {
    const ng_sub_set *set;
    ng_list members;
    uint64_t limit;
    ng_table *table; /* NULL until the engine first moves */
} tables;

static uint64_t largest_heap(const heaps *at) {
    uint64_t largest = 0;
    for (size_t i = 0; i < at->count; i++) largest = ng_max(largest, at->sizes[i]);
    return largest;
}

static size_t amounts_for(const match *game, uint64_t heap) {
    return ng_list_below(&((const tables *)game->tables)->members, heap + 1);
}

static bool ends_if_stuck(match *game) {
    if (amounts_for(game, largest_heap(game->state))) return false;
    SAY(game, "%s cannot move. ", game->names[game->turn]);
    declare_winner(game, !game->turn);
    return true;
}

static void show(match *game) {
    const heaps *const at = game->state;
    const tables *const known = game->tables;
    for (size_t i = 0; i < at->count; i++)
        SAY(game, "  heap %zu: %" PRIu64 "\n", i + 1, at->sizes[i]);
    if (ends_if_stuck(game)) return;
    const size_t amounts = amounts_for(game, largest_heap(at));
    SAY(game, "Amounts:");
    for (size_t i = 0; i < amounts && i < AMOUNTS_SHOWN; i++)
        SAY(game, " %" PRIu64, known->members.items[i]);
    SAY(game, "%s\n", amounts > AMOUNTS_SHOWN ? " ..." : "");
}

static ng_status make(match *game, const play_move *move, ng_error *error) {
    heaps *const at = game->state;
    if (move->count != 2 && (move->count != 1 || at->count > 1))
        return NG_FAIL(error, NG_BAD_INPUT, "give the heap's number, and then the amount");
    const uint64_t heap = move->count == 2 ? move->numbers[0] : 1;
    const uint64_t amount = move->numbers[move->count - 1];
    if (heap < 1 || heap > at->count)
        return NG_FAIL(error, NG_BAD_INPUT, "the heaps are numbered 1 to %zu", at->count);
    uint64_t *const size = &at->sizes[heap - 1];
    if (amount > *size)
        return NG_FAIL(error, NG_BAD_INPUT, "heap %" PRIu64 " holds only %" PRIu64, heap, *size);
    if (!ng_list_has(&((const tables *)game->tables)->members, amount))
        return NG_FAIL(error, NG_BAD_INPUT, "%" PRIu64 " is not in the set", amount);
    *size -= amount;
    SAY(game, "%s takes %" PRIu64 " from heap %" PRIu64 ", which leaves %" PRIu64 ".\n",
        game->names[game->turn], amount, heap, *size);
    game->turn = !game->turn;
    ends_if_stuck(game);
    return NG_OK;
}

static void choose_at_random(match *game, play_move *move) {
    const heaps *const at = game->state;
    size_t heap = 0;
    size_t amounts = 0;
    while (!amounts) {
        heap = play_random_below(game, at->count);
        amounts = amounts_for(game, at->sizes[heap]);
    }
    *move = (play_move){
        2,
        {heap + 1,
         ((const tables *)game->tables)->members.items[play_random_below(game, amounts)]}};
}

static ng_status choose_best(match *game, const ng_run *run, play_move *move, ng_error *error) {
    const heaps *const at = game->state;
    tables *const known = game->tables;
    choose_at_random(game, move);
    const ng_run for_table = run_for_table(run);
    const ng_sub_game rules = {.set = known->set, .nim_values = at->count > 1};
    if (!known->table) NG_TRY(ng_sub_open(&known->table, &rules, known->limit, &for_table, error));
    ng_position found;
    NG_TRY(ng_table_moves(known->table, at->sizes, at->count, &found, error));
    if (!found.move_count) return NG_OK;
    const ng_move *const best = &found.moves[found.move_count - 1];
    *move = (play_move){2, {best->heap + 1, at->sizes[best->heap] - *best->left}};
    return NG_OK;
}

static bool keep_member(void *members, uint64_t before, const char *digits) {
    (void)before;
    ng_list_add(members, strtoull(digits, NULL, 10));
    return true;
}

static ng_status play(request *asked, const named_set *named, ng_error *error) {
    static const play_rules rules = {
        "A subtraction game. Type a heap's number, and an amount from the set to take from it.\n"
        "Whoever cannot move loses.",
        sizeof(heaps),
        false,
        show,
        make,
        choose_at_random,
        choose_best};
    heaps at = {.count = asked->argument_count - 1};
    for (size_t i = 0; i < at.count && i < MOST_HEAPS; i++)
        NG_TRY(ng_parse_number(asked->arguments[i + 1], &at.sizes[i], error));
    if (at.count > MOST_HEAPS || largest_heap(&at) > LARGEST_HEAP)
        return NG_FAIL(error, NG_TOO_LARGE, "play takes up to %d heaps of up to %d", MOST_HEAPS,
                       LARGEST_HEAP);
    NG_TRY(require_members_to(asked, named, largest_heap(&at), error));
    tables known = {.set = named->set, .limit = largest_heap(&at)};
    ng_status status =
        ng_sub_members(known.set, 0, known.limit, NULL, keep_member, &known.members, error);
    if (known.members.out_of_memory) status = NG_OUT_OF_MEMORY(error);
    if (status == NG_OK)
        status = play_match(
            &(match){.rules = &rules, .asked = asked, .state = &at, .tables = &known}, error);
    ng_list_free(&known.members);
    return ng_table_close_after(known.table, status, error);
}

ng_status run_sub_play(request *asked, ng_error *error) {
    if (!strcmp(asked->arguments[0], "-"))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "the moves come from standard input, so the set cannot");
    return with_set(asked, play, error);
}
