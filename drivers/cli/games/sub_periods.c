/* The patterns in a set's outcomes: sub period, sweep, longest and pairing. */
#include "base/compiler.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/sub_set.h"
#include "drivers/cli/input/sets.h"
#include "drivers/cli/plan/dry_run.h"

enum { DEFAULT_LIMIT = 10000000 };

static json_t *if_found(ng_sub_period found, uint64_t value) {
    return found.period ? json_count(value) : json_null();
}

static json_t *add_periods(json_t *row, ng_sub_period outcomes, ng_sub_period nim) {
    json_object_set_new(row, "outcome_preperiod", if_found(outcomes, outcomes.preperiod));
    json_object_set_new(row, "outcome_period", if_found(outcomes, outcomes.period));
    json_object_set_new(row, "nim_preperiod", if_found(nim, nim.preperiod));
    json_object_set_new(row, "nim_period", if_found(nim, nim.period));
    return row;
}

static ng_status print_period(request *asked, const named_set *named, ng_error *error) {
    uint64_t limit = DEFAULT_LIMIT;
    NG_TRY(option_number(asked, OPTION_LIMIT, 1, NG_SUB_PERIOD_LIMIT, &limit, error));
    NG_TRY(require_members_to(asked, named, UINT64_MAX, error));
    ng_sub_period outcomes;
    ng_sub_period nim;
    NG_TRY(ng_sub_periods(named->set, limit, &asked->run, &outcomes, &nim, error));
    write_facts(&asked->rows, add_periods(json_object(), outcomes, nim));
    if (!nim.period && asked->rows.format == FORMAT_TEXT)
        output_print(&asked->rows.out,
                     "No period of %s was found up to %" PRIu64 "; --limit sets how far to look.\n",
                     outcomes.period ? "nim-values" : "either", limit);
    return NG_OK;
}

ng_status run_sub_period(request *asked, ng_error *error) {
    return with_set(asked, print_period, error);
}

/* As it would be typed, so that it stays one column. */
static json_t *set_as_text(const uint64_t *members, size_t count) {
    ng_bytes text = {0};
    for (size_t i = 0; i < count; i++) {
        char member[24];
        const int length = snprintf(member, sizeof member, "%s%" PRIu64, i ? "," : "", members[i]);
        ng_bytes_add(&text, member, (size_t)length);
    }
    json_t *const string = text.out_of_memory ? NULL
                           : count            ? json_stringn((const char *)text.data, text.size)
                                              : json_string("0");
    ng_bytes_free(&text);
    return string;
}

static json_t *set_cell(const row_writer *rows, const uint64_t *members, size_t count) {
    return rows->format == FORMAT_TEXT ? set_as_text(members, count) : json_counts(members, count);
}

static bool print_sweep_row(void *context, const uint64_t *members, size_t count,
                            ng_sub_period outcomes, ng_sub_period nim) {
    row_writer *const rows = context;
    json_t *const set = set_cell(rows, members, count);
    write_row(rows, add_periods(json_pack("{so}", "set", set), outcomes, nim));
    return output_ok(&rows->out);
}

static ng_status sweep(request *asked, const ng_sub_sweep_task *task, uint64_t moves,
                       uint64_t largest, ng_error *error) {
    enum { WIDEST = 24 };
    const uint64_t digits = (uint64_t)snprintf(NULL, 0, "%" PRIu64, largest);
    asked->rows.text_width = (int)ng_min(moves * (digits + 1) - 1, WIDEST);
    return ng_sub_sweep(task, &asked->run, print_sweep_row, &asked->rows, error);
}

static ng_status sweep_file(request *asked, ng_sub_sweep_task task, ng_error *error) {
    sheet file;
    set_list sets = {0};
    ng_status status = sheet_read(&file, asked->arguments[0], &asked->run, error);
    if (status == NG_OK)
        status = sets_from_sheet(&sets, &file, asked->values[OPTION_COLUMN], error);
    sheet_free(&file);
    task.members = sets.members.items;
    task.member_counts = sets.counts.items;
    task.set_count = sets.counts.count;
    if (status == NG_OK) status = sweep(asked, &task, sets.most_members, sets.largest, error);
    sets_free(&sets);
    return status;
}

