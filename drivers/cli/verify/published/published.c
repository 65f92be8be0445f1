#include "drivers/cli/verify/published/published.h"

#include "base/compiler.h"
#include "drivers/cli/verify/published/claims.h"
#include "drivers/cli/verify/rerun.h"

/* For progress: about what a claim takes, on average, in hundredths of a second. */
enum { QUICK_WORK = 4, SLOW_WORK = 1000 };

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
    line_reader reader;
    const claim *what;
    ng_list terms;
    uint64_t work_done, work, all_work; /* before this claim, on it, and on them all */
    uint64_t claims, differences;
} checker;

static void add_numbers(ng_list *terms, const json_t *value) {
    if (json_is_integer(value)) ng_list_add(terms, (uint64_t)json_integer_value(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        add_numbers(terms, json_array_get(value, i));
}

static bool collect(line_reader *reader, char *line) {
    checker *const c = (checker *)reader;
    if (!*c->what->fields) {
        const char *const space = strrchr(line, ' ');
        ng_list_add(&c->terms, strtoull(space ? space : line, NULL, 10));
        return true;
    }
    json_t *const row = json_loads(line, 0, NULL);
    c->terms.count = 0;
    for (size_t i = 0; i < NG_LENGTH(c->what->fields); i++)
        add_numbers(&c->terms, json_object_get(row, c->what->fields[i]));
    json_decref(row);
    return true;
}

static void describe(const line_reader *reader, ng_progress *progress) {
    const checker *const c = (const checker *)reader;
    const double share = progress->total ? (double)progress->done / (double)progress->total : 0;
    *progress = (ng_progress){.done = c->work_done + (uint64_t)(share * (double)c->work),
                              .total = c->all_work};
    snprintf(progress->detail, sizeof progress->detail, "%s", c->what->text);
}

static ng_status run_command(const request *asked, checker *c, const char *words, ng_error *error) {
    char text[100];
    snprintf(text, sizeof text, "numgames %s", words);
    request *job = NULL;
    ng_status status = job_from_text(&job, asked, text, error);
    if (status == NG_OK) {
        job->no_theorems = true;
        job->rows.format = *c->what->fields      ? FORMAT_JSON
                           : job->command->bfile ? FORMAT_BFILE
                                                 : FORMAT_TEXT;
        status = rerun(job, job->command->run, &c->reader, error);
    }
    free(job);
    return status;
}

static ng_status try_claim(request *asked, checker *c, ng_error *error) {
    const claim *const what = c->what;
    c->terms.count = 0;
    for (size_t i = 0; i < NG_LENGTH(what->commands) && what->commands[i]; i++)
        NG_TRY(run_command(asked, c, what->commands[i], error));
    char ours[1024] = {0};
    FILE *const stream = c->terms.out_of_memory ? NULL : fmemopen(ours, sizeof ours - 1, "w");
    if (!stream) return NG_OUT_OF_MEMORY(error);
    what->summarize(what, &c->terms, stream);
    fclose(stream);
    const bool confirmed = !strcmp(ours, what->published);
    const char *const verdict = confirmed ? "confirmed" : "DIFFERS";
    c->claims++;
    c->differences += !confirmed;
    c->work_done += c->work;
    if (asked->rows.format == FORMAT_TEXT)
        print_text_line(&asked->rows.out, what->source, what->text, what->published, ours, verdict);
    else
        write_row(&asked->rows,
                  json_pack("{ssssssssss}", "source", what->source, "claim", what->text,
                            "published", what->published, "ours", ours, "verdict", verdict));
    return NG_OK;
}

static uint64_t work_of(const claim *list) {
    return list == slow_sub_claims ? SLOW_WORK : QUICK_WORK;
}

static ng_status try_claims(request *asked, checker *c, ng_error *error) {
    const claim *const lists[] = {fs_claims, sub_claims, taxman_claims,
                                  asked->values[OPTION_FULL] ? slow_sub_claims : NULL, NULL};
    for (size_t i = 0; lists[i]; i++)
        for (const claim *what = lists[i]; what->source; what++) c->all_work += work_of(lists[i]);
    for (size_t i = 0; lists[i]; i++) {
        c->work = work_of(lists[i]);
        for (c->what = lists[i]; c->what->source; c->what++) NG_TRY(try_claim(asked, c, error));
    }
    return NG_OK;
}

ng_status verify_published(request *asked, ng_error *error) {
    const bool text = asked->rows.format == FORMAT_TEXT;
    if (text) print_text_line(&asked->rows.out, "source", "claim", "published", "ours", "verdict");
    checker c = {.reader = {collect, describe}};
    const ng_status status = try_claims(asked, &c, error);
    ng_list_free(&c.terms);
    NG_TRY(status);
    if (c.differences)
        return NG_FAIL(error, NG_MISMATCH,
                       "%" PRIu64 " of %" PRIu64 " published figures differ from ours",
                       c.differences, c.claims);
    if (text)
        output_print(&asked->rows.out, "All %" PRIu64 " published figures are confirmed.\n",
                     c.claims);
    return NG_OK;
}
