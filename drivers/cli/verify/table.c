/* A table is compared cell by cell, in the columns that the file has, so it may have been through a
 * spreadsheet. Other text is compared line by line. */
#include "drivers/cli/verify/table.h"

#include "drivers/cli/games/games.h"
#include "drivers/cli/input/split.h"
#include "drivers/cli/verify/cells.h"

#include <inttypes.h>
#include <strings.h>

typedef struct {
    tally tally;
    request *job;
    sheet *in;
    sheet_row row;     /* the file's next */
    char *rest;        /* or its lines that are left */
    uint32_t line;     /* the number of the last that was read */
    json_t *our_names; /* of the columns, unless our rows are JSON */
    taxman_setting taxman;
    ng_status status;   /* of the comparison */
    ng_error objection; /* if that is not NG_OK */
} comparison;

/* After a stop, a search still prints its unfinished rows. */
static bool is_too_late(comparison *c) {
    c->status = ng_run_poll(&c->job->run, &c->objection);
    return c->status != NG_OK;
}

static ng_status refuse_as_short(const comparison *c, ng_error *error) {
    return NG_FAIL(error, NG_MISMATCH, "%s ends after row %zu, but its command prints more",
                   c->in->file.name, c->tally.agreed);
}

static bool is_result(const char *line) {
    static const char json_header[] = "{\"numgames\"";
    return !strchr("#`\n", line[strspn(line, " \t\"")]) &&
           strncmp(line, json_header, strlen(json_header)) != 0;
}

static char *next_line(char **rest, uint32_t *number) {
    for (char *line; (line = strsep(rest, "\n"));) {
        ++*number;
        if (is_result(line)) return line;
    }
    return NULL;
}

static bool take_line(line_reader *reader, char *ours) {
    comparison *const c = (comparison *)reader;
    if (is_too_late(c)) return false;
    const char *const theirs = next_line(&c->rest, &c->line);
    if (theirs && has_same_words(theirs, ours)) return ++c->tally.agreed;
    ng_error *const error = &c->objection;
    c->status = !theirs
                    ? refuse_as_short(c, error)
                    : name_line(c->in, c->line,
                                NG_FAIL(error, NG_MISMATCH,
                                        "the file has '%.300s', but the command prints '%.300s'",
                                        theirs + strspn(theirs, " "), ours + strspn(ours, " ")),
                                error);
    return false;
}

static size_t count_results(const char *text) {
    size_t count = 0;
    for (; *text; text = strchrnul(text, '\n'), text += *text == '\n') count += is_result(text);
    return count;
}

/* No cell of ours holds a separator. */
static json_t *split_cells(char *line, const char *separator) {
    json_t *const cells = json_array();
    while (line) json_array_append_new(cells, json_string_nocheck(strsep(&line, separator)));
    return cells;
}

/* As an object, with each cell as text; or NULL if memory runs out. */
static json_t *read_our_row(const comparison *c, char *line) {
    const format style = c->job->rows.format;
    json_t *const row = style == FORMAT_JSON ? json_loads(line, 0, NULL) : json_object();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (row, key, value) {
        if (json_is_string(value)) continue;
        char *const text = json_text(value);
        if (!text) {
            json_decref(row);
            return NULL;
        }
        json_object_set_new(row, key, json_string_nocheck(json_is_null(value) ? "" : text));
        free(text);
    }
    json_t *const cells =
        style == FORMAT_JSON ? NULL : split_cells(line, style == FORMAT_CSV ? "," : " ");
    for (size_t i = 0; i < json_array_size(cells); i++)
        json_object_set(row, json_string_value(json_array_get(c->our_names, i)),
                        json_array_get(cells, i));
    json_decref(cells);
    return row;
}

/* A b-file's columns have no names. */
static const char *name_of_column(const comparison *c, size_t column) {
    if (c->in->header.width) return column_name(c->in, column);
    return column > 1 ? "" : column ? "value" : "index";
}

static const char *our_cell(json_t *row, const char *name) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (row, key, value)
        if (!strcasecmp(key, name)) return json_string_value(value);
    return NULL;
}

/* A column of remarks may be added, but no number may pass unchecked. */
static ng_status check_columns(const comparison *c, json_t *ours, size_t count, ng_error *error) {
    const sheet *const in = c->in;
    size_t known = 0;
    for (size_t i = 0; i < count; i++) {
        const char *const name = name_of_column(c, i);
        const bool is_labels = !i && (!*name || !strcmp(name, "Unnamed: 0"));
        known += our_cell(ours, name) != NULL;
        if (our_cell(ours, name) || is_labels) continue;
        FOR_EACH_ROW (row, in)
            if (starts_like_number(text_at(in, row, i)))
                return REFUSE_CELL(in, row.first, error,
                                   "the command prints no column '%.40s', so it cannot be checked. "
                                   "Remove it, or give it back its name",
                                   name);
    }
    return known ? NG_OK : refuse_columns(in, "Its command prints none of them", error);
}

