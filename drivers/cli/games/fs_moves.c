/* fs moves. The table answers in rising order, so numbers given in any other are sorted, answered,
 * and put back. */
#include "base/bytes.h"
#include "base/compiler.h"
#include "base/list.h"
#include "drivers/cli/games/fs_table.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/heaps/reasons.h"
#include "drivers/cli/input/sequence.h"
#include "sieve/factor_table.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_UNSORTED = 1000000 };

typedef struct {
    request *asked;
    ng_bytes storage;
    range *ranges; /* in that storage */
    size_t count;
    uint64_t limit;
    bool rising;
    json_t *answers;                       /* by number, if the ranges are not rising */
    uint64_t *least_factors, *move_counts; /* histograms, for --summary */
} questions;

static ng_status add_range(questions *all, const char *text, ng_error *error) {
    range numbers;
    NG_TRY(parse_range(text, &numbers, error));
    ng_bytes_add(&all->storage, &numbers, sizeof numbers);
    if (all->storage.out_of_memory) return NG_OUT_OF_MEMORY(error);
    all->ranges = (void *)all->storage.data;
    all->rising &= !all->count || numbers.first > all->limit;
    all->limit = ng_max(all->limit, numbers.last);
    all->count++;
    return NG_OK;
}

static void join_thousands(char *word, size_t length) {
    const size_t head = strspn(word, "0123456789");
    size_t end = head;
    while (word[end] == ',' && strspn(word + end + 1, "0123456789") == 3) end += 4;
    if (head > 3 || *word == '0' || end != length) return;
    for (size_t comma = head; comma < end; comma += 4) word[comma] = '_';
}

/* A bare list has numbers as the command line does, so 12,345 is one. It ends at any other word. */
static void tidy_numbers(char *text) {
    static const char spaces[] = " \t\n";
    for (char *at = text; *(at += strspn(at, spaces));) {
        size_t length = strcspn(at, *at == '#' ? "\n" : spaces);
        if (*at != '#' && !starts_like_number(at + (*at == '"'))) return;
        if (at[length - 1] == ',') at[--length] = ' ';
        if (*at == '"' && strchr(at + 1, '"') == at + length - 1) {
            at[length - 1] = ' ';
            *at++ = ' ';
            length -= 2;
        }
        join_thousands(at, length);
        at += length;
    }
}

static ng_status add_standard_input(questions *all, ng_error *error) {
    const sequence_wanted wanted = {
        .column = all->asked->values[OPTION_COLUMN], .usual = {"value", "n"}, .is_any_list = true};
    sequence numbers = {0};
    sheet *const in = &numbers.sheet;
    ng_status status = text_file_open(&in->file, "-", &all->asked->run, error);
    if (status == NG_OK && !wanted.column) tidy_numbers(in->file.text);
    if (status == NG_OK) status = sheet_split(in, error);
    if (status == NG_OK) status = sequence_find_cells(&numbers, &wanted, error);
    if (status == NG_OK) status = text_file_claim(&in->file, cell_count(in) * sizeof(range), error);
    for (size_t i = 0; status == NG_OK && i < cell_count(in); i++) {
        if (!strstr(cell_text(in, i), "..")) status = cell_natural(in, i, &(uint64_t){0}, error);
        if (status == NG_OK)
            status = blame_line(in, cells_of(in)[i].line, add_range(all, cell_text(in, i), error),
                                error);
    }
    sequence_free(&numbers);
    return status;
}

