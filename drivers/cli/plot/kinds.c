/* What each kind of plot shows. */
#include "drivers/cli/plot/kinds.h"
#include "base/compiler.h"
#include "drivers/cli/input/sequence.h"
#include "numgames/taxman.h"

#include <math.h>

enum { MOST_DOTS = 6000, SAMPLED_BOARDS = 60 };

typedef ng_status table_plotter(plot_job *job, const ng_list *columns, ng_error *error);

/* The first column is what the x-axis shows, so it has to rise. */
static ng_status draw_and_free(plot_job *job, ng_status status, ng_list *columns, size_t count,
                               table_plotter *draw, ng_error *error) {
    for (size_t i = 1; status == NG_OK && i < columns[0].count; i++)
        if (columns[0].items[i] <= columns[0].items[i - 1])
            status = NG_FAIL(error, NG_BAD_INPUT,
                             "in %s, the row for %" PRIu64 " follows that for %" PRIu64
                             "; they must rise",
                             job->table.file.name, columns[0].items[i], columns[0].items[i - 1]);
    if (status == NG_OK && columns[0].count < 2)
        status = NG_FAIL(error, NG_BAD_INPUT, "a plot needs at least two rows, and %s has fewer",
                         job->table.file.name);
    if (status == NG_OK) status = draw(job, columns, error);
    for (size_t i = 0; i < count; i++) ng_list_free(&columns[i]);
    return status;
}

static bool has_column(const plot_job *job, const char *name) {
    return find_column(&job->table, name) != NO_COLUMN;
}

static ng_status read_column(sheet *in, const char *name, ng_list *values, ng_error *error) {
    size_t column = 0;
    NG_TRY(choose_column(in, name, &column, error));
    FOR_EACH_ROW (row, in) {
        uint64_t value = 0;
        if (column >= row.width)
            return REFUSE_CELL(in, row.first, error, "this row has no '%s'", name);
        if (!cell_truth(text_at(in, row, column), &value))
            NG_TRY(cell_natural(in, row.first + column, &value, error));
        ng_list_add(values, value);
    }
    if (values->out_of_memory) return NG_OUT_OF_MEMORY(error);
    return text_file_claim(&in->file, values->count * sizeof *values->items, error);
}

/* A column that is not there stays empty, but the first two must be. */
static ng_status with_columns(plot_job *job, const char *const *names, size_t count,
                              table_plotter *draw, ng_error *error) {
    if (!has_column(job, names[0]) || !has_column(job, names[1]))
        return NG_FAIL(error, NG_BAD_INPUT, "%s has no header with '%s' and '%s'",
                       job->table.file.name, names[0], names[1]);
    ng_list columns[MOST_SERIES + 2] = {0};
    ng_status status = NG_OK;
    for (size_t i = 0; status == NG_OK && i < count; i++)
        if (has_column(job, names[i]))
            status = read_column(&job->table, names[i], &columns[i], error);
    return draw_and_free(job, status, columns, count, draw, error);
}

static ng_status with_sequence(plot_job *job, uint64_t first_index, table_plotter *draw,
                               ng_error *error) {
    const sequence_wanted wanted = {.column = job->column, .needs_indices = true, .is_bfile = true};
    sequence terms = {.sheet = job->table};
    ng_status status = sequence_from_sheet(&terms, &wanted, error);
    job->table = terms.sheet;
    ng_list columns[3] = {[1] = terms.values};
    if (status == NG_OK)
        status = text_file_claim(&job->table.file, terms.values.count * sizeof(uint64_t), error);
    if (terms.has_indices) first_index = (uint64_t)terms.first_index;
    for (size_t i = 0; status == NG_OK && i < terms.values.count; i++)
        ng_list_add(&columns[0], first_index + i);
    if (columns[0].out_of_memory) status = NG_OUT_OF_MEMORY(error);
    return draw_and_free(job, status, columns, 2, draw, error);
}

static void label(plot_job *job, const char *title, bool with_subject, const char *x,
                  const char *y) {
    chart *const picture = &job->picture;
    snprintf(picture->title, sizeof picture->title, "%s%s%s", title, with_subject ? ": " : "",
             with_subject ? job->subject : "");
    picture->x_label = x;
    picture->y_label = y;
}

static series_style style_for(const ng_list *column) {
    return column->count > 60 ? STYLE_LINE : STYLE_MARKED_LINE;
}

static ng_status draw_density(plot_job *job, const ng_list *columns, ng_error *error) {
    (void)error;
    if (job->is_heap_game)
        label(job, "The density of cold heaps", true, "N", "Share of the heaps that are cold");
    else
        label(job, "Factor Subtractor: the density of winners", false, "N",
              "Share of the numbers that win");
    job->picture.log_x = true;
    struct series *const all = chart_add(&job->picture, style_for(columns), "From 1 to N");
    struct series *const recent =
        chart_add(&job->picture, style_for(columns), "Since the point before");
    const uint64_t *const n = columns[0].items;
    const uint64_t *const count = columns[1].items;
    for (size_t i = n[0] <= 10 && columns[0].count > 3; i < columns[0].count; i++) {
        chart_point(all, (double)n[i], (double)count[i] / (double)n[i]);
        if (i)
            chart_point(recent, (double)n[i],
                        ((double)count[i] - (double)count[i - 1]) / (double)(n[i] - n[i - 1]));
    }
    return NG_OK;
}

