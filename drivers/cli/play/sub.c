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
    uint16_t *nim_values; /* of the heaps below `known` */
    uint64_t known;
    bool has_tried;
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

static bool keep_nim_values(void *context, uint64_t first, const uint16_t *values, size_t count) {
    tables *const known = context;
    memcpy(known->nim_values + first, values, count * sizeof *values);
    known->known = first + count;
    return true;
}

static ng_status choose_best(match *game, const ng_run *run, play_move *move, ng_error *error) {
    const heaps *const at = game->state;
    tables *const known = game->tables;
    choose_at_random(game, move);
    if (largest_heap(at) >= known->known) {
        if (known->has_tried)
            return NG_FAIL(error, NG_TOO_LARGE, "nim-values are known only below %" PRIu64,
                           known->known);
        known->has_tried = true;
        NG_TRY(ng_sub_nim(known->set, largest_heap(at), run, keep_nim_values, known, error));
        known->has_tried = false;
    }
    uint32_t sum = 0;
    for (size_t i = 0; i < at->count; i++) sum ^= known->nim_values[at->sizes[i]];
    for (size_t i = 0; i < at->count; i++)
        for (size_t j = 0, amounts = amounts_for(game, at->sizes[i]); j < amounts; j++) {
            const uint64_t size = at->sizes[i];
            const uint64_t amount = known->members.items[j];
            if ((known->nim_values[size] ^ known->nim_values[size - amount]) == sum)
                *move = (play_move){2, {i + 1, amount}};
        }
    return NG_OK;
}

static bool keep_member(void *members, const char *digits) {
    ng_list_add(members, strtoull(digits, NULL, 10));
    return true;
}

static ng_status play(request *asked, const named_game *named, ng_error *error) {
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
        NG_TRY(parse_number(asked->arguments[i + 1], &at.sizes[i], error));
    if (at.count > MOST_HEAPS || largest_heap(&at) > LARGEST_HEAP)
        return NG_FAIL(error, NG_TOO_LARGE, "play takes up to %d heaps of up to %d", MOST_HEAPS,
                       LARGEST_HEAP);
    NG_TRY(require_members_to(asked, named, largest_heap(&at), error));
    tables known = {.set = named->game.set,
                    .nim_values = calloc(largest_heap(&at) + 1, sizeof(uint16_t))};
    ng_status status =
        ng_sub_members(known.set, largest_heap(&at), NULL, keep_member, &known.members, error);
    if (known.members.out_of_memory || !known.nim_values) status = NG_OUT_OF_MEMORY(error);
    if (status == NG_OK)
        status = play_match(
            &(match){.rules = &rules, .asked = asked, .state = &at, .tables = &known}, error);
    ng_list_free(&known.members);
    free(known.nim_values);
    return status;
}

ng_status run_sub_play(request *asked, ng_error *error) {
    if (!strcmp(asked->arguments[0], "-"))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "the moves come from standard input, so the set cannot");
    return with_sub_game(asked, play, error);
}
