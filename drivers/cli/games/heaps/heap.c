/* heap cold, count, density, nim and moves. */
#include "base/compiler.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/heaps/counts.h"
#include "drivers/cli/games/heaps/listing.h"
#include "drivers/cli/games/heaps/positions.h"
#include "drivers/cli/games/heaps/rule.h"
#include "drivers/cli/games/row_limits.h"
#include "drivers/cli/plan/dry_run.h"

typedef ng_status table_question(request *asked, ng_heap_table *table, void *details,
                                 ng_error *error);

static ng_status estimate(request *asked, const ng_heap_game *game, uint64_t limit,
                          ng_error *error) {
    NG_TRY(require_limit(limit, error));
    return print_estimate(
        asked, ng_heap_estimate(game, limit, &asked->run, &asked->estimate, error), error);
}

static ng_status with_table(request *asked, const ng_heap_game *game, uint64_t limit,
                            table_question *question, void *details, ng_error *error) {
    if (is_dry_run(asked)) return estimate(asked, game, limit, error);
    ng_heap_table *table = NULL;
    NG_TRY(ng_heap_open(&table, game, limit, &asked->run, error));
    const ng_status status = question(asked, table, details, error);
    const ng_status closed = ng_heap_close(table, status == NG_OK ? error : NULL);
    return status == NG_OK ? closed : status;
}

static bool is_range_from_0(const request *asked, range heaps) {
    return !heaps.first && asked->argument_count > 1 && strstr(asked->arguments[1], "..");
}

/* The cold heaps of proper-divisors are A005408, which starts at index 0. */
static int64_t first_index(const ng_heap_game *game, bool records) {
    const bool is_a005408 = !strcmp(game->rule->name, "proper-divisors") && !game->nim_values &&
                            !game->misere && !game->start_count;
    return records || is_a005408 ? 0 : 1;
}

static ng_status list_heaps(request *asked, ng_heap_game game, ng_error *error) {
    const bool records = asked->values[OPTION_RECORDS];
    listing list;
    NG_TRY(read_listing(&list, asked, first_index(&game, records), error));
    if (is_dry_run(asked)) return estimate(asked, &game, list.heaps.last, error);
    const ng_heap_listing wanted = {.size = sizeof wanted,
                                    .game = &game,
                                    .records = records,
                                    .first = list.heaps.first,
                                    .last = list.heaps.last,
                                    .terms = list.terms,
                                    .counts_heap_0 = is_range_from_0(asked, list.heaps)};
    /* Heap 0 comes before the first index, so that the other terms keep theirs. */
    if (wanted.counts_heap_0 && !game.misere && !records && !asked->values[OPTION_OFFSET])
        list.writer.offset--;
    return ng_heap_list(&wanted, &asked->run, write_terms, &list.writer, error);
}

static ng_status list_nim_values(request *asked, ng_heap_game game, ng_error *error) {
    game.nim_values = true;
    return list_heaps(asked, game, error);
}

static ng_status print_count(request *asked, ng_heap_table *table, void *details, ng_error *error) {
    const range *const heaps = details;
    uint64_t count = 0;
    uint64_t digest = 0;
    const uint64_t first = is_range_from_0(asked, *heaps) ? 0 : ng_max(heaps->first, 1);
    NG_TRY(ng_heap_count(table, first, heaps->last, 1, &count, error));
    NG_TRY(ng_heap_digest(table, heaps->last, &digest, error));
    print_cold_count(asked, *heaps, count, &digest);
    return NG_OK;
}

static ng_status count(request *asked, ng_heap_game game, ng_error *error) {
    range heaps;
    NG_TRY(parse_limit_or_range(asked->arguments[1], &heaps, error));
    return with_table(asked, &game, heaps.last, print_count, &heaps, error);
}

typedef struct {
    row_limits rows;
    density_printer printer;
    uint64_t counts[LARGEST_MODULUS];
} density_table;

static ng_status print_density(request *asked, ng_heap_table *table, void *details,
                               ng_error *error) {
    density_table *const so_far = details;
    density_printer *const printer = &so_far->printer;
    while (printer->n < so_far->rows.last && output_ok(&asked->rows.out)) {
        const uint64_t n = row_after(&so_far->rows, printer->n);
        const bool is_last = n == so_far->rows.last;
        uint64_t digest = 0;
        NG_TRY(ng_heap_count(table, printer->n + 1, n, (uint32_t)printer->modulus, so_far->counts,
                             error));
        if (is_last) NG_TRY(ng_heap_digest(table, n, &digest, error));
        print_cold_density(printer, n, so_far->counts, is_last ? &digest : NULL);
    }
    return NG_OK;
}

static ng_status density(request *asked, ng_heap_game game, ng_error *error) {
    density_table so_far = {0};
    uint64_t last = 0;
    NG_TRY(parse_number(asked->arguments[1], &last, error));
    if (!last) return NG_FAIL(error, NG_BAD_INPUT, "a density needs a limit of at least 1");
    NG_TRY(read_row_limits(asked, last, &so_far.rows, error));
    NG_TRY(begin_density(&so_far.printer, asked, 1, last, error));
    return with_table(asked, &game, last, print_density, &so_far, error);
}

static ng_status visit_moves(void *table, const uint64_t *heaps, size_t count,
                             ng_heap_move_visitor *visit, void *context, bool *wins,
                             ng_error *error) {
    return ng_heap_visit_moves(table, heaps, count, visit, context, wins, error);
}

static ng_status value_of(void *table, uint64_t heap, uint16_t *value, ng_error *error) {
    return ng_heap_values(table, heap, 1, value, error);
}

static ng_status print_moves(request *asked, ng_heap_table *table, void *wanted, ng_error *error) {
    return print_positions(asked, &(game_table){table, visit_moves, value_of}, wanted, error);
}

static ng_status moves(request *asked, ng_heap_game game, ng_error *error) {
    positions wanted;
    ng_status status = read_positions(asked, &wanted, error);
    game.nim_values = wanted.heaps.count > 1;
    if (status == NG_OK)
        status = with_table(asked, &game, wanted.largest, print_moves, &wanted, error);
    ng_list_free(&wanted.heaps);
    return status;
}

ng_status run_heap_cold(request *asked, ng_error *error) {
    return with_heap_game(asked, list_heaps, error);
}
ng_status run_heap_nim(request *asked, ng_error *error) {
    return with_heap_game(asked, list_nim_values, error);
}
ng_status run_heap_count(request *asked, ng_error *error) {
    return with_heap_game(asked, count, error);
}
ng_status run_heap_density(request *asked, ng_error *error) {
    return with_heap_game(asked, density, error);
}
ng_status run_heap_moves(request *asked, ng_error *error) {
    return with_heap_game(asked, moves, error);
}