/* Two commands print `n` and `count`, and each has a column that the other lacks. */
static ng_status refuse_if_it_has(const plot_job *job, const char *column, const char *source,
                                  ng_error *error) {
    if (!has_column(job, column)) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "%s is from %s, which this kind of plot does not draw",
                   job->table.file.name, source);
}

static ng_status refuse_other_games(const plot_job *job, ng_error *error) {
    return job->is_heap_game
               ? refuse_if_it_has(job, "interval_density", "fs density", error)
               : refuse_if_it_has(job, "exponent", "sub density or heap density", error);
}

ng_status plot_density(plot_job *job, ng_error *error) {
    NG_TRY(refuse_other_games(job, error));
    return with_columns(job, (const char *[]){"n", "count"}, 2, draw_density, error);
}

static ng_status draw_residues(plot_job *job, const ng_list *columns, ng_error *error) {
    uint64_t modulus = 0;
    while (modulus <= MOST_SERIES && columns[1 + modulus].count) modulus++;
    if (modulus > MOST_SERIES)
        return NG_FAIL(error, NG_BAD_INPUT, "a plot has room for a modulus up to %d", MOST_SERIES);
    uint64_t wanted = modulus;
    NG_TRY(option_number(job->asked, OPTION_MODULUS, 1, MOST_SERIES, &wanted, error));
    if (wanted != modulus)
        return NG_FAIL(error, NG_BAD_INPUT, "%s has residues modulo %" PRIu64 ", not %" PRIu64,
                       job->table.file.name, modulus, wanted);
    if (job->is_heap_game)
        label(job, "Cold heaps by residue", true, "N", "Share of the class, up to N, that is cold");
    else
        label(job, "Factor Subtractor: winners by residue", false, "N",
              "Share of the class, up to N, that wins");
    job->main_series = modulus;
    job->picture.log_x = true;
    for (uint64_t residue = 0; residue < modulus; residue++) {
        struct series *const class = chart_add(&job->picture, style_for(columns),
                                               "%" PRIu64 " mod %" PRIu64, residue, modulus);
        for (size_t i = 0; i < columns[0].count; i++) {
            const uint64_t n = columns[0].items[i];
            const uint64_t members = n / modulus + (residue && residue <= n % modulus);
            if (members)
                chart_point(class, (double)n,
                            (double)columns[1 + residue].items[i] / (double)members);
        }
    }
    return NG_OK;
}

ng_status plot_residues(plot_job *job, ng_error *error) {
    NG_TRY(refuse_other_games(job, error));
    if (!has_column(job, "count_0"))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "%s has no column 'count_0'; make it with density --modulus 6 --format csv",
                       job->table.file.name);
    char counts[MOST_SERIES + 1][16];
    const char *names[MOST_SERIES + 2] = {"n"};
    for (size_t i = 0; i <= MOST_SERIES; i++) {
        snprintf(counts[i], sizeof *counts, "count_%zu", i);
        names[i + 1] = counts[i];
    }
    return with_columns(job, names, NG_LENGTH(names), draw_residues, error);
}

static ng_status draw_cold(plot_job *job, const ng_list *columns, ng_error *error) {
    (void)error;
    label(job, "Cold positions", true, "N", "Cold positions up to N");
    job->picture.log_x = job->picture.log_y = job->wants_fit = true;
    struct series *const counts = chart_add(&job->picture, style_for(columns), "Counted");
    for (size_t i = 0; i < columns[0].count; i++)
        if (columns[0].items[i] && columns[1].items[i])
            chart_point(counts, (double)columns[0].items[i], (double)columns[1].items[i]);
    return NG_OK;
}

ng_status plot_cold(plot_job *job, ng_error *error) {
    NG_TRY(refuse_if_it_has(job, "interval_density", "fs density", error));
    return with_columns(job, (const char *[]){"n", "count"}, 2, draw_cold, error);
}

/* A sample is of the rows that --xrange shows. There is at least one. */
static range rows_in_view(const plot_job *job, const ng_list *x) {
    range rows = {0, x->count - 1};
    while (rows.last && (double)x->items[rows.last] > job->x_range.to) rows.last--;
    while (rows.first < rows.last && (double)x->items[rows.first] < job->x_range.from) rows.first++;
    return rows;
}