static ng_status compare_row(comparison *c, json_t *ours, ng_error *error) {
    const sheet *const in = c->in;
    if (!c->row.width) return refuse_as_short(c, error);
    const size_t count = in->header.width ? in->header.width + in->nameless : 2;
    if (!c->tally.agreed) NG_TRY(check_columns(c, ours, count, error));
    if (filled_width(in, c->row) > count)
        return name_line(in, cells_of(in)[c->row.first].line,
                         NG_FAIL(error, NG_MISMATCH,
                                 "row %zu has more cells than the table has columns",
                                 c->tally.agreed + 1),
                         error);
    const bool is_taxman = c->job->command->run == run_taxman_solve && in->header.width;
    for (size_t i = 0; i < count; i++) {
        const char *const name = name_of_column(c, i);
        const char *const cell = our_cell(ours, name);
        /* How much a search looks at depends on its threads. */
        if (!cell || !strcasecmp(name, "nodes")) continue;
        ng_status status = has_same_cell(in, c->row, i, cell) ? NG_OK : NG_MISMATCH;
        if (is_taxman && (status != NG_OK || !strcasecmp(name, "moves")))
            status = judge_taxman_cell(in, c->row, i, ours, &c->taxman, error);
        if (status == NG_MISMATCH)
            ng_describe(error, "row %zu has '%.300s' for %s, but the command gives '%.300s'",
                        c->tally.agreed + 1, text_at(in, c->row, i), name, cell);
        NG_TRY(name_line(in, cells_of(in)[c->row.first].line, status, error));
    }
    c->row = next_row(in, c->row);
    c->tally.agreed++;
    return NG_OK;
}

static bool take_row(line_reader *reader, char *line) {
    comparison *const c = (comparison *)reader;
    if (is_too_late(c)) return false;
    if (!c->our_names && c->job->rows.format == FORMAT_CSV)
        return (c->our_names = split_cells(line, ","));
    json_t *const ours = read_our_row(c, line);
    c->status = !ours || json_lacked_memory() ? NG_OUT_OF_MEMORY(&c->objection)
                                              : compare_row(c, ours, &c->objection);
    json_decref(ours);
    return c->status == NG_OK;
}

static ng_status prepare_rows(comparison *c, bool is_sequence, ng_error *error) {
    sheet *const in = c->in;
    format *const style = &c->job->rows.format;
    c->tally.reader.take = take_row;
    NG_TRY(sheet_split(in, error));
    if (!in->header.width && !is_sequence)
        return NG_FAIL(error, NG_BAD_INPUT, "%s has no row that names its columns", in->file.name);
    if (is_sequence) c->our_names = json_pack("[ss]", "index", "value");
    *style = is_sequence ? FORMAT_BFILE : *style == FORMAT_TEXT ? FORMAT_CSV : *style;
    c->row = row_at(in, in->body);
    FOR_EACH_ROW (row, in) c->tally.total++;
    if (c->job->command->run != run_taxman_solve) return NG_OK;
    pick_list after = {0};
    const ng_status status = read_picks(c->job, &after, c->job->values[OPTION_AFTER], error);
    free(after.picks);
    c->taxman.fixed_picks = after.count + (c->job->values[OPTION_OPENINGS] != NULL);
    return status == NG_OK ? read_removed(c->job, UINT32_MAX, &c->taxman.removed, error) : status;
}

static ng_status prepare(comparison *c, ng_error *error) {
    const request *const job = c->job;
    const format style = job->rows.format;
    const bool is_taxman = job->command->run == run_taxman_solve;
    if (job->command->run == run_taxman_strategy && !strcasecmp(*job->arguments, "local-search"))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "local search runs against the clock, so its games cannot be found again. "
                       "Check one with taxman replay");
    if (is_taxman && style == FORMAT_TEXT && job->argument_count && !is_range(*job->arguments) &&
        !job->values[OPTION_OPENINGS])
        return NG_FAIL(error, NG_BAD_INPUT,
                       "this is one of several best games, and no table. Check it with taxman "
                       "replay, or make it with --format csv");
    const bool is_sequence = style == FORMAT_BFILE ||
                             (job->command->bfile == ALWAYS_A_BFILE && !job->values[OPTION_DIGEST]);
    const bool has_numbers = job->command->most_arguments;
    const bool has_columns = is_sequence || is_taxman || (style != FORMAT_TEXT && has_numbers);
    const size_t lines = count_results(c->in->file.text);
    const bool has_rows = lines > (style == FORMAT_CSV) && !job->rows.is_data_line;
    if (has_columns && has_rows) return prepare_rows(c, is_sequence, error);
    c->tally.reader.take = take_line;
    c->tally.total = lines;
    c->rest = c->in->file.text;
    return NG_OK;
}

/* `status` is how the job ended. */
static ng_status judge(comparison *c, ng_status status, const char *digest, ng_error *error) {
    if (c->status != NG_OK) {
        *error = c->objection;
        return c->status;
    }
    NG_TRY(status);
    if (c->tally.agreed < c->tally.total) {
        if (!c->row.width) next_line(&c->rest, &c->line);
        ng_describe(error, "the command ends before row %zu", c->tally.agreed + 1);
        return name_line(c->in, c->row.width ? cells_of(c->in)[c->row.first].line : c->line,
                         NG_MISMATCH, error);
    }
    if (!*digest || strtoull(digest, NULL, 16) == c->job->digest) return NG_OK;
    return NG_FAIL(error, NG_MISMATCH,
                   "the header has the digest %s, but the command gives %016" PRIx64, digest,
                   c->job->digest);
}

ng_status compare_table(row_writer *rows, request *job, sheet *in, const char *digest,
                        ng_error *error) {
    comparison c = {.tally = {.reader.describe = describe_share,
                              .subject = in->file.name,
                              .counts_rows = true,
                              .first_index = 1},
                    .job = job,
                    .in = in};
    job->may_fall_short = true;
    job->values[OPTION_HEADER] = *digest ? "" : NULL;
    ng_status status = prepare(&c, error);
    if (status == NG_OK) {
        status = rerun(job, job->command->run, &c.tally.reader, error);
        status = report_tally(rows, &c.tally, judge(&c, status, digest, error));
    }
    json_decref(c.our_names);
    free(c.taxman.removed.picks);
    return status;
}
