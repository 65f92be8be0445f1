#include "drivers/cli/games/table/table.h"

#include "base/compiler.h"
#include "drivers/cli/console.h"
#include "drivers/cli/games/heap_rule.h"
#include "drivers/cli/plan/dry_run.h"
#include "numgames/factor_subtractor.h"

ng_status read_heaps(const request *asked, range *heaps, ng_error *error) {
    const char *const text = limit_argument(asked);
    *heaps = (range){0, NG_NO_LIMIT};
    if (text) NG_TRY(parse_limit_or_range(text, heaps, error));
    if (asked->family == FAMILY_FS || (asked->family == FAMILY_HEAP && !is_range(text)))
        heaps->first = ng_max(heaps->first, 1);
    return NG_OK;
}

static ng_status estimate(request *asked, const ng_sub_game *sub, const ng_heap_game *heap,
                          uint64_t limit, ng_error *error) {
    if (limit == NG_NO_LIMIT)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "--dry-run needs a limit N, since nobody knows where the terms will end");
    const ng_run *const run = &asked->run;
    const ng_status status = sub->set ? ng_sub_estimate(sub, limit, run, &asked->estimate, error)
                             : heap->rule
                                 ? ng_heap_estimate(heap, limit, run, &asked->estimate, error)
                                 : ng_fs_estimate(limit, run, &asked->estimate, error);
    return print_estimate(asked, status, error);
}

static ng_status open_table(open_game *game, const ng_sub_game *sub, const ng_heap_game *heap,
                            const ng_run *run, ng_error *error) {
    return sub->set     ? ng_sub_open(&game->table, sub, game->limit, run, error)
           : heap->rule ? ng_heap_open(&game->table, heap, game->limit, run, error)
                        : ng_fs_open(&game->table, game->limit, run, error);
}

static ng_status open_and_ask(request *asked, open_game *game, ng_heap_game heap,
                              table_question question, ng_error *error) {
    const ng_sub_game sub = {.set = game->set.set,
                             .misere = asked->values[OPTION_MISERE],
                             .no_theorems = asked->no_theorems,
                             .nim_values = question.nim_values};
    game->limit = question.limit;
    if (guesses_limit(asked) && game->set.ending == SEQUENCE_GOES_ON)
        game->limit = ng_min(game->limit, game->set.last_term);
    if (game->limit != NG_NO_LIMIT)
        NG_TRY(require_members_to(asked, &game->set, game->limit, error));
    asked->run.any_order = question.any_order;
    if (is_dry_run(asked)) return estimate(asked, &sub, &heap, game->limit, error);
    ng_status status = open_table(game, &sub, &heap, &asked->run, error);
    const bool falls_short = status == NG_TOO_LARGE && asked->may_fall_short && question.has_rows;
    const ng_error refusal = *error;
    while (falls_short && status == NG_TOO_LARGE && game->limit > 1) {
        game->limit /= 2;
        status = open_table(game, &sub, &heap, &asked->run, error);
    }
    NG_TRY(status);
    if (falls_short && !guesses_limit(asked)) {
        ng_describe(error, "the whole job is too large here, so it is checked only to %" PRIu64,
                    game->limit);
        console_message(error->message);
    }
    status = question.ask(asked, game, question.details, error);
    NG_TRY(ng_table_close_after(game->table, status, error));
    if (!output_ok(&asked->rows.out) || game->limit == question.limit) return NG_OK;
    if (!falls_short) return require_members_to(asked, &game->set, question.limit, error);
    *error = refusal;
    return NG_TOO_LARGE;
}

ng_status ask_table(request *asked, table_question question, ng_error *error) {
    open_game game = {0};
    ng_heap_game heap = {.misere = asked->values[OPTION_MISERE], .nim_values = question.nim_values};
    ng_heap_rule rule;
    bool *start = NULL;
    ng_status status = NG_OK;
    if (asked->family == FAMILY_SUB) status = read_set(asked, &game.set, error);
    if (asked->family == FAMILY_HEAP) status = read_rule(asked, &heap, &rule, &start, error);
    game.rule = heap.rule;
    if (status == NG_OK) status = open_and_ask(asked, &game, heap, question, error);
    ng_sub_set_free(game.set.set);
    free(start);
    return status;
}