/* An even stride could fall in step with a pattern in the values, so the sample is scrambled. */
static ng_status draw_nim(plot_job *job, const ng_list *columns, ng_error *error) {
    (void)error;
    label(job, "Nim-values", true, "Heap", "Nim-value");
    const range shown = rows_in_view(job, &columns[0]);
    const size_t rows = shown.last + 1 - shown.first;
    struct series *const dots =
        chart_add(&job->picture, STYLE_DOTS, rows > MOST_DOTS ? "A sample of heaps" : "Each heap");
    struct series *const top = chart_add(&job->picture, STYLE_LINE, "Largest so far");
    job->first_main = 1;
    for (uint64_t i = 0, largest = 0; i <= shown.last; i++) {
        const double heap = (double)columns[0].items[i];
        const uint64_t value = columns[1].items[i];
        if (i >= shown.first && (i * 0x9e3779b97f4a7c15 >> 32) * rows >> 32 < MOST_DOTS)
            chart_point(dots, heap, (double)value);
        if (value > largest || !i || i == shown.last) chart_point(top, heap, (double)largest);
        if (value > largest) chart_point(top, heap, (double)(largest = value));
    }
    return NG_OK;
}

ng_status plot_nim(plot_job *job, ng_error *error) {
    return with_sequence(job, 0, draw_nim, error);
}

static void add_share(struct series *series, uint64_t n, uint64_t score) {
    chart_point(series, (double)n, 2 * (double)score / ((double)n * (double)(n + 1)));
}

/* The bounds and the strategies take milliseconds, so they are computed here. */
static ng_status add_comparisons(plot_job *job, uint32_t n, uint64_t best, ng_error *error) {
    static const ng_taxman_strategy shown[] = {NG_TAXMAN_GREEDY, NG_TAXMAN_ONE_TAX,
                                               NG_TAXMAN_MAX_TURN_PLUS, NG_TAXMAN_MAX_TURN,
                                               NG_TAXMAN_BORN_FREE};
    enum { FIRST_BOUND = 1, FIRST_STRATEGY = 3 }; /* places among the series */
    chart *const picture = &job->picture;
    if (picture->count == FIRST_BOUND) {
        chart_add(picture, STYLE_DASHES, "Parity bound");
        chart_add(picture, STYLE_DASHES, "Matching bound");
        for (size_t i = 0; i < NG_LENGTH(shown); i++)
            chart_add(picture, STYLE_MARKED_LINE, "%s", ng_taxman_strategy_name(shown[i]));
    }
    const ng_taxman_setup board = {.n = n};
    uint64_t score = 0;
    bool plausible = true;
    for (ng_taxman_method method = NG_TAXMAN_PARITY; method <= NG_TAXMAN_MATCHING; method++) {
        NG_TRY(ng_taxman_bound(board, method, &job->asked->run, &score, error));
        add_share(&picture->series[FIRST_BOUND + method], n, score);
        plausible &= best <= score;
    }
    for (uint32_t i = 0, picks[NG_TAXMAN_SOLVE_LIMIT], count = 0; i < NG_LENGTH(shown); i++) {
        NG_TRY(ng_taxman_play(shown[i], board, 0, &job->asked->run, picks, &count, error));
        NG_TRY(ng_taxman_replay(board, (ng_taxman_moves){picks, count}, NULL, &score, error));
        add_share(&picture->series[FIRST_STRATEGY + i], n, score);
        plausible &= best >= score;
    }
    if (plausible) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT,
                   "%s has %" PRIu64 " for board %" PRIu32 ", which cannot be its best score",
                   job->table.file.name, best, n);
}

/* The smallest boards swing too widely to share an axis with large ones. All series sample the same
 * boards, or scores would seem to cross their bounds. */
static ng_status draw_taxman(plot_job *job, const ng_list *columns, ng_error *error) {
    label(job, "Taxman: the player's share of the board", false, "Board N",
          "Score as a share of 1 + 2 + ... + N");
    struct series *const best = chart_add(&job->picture, STYLE_LINE, "Best score");
    const range shown = rows_in_view(job, &columns[0]);
    const size_t rows = shown.last + 1 - shown.first;
    const uint64_t last = columns[0].items[shown.last];
    const uint64_t stride = rows / SAMPLED_BOARDS + 1;
    if (last > NG_TAXMAN_SOLVE_LIMIT)
        return NG_FAIL(error, NG_TOO_LARGE, "plot taxman takes boards up to %d",
                       NG_TAXMAN_SOLVE_LIMIT);
    for (size_t i = shown.first; i <= shown.last; i++) {
        const uint64_t n = columns[0].items[i];
        if ((n <= last / 40 && rows > SAMPLED_BOARDS && isnan(job->x_range.from)) ||
            (shown.last - i) % stride)
            continue;
        if (columns[2].count && !columns[2].items[i]) continue;
        add_share(best, n, columns[1].items[i]);
        NG_TRY(add_comparisons(job, (uint32_t)n, columns[1].items[i], error));
    }
    return NG_OK;
}

ng_status plot_taxman(plot_job *job, ng_error *error) {
    NG_TRY(refuse_if_it_has(job, "share_of_board", "taxman strategy", error));
    if (job->column || !has_column(job, "score")) return with_sequence(job, 1, draw_taxman, error);
    return with_columns(job, (const char *[]){"n", "score", "proven"}, 3, draw_taxman, error);
}