static bool print_moves(questions *all, uint64_t n, const uint32_t *factors, uint32_t count) {
    row_writer *const rows = &all->asked->rows;
    if (rows->format == FORMAT_TEXT) {
        output_print(&rows->out, "%" PRIu64 " %s", n, count ? "wins:" : "loses");
        for (uint32_t i = 0; i < count; i++)
            output_pair(&rows->out, " ", factors[i], "x", n / factors[i], "");
        output_write(&rows->out, "\n", 1);
    } else {
        json_t *const pairs = json_array();
        for (uint32_t i = 0; i < count; i++)
            json_array_append_new(
                pairs, json_pack("[oo]", json_count(factors[i]), json_count(n / factors[i])));
        write_row(rows, json_pack("{sosbso}", "n", json_count(n), "winner", count > 0,
                                  "factorizations", pairs));
    }
    return output_ok(&rows->out);
}

static bool report(void *context, uint64_t n, const uint32_t *factors, uint32_t count) {
    questions *const all = context;
    if (!all->move_counts) return print_moves(all, n, factors, count);
    all->move_counts[count]++;
    if (count) all->least_factors[factors[0]]++;
    return true;
}

static bool remember(void *context, uint64_t n, const uint32_t *factors, uint32_t count) {
    json_t *const packed = json_stringn_nocheck((const char *)factors, count * sizeof *factors);
    return !json_object_setn_new_nocheck(context, (const char *)&n, sizeof n, packed);
}

typedef struct {
    uint64_t n;
    json_t *winning, *losing;
} reason_lists;

static bool note_reason(void *context, uint32_t factor, const bool leaves_winner[2]) {
    const reason_lists *const lists = context;
    const uint64_t n = lists->n;
    const uint64_t left[2] = {n - n / factor, n - factor};
    json_t *const reason = new_reason(0, n, left, 2);
    const bool loses = leaves_winner[0] || leaves_winner[1];
    if (loses) set_reply(reason, 0, n, left[leaves_winner[0]]);
    return !json_array_append_new(loses ? lists->losing : lists->winning, reason);
}

/* Gives the number's row as JSON has it, even if this fails. */
static ng_status explain(ng_fs_table *table, uint64_t n, json_t **row, ng_error *error) {
    reason_lists lists = {n, json_array(), json_array()};
    const ng_status status = ng_fs_visit_moves(table, n, note_reason, &lists, error);
    const size_t count = json_array_size(lists.winning);
    json_t *const pairs = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append(pairs, json_object_get(json_array_get(lists.winning, i), "take"));
    *row = json_pack("{sosbsosO}", "n", json_count(n), "winner", count > 0, "factorizations", pairs,
                     "reasons", count ? lists.winning : lists.losing);
    json_decref(lists.winning);
    json_decref(lists.losing);
    return status == NG_OK && json_lacked_memory() ? NG_OUT_OF_MEMORY(error) : status;
}

static void print_explained(row_writer *rows, json_t *row) {
    const bool wins = json_is_true(json_object_get(row, "winner"));
    if (rows->format == FORMAT_TEXT)
        output_print(&rows->out, "%" PRIu64 " %s\n", field_of(row, "n"), wins ? "wins" : "loses");
    if (rows->format == FORMAT_JSON) write_row(rows, json_incref(row));
    else print_reasons(rows, json_object_get(row, "reasons"), wins);
}

/* Each is printed, or if the ranges do not rise, remembered. */
static ng_status answer_range(questions *all, ng_fs_table *table, range numbers, ng_error *error) {
    row_writer *const rows = &all->asked->rows;
    if (!all->asked->values[OPTION_WHY])
        return ng_fs_moves(table, numbers.first, numbers.last, all->rising ? report : remember,
                           all->rising ? (void *)all : all->answers, error);
    ng_status status = NG_OK;
    for (uint64_t n = numbers.first; status == NG_OK && n <= numbers.last && output_ok(&rows->out);
         n++) {
        json_t *row = NULL;
        status = explain(table, n, &row, error);
        if (status == NG_OK && all->rising) print_explained(rows, row);
        if (!all->rising) json_object_setn_nocheck(all->answers, (const char *)&n, sizeof n, row);
        json_decref(row);
    }
    return status;
}

