#include "drivers/cli/verify/verify.h"

#include "drivers/cli/verify/claims.h"
#include "drivers/cli/verify/file.h"

static void print_text_line(output *out, const char *source, const char *text,
                            const char *published, const char *ours, const char *verdict) {
    enum { WIDTH = 22 };
    const bool shorten = strlen(ours) > WIDTH && !strcmp(ours, published);
    const int shown = shorten ? WIDTH - 3 : INT_MAX;
    const int width = shorten ? 0 : WIDTH;
    const char *const dots = shorten ? "..." : "";
    output_print(out, "%-15s %-38s %-*.*s%s  %-*.*s%s  %s\n", source, text, width, shown, published,
                 dots, width, shown, ours, dots, verdict);
}

typedef struct {
    term_reader reader;
    ng_list terms;
} collection;

static bool collect(term_reader *reader, const char *digits) {
    ng_list_add(&((collection *)reader)->terms, strtoull(digits, NULL, 10));
    return true;
}

static ng_status compute(const claim *what, const ng_run *run, FILE *ours, ng_error *error) {
    collection found = {.reader = {.run = run,
                                   .first = what->first,
                                   .last = what->last,
                                   .detail = what->detail,
                                   .take = collect,
                                   .game.no_theorems = true}};
    ng_status status = read_terms(&found.reader, what->list, what->set, error);
    if (status == NG_OK && found.terms.out_of_memory) status = NG_OUT_OF_MEMORY(error);
    if (status == NG_OK) what->summarize(what, &found.terms, ours);
    ng_list_free(&found.terms);
    return status;
}

static ng_status try_claim(request *asked, const claim *what, uint64_t *differences,
                           ng_error *error) {
    char ours[1024] = {0};
    FILE *const stream = fmemopen(ours, sizeof ours - 1, "w");
    if (!stream) return NG_OUT_OF_MEMORY(error);
    const ng_status status = compute(what, &asked->run, stream, error);
    fclose(stream);
    NG_TRY(status);
    const bool confirmed = !strcmp(ours, what->published);
    const char *const verdict = confirmed ? "confirmed" : "DIFFERS";
    *differences += !confirmed;
    if (asked->rows.format == FORMAT_TEXT)
        print_text_line(&asked->rows.out, what->source, what->text, what->published, ours, verdict);
    else
        write_row(&asked->rows,
                  json_pack("{ssssssssss}", "source", what->source, "claim", what->text,
                            "published", what->published, "ours", ours, "verdict", verdict));
    return NG_OK;
}

static ng_status verify_claims(request *asked, ng_error *error) {
    const claim *const games[] = {fs_claims, sub_claims, taxman_claims,
                                  asked->values[OPTION_FULL] ? slow_sub_claims : NULL, NULL};
    const bool text = asked->rows.format == FORMAT_TEXT;
    uint64_t claims = 0;
    uint64_t differences = 0;
    if (text) print_text_line(&asked->rows.out, "source", "claim", "published", "ours", "verdict");
    for (size_t i = 0; games[i]; i++)
        for (const claim *what = games[i]; what->source; what++, claims++)
            NG_TRY(try_claim(asked, what, &differences, error));
    if (differences)
        return NG_FAIL(error, NG_MISMATCH,
                       "%" PRIu64 " of %" PRIu64 " published figures differ from ours", differences,
                       claims);
    if (text)
        output_print(&asked->rows.out, "All %" PRIu64 " published figures are confirmed.\n",
                     claims);
    return NG_OK;
}

ng_status run_verify(request *asked, ng_error *error) {
    const char *const *const given = asked->values;
    if (!!given[OPTION_FULL] + !!given[OPTION_LIST] + !!asked->argument_count > 1)
        return NG_FAIL(error, NG_BAD_INPUT, "verify takes only one of a file, --full and --list");
    if (asked->argument_count) return verify_file(asked, error);
    if (given[OPTION_AS]) return NG_FAIL(error, NG_BAD_INPUT, "--as needs a file to verify");
    if (!given[OPTION_LIST]) return verify_claims(asked, error);
    list_sequences(&asked->rows);
    return NG_OK;
}
