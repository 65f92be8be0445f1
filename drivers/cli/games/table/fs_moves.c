/* fs moves. The table answers in rising order, so numbers given in any other are sorted, answered,
 * and put back. */
#include "base/bytes.h"
#include "base/compiler.h"
#include "base/list.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/table/reasons.h"
#include "drivers/cli/games/table/table.h"
#include "numgames/factor_subtractor.h"

enum { MOST_UNSORTED = 1000000 };

typedef struct {
    request *asked;
    ng_bytes storage;
    range *ranges; /* in that storage */
    size_t count;
    uint64_t limit;
    bool rising;
    /* If they do not rise: the numbers in order, and where each one's factors end. */
    ng_list sorted, ends;
    ng_bytes factors;
    ng_list least_factors, move_counts; /* histograms, for --summary */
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
        if (!is_range(cell_text(in, i))) status = cell_natural(in, i, &(uint64_t){0}, error);
        if (status == NG_OK)
            status =
                name_line(in, cells_of(in)[i].line, add_range(all, cell_text(in, i), error), error);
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

static void add_to_histogram(ng_list *counts, uint64_t value) {
    while (counts->count <= value && !counts->out_of_memory) ng_list_add(counts, 0);
    if (!counts->out_of_memory) counts->items[value]++;
}

static bool report(void *context, uint64_t n, const uint32_t *factors, uint32_t count) {
    questions *const all = context;
    if (!all->asked->values[OPTION_SUMMARY]) return print_moves(all, n, factors, count);
    add_to_histogram(&all->move_counts, count);
    if (count) add_to_histogram(&all->least_factors, factors[0]);
    return true;
}

static ng_status print_explained(row_writer *rows, ng_table *table, uint64_t n, ng_error *error) {
    ng_position position;
    NG_TRY(ng_table_reasons(table, &n, 1, &position, error));
    if (rows->format == FORMAT_TEXT)
        output_print(&rows->out, "%" PRIu64 " %s\n", n, position.wins ? "wins" : "loses");
    if (rows->format != FORMAT_JSON) {
        print_reasons(rows, &position, &n);
        return NG_OK;
    }
    json_t *const pairs = json_array();
    for (size_t i = 0; position.wins && i < position.move_count; i++)
        json_array_append_new(pairs, amounts_of(&position.moves[i], &n));
    write_row(rows, json_pack("{sosbsoso}", "n", json_count(n), "winner", position.wins,
                              "factorizations", pairs, "reasons", reasons_of(&position, &n)));
    return NG_OK;
}

static bool remember(void *context, uint64_t n, const uint32_t *factors, uint32_t count) {
    (void)n;
    questions *const all = context;
    ng_bytes_add(&all->factors, factors, count * sizeof *factors);
    ng_list_add(&all->ends, all->factors.size / sizeof *factors);
    return true;
}

static void recall(questions *all, uint64_t n) {
    const size_t place = ng_list_below(&all->sorted, n);
    const uint64_t start = place ? all->ends.items[place - 1] : 0;
    const uint32_t *const factors = (const void *)all->factors.data;
    report(all, n, factors + start, (uint32_t)(all->ends.items[place] - start));
}

static ng_status remember_all(questions *all, ng_table *table, ng_error *error) {
    for (size_t i = 0; i < all->count; i++) {
        if (all->sorted.count + (all->ranges[i].last - all->ranges[i].first) >= MOST_UNSORTED)
            return NG_FAIL(error, NG_TOO_LARGE,
                           "more than a million numbers must be given in rising order");
        for (uint64_t n = all->ranges[i].first; n <= all->ranges[i].last; n++)
            ng_list_add(&all->sorted, n);
    }
    ng_list_sort(&all->sorted);
    for (size_t i = 0; i < all->sorted.count; i++)
        NG_TRY(
            ng_fs_moves(table, all->sorted.items[i], all->sorted.items[i], remember, all, error));
    const bool has_failed =
        all->sorted.out_of_memory || all->ends.out_of_memory || all->factors.out_of_memory;
    return has_failed ? NG_OUT_OF_MEMORY(error) : NG_OK;
}

static ng_status answer_range(questions *all, ng_table *table, range numbers, ng_error *error) {
    row_writer *const rows = &all->asked->rows;
    const bool why = all->asked->values[OPTION_WHY];
    if (all->rising && !why)
        return ng_fs_moves(table, numbers.first, numbers.last, report, all, error);
    for (uint64_t n = numbers.first; n <= numbers.last && output_ok(&rows->out); n++) {
        NG_TRY(ng_run_poll(&all->asked->run, error));
        if (why) NG_TRY(print_explained(rows, table, n, error));
        else recall(all, n);
    }
    return NG_OK;
}

static ng_status print_histogram(row_writer *rows, const char *name, const ng_list *counts,
                                 ng_error *error) {
    if (counts->out_of_memory) return NG_OUT_OF_MEMORY(error);
    rows->text_width = 13;
    for (uint64_t value = 0; value < counts->count; value++)
        if (counts->items[value])
            write_row(rows, json_pack("{sssoso}", "histogram", name, "value", json_count(value),
                                      "count", json_count(counts->items[value])));
    return NG_OK;
}

static ng_status answer(request *asked, const open_game *game, void *details, ng_error *error) {
    questions *const all = details;
    if (!all->rising && !asked->values[OPTION_WHY]) NG_TRY(remember_all(all, game->table, error));
    for (size_t i = 0; i < all->count && output_ok(&asked->rows.out); i++)
        NG_TRY(answer_range(all, game->table, all->ranges[i], error));
    NG_TRY(print_histogram(&asked->rows, "least_factor", &all->least_factors, error));
    return print_histogram(&asked->rows, "winning_moves", &all->move_counts, error);
}

ng_status run_fs_moves(request *asked, ng_error *error) {
    const bool why = asked->values[OPTION_WHY];
    if (why && asked->values[OPTION_SUMMARY])
        return NG_FAIL(error, NG_BAD_INPUT, "give only one of --why and --summary");
    questions all = {.asked = asked, .rising = true};
    ng_status status = NG_OK;
    for (size_t i = 0; status == NG_OK && i < asked->argument_count; i++)
        status = strcmp(asked->arguments[i], "-") ? add_range(&all, asked->arguments[i], error)
                                                  : add_standard_input(&all, error);
    const table_question question = {answer, &all, .limit = ng_min(all.limit, NG_NO_LIMIT - 1),
                                     .any_order = why && !all.rising};
    if (status == NG_OK) status = ask_table(asked, question, error);
    ng_bytes_free(&all.storage);
    ng_bytes_free(&all.factors);
    ng_list_free(&all.sorted);
    ng_list_free(&all.ends);
    ng_list_free(&all.least_factors);
    ng_list_free(&all.move_counts);
    return status;
}