static ng_status answer_in_order(questions *all, ng_fs_table *table, ng_error *error) {
    ng_list numbers = {0};
    for (size_t i = 0; i < all->count; i++)
        for (uint64_t n = all->ranges[i].first; n <= all->ranges[i].last; n++)
            ng_list_add(&numbers, n);
    ng_list_sort(&numbers);
    ng_status status = numbers.out_of_memory ? NG_OUT_OF_MEMORY(error) : NG_OK;
    for (size_t i = 0; status == NG_OK && i < numbers.count; i++)
        status = answer_range(all, table, (range){numbers.items[i], numbers.items[i]}, error);
    ng_list_free(&numbers);
    return status;
}

static ng_status answer_unsorted(questions *all, ng_fs_table *table, ng_error *error) {
    uint64_t total = 0;
    for (size_t i = 0; i < all->count && total <= MOST_UNSORTED; i++)
        total += all->ranges[i].last - all->ranges[i].first + 1;
    if (total > MOST_UNSORTED)
        return NG_FAIL(error, NG_TOO_LARGE,
                       "more than a million numbers must be given in rising order");
    all->answers = json_object();
    NG_TRY(answer_in_order(all, table, error));
    for (size_t i = 0; i < all->count; i++)
        for (uint64_t n = all->ranges[i].first; n <= all->ranges[i].last; n++) {
            json_t *const packed = json_object_getn(all->answers, (const char *)&n, sizeof n);
            if (!packed) return NG_OUT_OF_MEMORY(error);
            if (all->asked->values[OPTION_WHY]) print_explained(&all->asked->rows, packed);
            else
                report(all, n, (const void *)json_string_value(packed),
                       (uint32_t)(json_string_length(packed) / sizeof(uint32_t)));
        }
    return NG_OK;
}

static void print_histogram(row_writer *rows, const char *name, const uint64_t *counts,
                            uint64_t size) {
    rows->text_width = 13;
    for (uint64_t value = 0; value < size; value++)
        if (counts[value])
            write_row(rows, json_pack("{sssoso}", "histogram", name, "value", json_count(value),
                                      "count", json_count(counts[value])));
}

static ng_status answer(request *asked, ng_fs_table *table, void *details, ng_error *error) {
    questions *const all = details;
    const uint64_t factors = ng_isqrt(all->limit) + 1;
    if (asked->values[OPTION_SUMMARY]) {
        all->least_factors = calloc(factors, sizeof *all->least_factors);
        all->move_counts = calloc(NG_MOST_DIVISORS, sizeof *all->move_counts);
        if (!all->least_factors || !all->move_counts) return NG_OUT_OF_MEMORY(error);
    }
    if (!all->rising) NG_TRY(answer_unsorted(all, table, error));
    for (size_t i = 0; all->rising && i < all->count && output_ok(&asked->rows.out); i++)
        NG_TRY(answer_range(all, table, all->ranges[i], error));
    if (!all->move_counts) return NG_OK;
    print_histogram(&asked->rows, "least_factor", all->least_factors, factors);
    print_histogram(&asked->rows, "winning_moves", all->move_counts, NG_MOST_DIVISORS);
    return NG_OK;
}

ng_status run_fs_moves(request *asked, ng_error *error) {
    if (asked->values[OPTION_WHY] && asked->values[OPTION_SUMMARY])
        return NG_FAIL(error, NG_BAD_INPUT, "give only one of --why and --summary");
    questions all = {.asked = asked, .rising = true};
    ng_status status = NG_OK;
    for (size_t i = 0; status == NG_OK && i < asked->argument_count; i++)
        status = strcmp(asked->arguments[i], "-") ? add_range(&all, asked->arguments[i], error)
                                                  : add_standard_input(&all, error);
    if (status == NG_OK) status = with_fs_table(asked, all.limit, answer, &all, error);
    ng_bytes_free(&all.storage);
    free(all.least_factors);
    free(all.move_counts);
    json_decref(all.answers);
    return status;
}
