#include "drivers/cli/games/heap_rule.h"

#include "drivers/cli/games/games.h"
#include "drivers/cli/input/sequence.h"

#include <ctype.h>

enum { MOST_RULES = 32 };

/* Such as prime-factor, which is a slip and no formula. */
static bool is_meant_as_a_name(const char *text) {
    const size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_ ");
    return !text[length] && isalpha((unsigned char)text[0]) && isalpha((unsigned char)text[1]);
}

static ng_status find_rule(const char *text, ng_heap_rule *rule, ng_error *error) {
    *rule = (ng_heap_rule){.name = text, .formula = text};
    if (!is_meant_as_a_name(text)) return NG_OK;
    const char *names[MOST_RULES] = {0};
    for (size_t i = 0; ng_heap_built_in(i); i++) names[i] = ng_heap_built_in(i)->name;
    size_t choice = 0;
    NG_TRY(choose_name("the rule", text, names, MOST_RULES, &choice, error));
    *rule = *ng_heap_built_in(choice);
    return NG_OK;
}

static ng_status check_start(const sequence *terms, bool misere, ng_error *error) {
    const sheet *const in = &terms->sheet;
    for (size_t i = 0; i < terms->values.count; i++)
        if (terms->values.items[i] > 1)
            return REFUSE_CELL(in, i, error,
                               "%.40s is no outcome. Give one for each heap from 1 on: 0 if it is "
                               "cold, and 1 if the player to move wins",
                               cell_text(in, i));
    const int64_t first = terms->has_indices ? terms->first_index : 1;
    if (first == 1 || (!first && terms->values.items[0] == misere)) return NG_OK;
    return REFUSE_CELL(in, 0, error, "%s",
                       first ? "the outcomes must begin at heap 1"
                             : "heap 0 has no moves, so it is cold, or in misere play wins");
}

static ng_status read_start(const request *asked, ng_heap_game *game, bool **start,
                            ng_error *error) {
    const sequence_wanted wanted = {
        .column = asked->values[OPTION_COLUMN], .needs_indices = true, .takes_truth = true};
    sequence terms;
    ng_status status =
        sequence_read(&terms, asked->values[OPTION_START], &wanted, &asked->run, error);
    if (status == NG_OK) status = check_start(&terms, game->misere, error);
    if (status == NG_OK && !(*start = malloc(terms.values.count))) status = NG_OUT_OF_MEMORY(error);
    for (size_t i = terms.has_indices && !terms.first_index;
         status == NG_OK && i < terms.values.count; i++)
        (*start)[game->start_count++] = terms.values.items[i];
    game->start = *start;
    sequence_free(&terms);
    return name_option(OPTION_START, status, error);
}

ng_status read_rule(const request *asked, ng_heap_game *game, ng_heap_rule *rule, bool **start,
                    ng_error *error) {
    game->rule = rule;
    NG_TRY(find_rule(asked->arguments[0], rule, error));
    if (asked->values[OPTION_START]) return read_start(asked, game, start, error);
    if (!asked->values[OPTION_COLUMN]) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "--column is for the file of --start");
}

ng_status run_heap_rules(request *asked, ng_error *error) {
    (void)error;
    const ng_heap_rule *rule = NULL;
    for (size_t i = 0; (rule = ng_heap_built_in(i)); i++)
        if (asked->rows.format == FORMAT_TEXT)
            output_print(&asked->rows.out, "%-18s %s\n", rule->name, rule->description);
        else
            write_row(&asked->rows,
                      json_pack("{sssbss}", "name", rule->name, "has_nim_values",
                                !rule->has_choices, "description", rule->description));
    return NG_OK;
}
