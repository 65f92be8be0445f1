#include "drivers/cli/games/sub_set.h"

#include "base/compiler.h"
#include "base/list.h"
#include "drivers/cli/console.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/input/suggest.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static ng_status set_from_terms(const request *asked, sequence *terms, named_set *named,
                                ng_error *error) {
    /* A huge term stays in the set as 2^64 - 1: no heap reaches it, but it rules out a period. */
    const ng_list members = terms->values;
    for (size_t i = 0; i < members.count; i++)
        named->last_term = ng_max(named->last_term, members.items[i]);
    named->ending = asked->values[OPTION_FINITE] ? SEQUENCE_ENDS : terms->ending;
    sheet_free(&terms->sheet);
    /* What is left is the terms, the set's copy of them, and room to sort it. */
    terms->sheet.file.claimed = 0;
    NG_TRY(text_file_claim(&terms->sheet.file, 3 * members.count * sizeof *members.items, error));
    return ng_sub_set_of(&named->set, members.items, members.count, error);
}

static ng_status refuse_option(const request *asked, option_id option, ng_error *error) {
    if (!asked->values[option]) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "--%s is for a file, and '%.40s' is not read as one",
                   options[option].name, asked->arguments[0]);
}

static ng_status refuse_file_options(const request *asked, ng_error *error) {
    NG_TRY(refuse_option(asked, OPTION_COLUMN, error));
    return refuse_option(asked, OPTION_FINITE, error);
}

/* Whether n stands in it as a word, among operators or brackets. 2^10 is a list of one. */
static bool is_formula(const char *text) {
    bool has_n = false;
    for (const char *at = text; (at = strpbrk(at, "nN")); at++)
        has_n |= (at == text || !isalpha((unsigned char)at[-1])) && !isalpha((unsigned char)at[1]);
    const char *const dot = strrchr(text, '.');
    const bool has_extension = dot && isalpha((unsigned char)dot[1]);
    return (has_n || (strchr(text, '^') && !looks_like_list(text))) && !has_extension &&
           *text != '/' && strncmp(text, "./", 2) != 0 && access(text, F_OK) != 0;
}

ng_status read_set(const request *asked, named_set *named, ng_error *error) {
    const char *const text = asked->arguments[0];
    suggestion nearest = {.word = text};
    for (size_t i = 0; (named->info = ng_sub_built_in(i)); i++) {
        if (!strcasecmp(text, named->info->name)) {
            NG_TRY(refuse_file_options(asked, error));
            return ng_sub_set_named(&named->set, text, error);
        }
        suggest(&nearest, named->info->name, named->info->name);
    }
    suggest(&nearest, "subpract", "practical");
    suggest(&nearest, "subtract-a-square", "squares");
    named->is_formula = is_formula(text);
    if (named->is_formula) {
        NG_TRY(refuse_file_options(asked, error));
        return ng_sub_set_formula(&named->set, text, error);
    }
    const bool is_list = looks_like_list(text);
    if (!is_list && strcmp(text, "-") != 0 && !strpbrk(text, "./") && access(text, F_OK) != 0)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "'%s' is not a built-in set, a list, a file or a formula in n; see numgames "
                       "sub sets.%s",
                       text, nearest.text);
    if (is_list) NG_TRY(refuse_option(asked, OPTION_COLUMN, error));
    sequence terms;
    const sequence_wanted wanted = {.column = asked->values[OPTION_COLUMN], .usual = {"set"}};
    ng_status status = sequence_read(&terms, text, &wanted, &asked->run, error);
    if (status == NG_OK) status = set_from_terms(asked, &terms, named, error);
    sequence_free(&terms);
    return status;
}

ng_status with_set(request *asked, set_question *question, ng_error *error) {
    named_set named = {0};
    ng_status status = read_set(asked, &named, error);
    if (status == NG_OK) status = question(asked, &named, error);
    ng_sub_set_free(named.set);
    return status;
}

ng_status require_members_to(const request *asked, const named_set *named, uint64_t limit,
                             ng_error *error) {
    if (limit <= named->last_term || named->ending == SEQUENCE_ENDS) return NG_OK;
    const char *const name =
        strcmp(asked->arguments[0], "-") ? asked->arguments[0] : "standard input";
    if (named->ending == SEQUENCE_GOES_ON)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "%.200s is only the start of a sequence, and ends at %" PRIu64
                       ".\nAsk about no heap past that, or give --finite if it is the whole set.",
                       name, named->last_term);
    ng_error note;
    ng_describe(&note, "%.200s is read as a finite set, which ends at %" PRIu64, name,
                named->last_term);
    console_message(note.message);
    return NG_OK;
}

ng_status run_sub_sets(request *asked, ng_error *error) {
    (void)error;
    const ng_sub_set_info *info = NULL;
    for (size_t i = 0; (info = ng_sub_built_in(i)); i++)
        if (asked->rows.format == FORMAT_TEXT)
            output_print(&asked->rows.out, "%-16s %s  %s\n", info->name, info->oeis,
                         info->description);
        else
            write_row(&asked->rows, json_pack("{ssssss}", "name", info->name, "oeis", info->oeis,
                                              "description", info->description));
    return NG_OK;
}