ng_status run_sub_sweep(request *asked, ng_error *error) {
    ng_sub_sweep_task task = {.limit = DEFAULT_LIMIT, .records = asked->values[OPTION_RECORDS]};
    NG_TRY(option_number(asked, OPTION_LIMIT, 1, NG_SUB_PERIOD_LIMIT, &task.limit, error));
    NG_TRY(option_number(asked, OPTION_SIZE, 1, NG_SUB_SWEEP_MOVES, &task.moves, error));
    NG_TRY(option_number(asked, OPTION_MAX, 1, NG_SUB_PERIOD_LIMIT, &task.largest, error));
    if (asked->argument_count ? task.moves || task.largest : !task.moves || !task.largest)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "sub sweep needs either a FILE of sets, or both --size K and --max M");
    if (asked->values[OPTION_COLUMN] && !asked->argument_count)
        return NG_FAIL(error, NG_BAD_INPUT, "--column is for a FILE of sets");
    return asked->argument_count ? sweep_file(asked, task, error)
                                 : sweep(asked, &task, task.moves, task.largest, error);
}

typedef struct {
    row_writer *rows;
    int64_t offset; /* the index of the first term */
    uint64_t least; /* its largest move */
} longest_layout;

static bool print_longest(void *context, const uint64_t *members, size_t count, uint64_t period) {
    const longest_layout *const how = context;
    row_writer *const rows = how->rows;
    const uint64_t largest = members[count - 1];
    if (rows->format == FORMAT_BFILE)
        write_term(rows, how->offset + (int64_t)(largest - how->least), period);
    else
        write_row(rows, json_pack("{sososo}", "n", json_count(largest), "period",
                                  json_count(period), "set", set_cell(rows, members, count)));
    return output_ok(&rows->out);
}

static ng_status read_largest_moves(const request *asked, const longest_layout *how, range *moves,
                                    ng_error *error) {
    const bool has_size = asked->values[OPTION_SIZE];
    const uint64_t most = has_size ? NG_SUB_LONGEST_MOVE : NG_SUB_LONGEST_OF_ALL;
    uint64_t terms = 0;
    NG_TRY(option_number(asked, OPTION_TERMS, 1, NG_SUB_ENGINE_LIMIT, &terms, error));
    if (asked->argument_count) {
        NG_TRY(parse_limit_or_range(asked->arguments[0], moves, error));
        moves->first = ng_max(moves->first, how->least);
        if (terms) moves->last = ng_min(moves->last, moves->first + terms - 1);
        return NG_OK;
    }
    /* Only sets of one size go far enough to fill an OEIS data line. */
    const bool has_terms = terms && (has_size || !asked->implies_terms);
    if (!has_terms && !asked->compared.count)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "sub longest needs a largest move M, a range A..B, or --terms K");
    const range places = terms ? (range){1, terms} : compared_places(asked, how->offset);
    *moves = (range){how->least + places.first - 1, how->least + places.last - 1};
    if (!terms) moves->last = ng_max(ng_min(moves->last, most), moves->first);
    return NG_OK;
}

ng_status run_sub_longest(request *asked, ng_error *error) {
    enum { PERIOD_DIGITS = 6 };
    ng_sub_longest_task task = {.nim_values = asked->values[OPTION_NIM]};
    NG_TRY(option_number(asked, OPTION_SIZE, 1, NG_SUB_LONGEST_MOVE, &task.size, error));
    longest_layout how = {.rows = &asked->rows, .least = ng_max(task.size, 1)};
    how.offset = (int64_t)how.least;
    NG_TRY(option_offset(asked, &how.offset, error));
    range moves;
    NG_TRY(read_largest_moves(asked, &how, &moves, error));
    task.first = moves.first;
    task.last = moves.last;
    if (is_dry_run(asked))
        return print_estimate(
            asked, ng_sub_longest_estimate(&task, &asked->run, &asked->estimate, error), error);
    asked->rows.text_width = PERIOD_DIGITS;
    return ng_sub_longest(&task, &asked->run, print_longest, &how, error);
}

static ng_status print_pairing(request *asked, const named_set *named, ng_error *error) {
    uint64_t limit = 0;
    NG_TRY(ng_parse_number(asked->arguments[1], &limit, error));
    NG_TRY(require_members_to(asked, named, limit, error));
    bool paired = false;
    uint64_t n = 0;
    NG_TRY(ng_sub_pairing(named->set, limit, &asked->run, &paired, &n, error));
    if (asked->rows.format != FORMAT_TEXT)
        write_row(&asked->rows, json_pack("{sosbso}", "n", json_count(limit), "paired", paired,
                                          "first_unpaired", paired ? json_null() : json_count(n)));
    else if (!paired)
        output_print(&asked->rows.out, "%" PRIu64 " is cold, but %" PRId64 " is not.\n", n,
                     (int64_t)n + (n % 2 ? -3 : 3));
    else
        output_print(&asked->rows.out, "Up to %" PRIu64 ", 2x is cold exactly when 2x + 3 is.\n",
                     limit);
    return NG_OK;
}

ng_status run_sub_pairing(request *asked, ng_error *error) {
    return with_set(asked, print_pairing, error);
}
