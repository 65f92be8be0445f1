#include "core/heap/game.h"

#include "base/digest.h"
#include "base/error.h"
#include "core/formula/text.h"
#include "core/formula/whole.h"
#include "core/heap/formula/literal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

static bool needs_factors(const ng_formula *formula) {
    for (const ng_step *step = formula->steps; step <= ng_formula_root(formula); step++)
        if (ng_needs_factors(step->operation) || ng_needs_factors(step->folded)) return true;
    return false;
}

/* Only a built-in rule keeps its name. Any other is known by its text, which cannot go stale. */
static ng_status take_formula(ng_heap_game_copy *copy, const char *text, ng_error *error) {
    const ng_heap_rule *known = NULL;
    for (size_t i = 0; (known = ng_heap_built_in(i)); i++)
        if (text == known->formula || !strcasecmp(text, known->name)) break;
    NG_TRY(ng_formula_parse_moves(&copy->formula, known ? known->formula : text, error));
    if (known) snprintf(copy->name, sizeof copy->name, "%s", known->name);
    else ng_formula_name(&copy->formula, copy->name, sizeof copy->name);
    copy->rule = (ng_heap_rule){.name = copy->name,
                                .offer_moves = ng_heap_offer_formula,
                                .context = &copy->formula,
                                .has_choices = copy->formula.widest_choice,
                                .formula = copy->formula.text,
                                .needs_no_factors = !needs_factors(&copy->formula)};
    return NG_OK;
}

static ng_status fill_copy(ng_heap_game_copy *copy, const ng_heap_game *game, ng_error *error) {
    copy->rule = *game->rule;
    copy->rule.formula = NULL;
    if (!game->rule->offer_moves) NG_TRY(take_formula(copy, game->rule->formula, error));
    NG_TRY(check_game(game, &copy->rule, error));
    if (game->rule->offer_moves) snprintf(copy->name, sizeof copy->name, "%s", game->rule->name);
    if (game->start_count) memcpy(copy->start, game->start, game->start_count);
    copy->game = *game;
    copy->game.start = copy->start;
    copy->game.rule = &copy->rule;
    copy->rule.name = copy->name;
    name_job(copy);
    return NG_OK;
}

ng_status ng_heap_copy_game(ng_heap_game_copy **made, const ng_heap_game *game, ng_error *error) {
    const ng_heap_rule *const rule = game->rule;
    const bool has_moves = rule && (rule->offer_moves ? rule->name : rule->formula);
    if (!has_moves || (game->start_count && !game->start))
        return NG_FAIL(error, NG_BAD_INPUT, "a heap game has NULL where it needs a value");
    ng_heap_game_copy *const copy = malloc(sizeof *copy + game->start_count);
    const ng_status status = copy ? fill_copy(copy, game, error) : NG_OUT_OF_MEMORY(error);
    if (status == NG_OK) *made = copy;
    else free(copy);
    return status;
}

ng_status ng_heap_check_limit(uint64_t limit, ng_error *error) {
    if (limit <= NG_HEAP_LIMIT) return NG_OK;
    return NG_FAIL(error, NG_TOO_LARGE, "%" PRIu64 " is too large: heaps go up to 10^14", limit);
}
