#include "core/heap/game.h"

#include "base/digest.h"
#include "base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static ng_status check_game(const ng_heap_game *game, const ng_heap_rule *rule, ng_error *error) {
    bool is_plain = *rule->name && strlen(rule->name) <= NG_HEAP_NAME_LENGTH;
    for (const char *c = rule->name; *c; c++) is_plain &= *c >= ' ' && *c <= '~';
    if (!is_plain)
        return NG_FAIL(error, NG_BAD_INPUT, "a rule's name is 1 to %d printable ASCII characters",
                       NG_HEAP_NAME_LENGTH);
    if (rule->has_choices && (game->nim_values || game->misere))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "%s has outcomes, but no nim-values or misere play: the opponent chooses "
                       "the heap that a move leaves, so it is no move from one heap to another",
                       rule->name);
    if (game->nim_values && (game->misere || game->start_count))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "nim-values, which several heaps need too, are only for normal play with no "
                       "start");
    return NG_OK;
}

static void name_job(ng_heap_game_copy *copy) {
    const ng_heap_game *const game = &copy->game;
    char start[32] = "";
    if (game->start_count)
        snprintf(start, sizeof start, " from start %016" PRIx64,
                 ng_hash(game->start, game->start_count));
    snprintf(copy->job, sizeof copy->job, "heap %s: %s%s", copy->name,
             game->nim_values ? "nim-values"
             : game->misere   ? "misere outcomes"
                              : "outcomes",
             start);
}

ng_status ng_heap_copy_game(ng_heap_game_copy **made, const ng_heap_game *game, ng_error *error) {
    const ng_heap_rule *const rule = game->rule;
    if (!rule || !rule->name || !rule->offer_moves || (game->start_count && !game->start))
        return NG_FAIL(error, NG_BAD_INPUT, "a heap game has NULL where it needs a value");
    NG_TRY(check_game(game, rule, error));
    ng_heap_game_copy *const copy = malloc(sizeof *copy + game->start_count);
    if (!copy) return NG_OUT_OF_MEMORY(error);
    *copy = (ng_heap_game_copy){.game = *game, .rule = *rule};
    if (game->start_count) memcpy(copy->start, game->start, game->start_count);
    snprintf(copy->name, sizeof copy->name, "%s", rule->name);
    copy->game.start = copy->start;
    copy->game.rule = &copy->rule;
    copy->rule.name = copy->name;
    name_job(copy);
    *made = copy;
    return NG_OK;
}

ng_status ng_heap_check_limit(uint64_t limit, ng_error *error) {
    if (limit <= NG_HEAP_LIMIT) return NG_OK;
    return NG_FAIL(error, NG_TOO_LARGE, "%" PRIu64 " is too large: heaps go up to 10^14", limit);
}
