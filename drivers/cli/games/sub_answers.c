/* sub count, density, moves and pairing. */
#include "base/compiler.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/heaps/counts.h"
#include "drivers/cli/games/heaps/positions.h"
#include "drivers/cli/games/row_limits.h"
#include "drivers/cli/games/sub_set.h"
#include "drivers/cli/plan/dry_run.h"

enum { MOST_COUNTS = 10000000 /* in a table of densities: its rows times its modulus */ };

static ng_status print_count(request *asked, const named_game *named, ng_error *error) {
    range heaps;
    NG_TRY(parse_limit_or_range(asked->arguments[1], &heaps, error));
    NG_TRY(require_members_to(asked, named, heaps.last, error));
    if (is_dry_run(asked)) return estimate_sub(asked, named, NG_SUB_LIST_COLD, heaps.last, error);
    const uint64_t limits[2] = {heaps.first - 1, heaps.last};
    uint64_t counts[2] = {0};
    const size_t unused = !heaps.first;
    ng_sub_census census = {.limits = limits + unused,
                            .limit_count = 2 - unused,
                            .modulus = 1,
                            .counts = counts + unused};
    NG_TRY(ng_sub_count(named->game, &census, &asked->run, error));
    print_cold_count(asked, heaps, counts[1] - counts[0],
                     census.has_digest ? &census.digest : NULL);
    return NG_OK;
}

typedef struct {
    density_printer printer;
    ng_sub_census census;
    size_t printed;
} density_table;

static void print_new_rows(void *context) {
    density_table *const table = context;
    const ng_sub_census *const census = &table->census;
    for (; table->printed < census->reached; table->printed++) {
        const bool has_digest = census->has_digest && table->printed + 1 == census->limit_count;
        print_cold_density(&table->printer, census->limits[table->printed],
                           census->counts + table->printed * census->modulus,
                           has_digest ? &census->digest : NULL);
    }
}

static ng_status list_rows(const row_limits *rows, uint64_t modulus, ng_list *limits,
                           ng_error *error) {
    uint64_t n = 0;
    do {
        n = row_after(rows, n);
        ng_list_add(limits, n);
        if (limits->out_of_memory) return NG_OUT_OF_MEMORY(error);
        if (limits->count * modulus > MOST_COUNTS)
            return NG_FAIL(error, NG_TOO_LARGE,
                           "the rows times the modulus may be up to 10^7; ask for fewer rows");
    } while (n < rows->last);
    return NG_OK;
}

static ng_status count_rows(const named_game *named, density_table *table, const ng_list *limits,
                            ng_error *error) {
    request *const asked = table->printer.asked;
    const uint32_t modulus = (uint32_t)table->printer.modulus;
    table->census = (ng_sub_census){.limits = limits->items,
                                    .limit_count = limits->count,
                                    .modulus = modulus,
                                    .counts = calloc(limits->count * modulus, sizeof(uint64_t))};
    if (!table->census.counts) return NG_OUT_OF_MEMORY(error);
    asked->print_new_rows = print_new_rows;
    asked->new_rows = table;
    const ng_status status = ng_sub_count(named->game, &table->census, &asked->run, error);
    asked->print_new_rows = NULL;
    print_new_rows(table);
    free(table->census.counts);
    return status;
}

static ng_status print_density(request *asked, const named_game *named, ng_error *error) {
    uint64_t last = 0;
    row_limits rows;
    density_table table = {0};
    NG_TRY(read_sub_limit(asked, named, &last, error));
    NG_TRY(read_row_limits(asked, last, &rows, error));
    NG_TRY(begin_density(&table.printer, asked, 0, last, error));
    if (is_dry_run(asked)) return estimate_sub(asked, named, NG_SUB_LIST_COLD, last, error);
    ng_list limits = {0};
    ng_status status = list_rows(&rows, table.printer.modulus, &limits, error);
    if (status == NG_OK) status = count_rows(named, &table, &limits, error);
    ng_list_free(&limits);
    return status;
}

/* With no table, it finds only the winning moves, which it can do for far larger heaps. */
typedef struct {
    const ng_sub_set *set;
    const ng_run *run;
    ng_sub_table *table;
} move_source;

typedef struct {
    const uint64_t *heaps;
    ng_heap_move_visitor *visit;
    void *context;
    bool *wins;
} move_relay;

static bool pass_on_move(void *context, size_t heap, uint64_t left, bool wins) {
    const move_relay *const relay = context;
    *relay->wins |= wins;
    return relay->visit(relay->context, heap, &left, 1, wins);
}

static bool pass_on_winning_move(void *context, size_t heap, uint64_t amount) {
    return pass_on_move(context, heap, ((const move_relay *)context)->heaps[heap] - amount, true);
}

static ng_status visit_moves(void *table, const uint64_t *heaps, size_t count,
                             ng_heap_move_visitor *visit, void *context, bool *wins,
                             ng_error *error) {
    const move_source *const source = table;
    move_relay relay = {heaps, visit, context, wins};
    *wins = false;
    if (source->table)
        return ng_sub_visit_moves(source->table, heaps, count, pass_on_move, &relay, error);
    return ng_sub_moves(source->set, heaps, count, source->run, pass_on_winning_move, &relay,
                        error);
}

static ng_status value_of(void *source, uint64_t heap, uint16_t *value, ng_error *error) {
    return ng_sub_value(((const move_source *)source)->table, heap, value, error);
}

static ng_status print_moves(request *asked, const named_game *named, ng_error *error) {
    positions wanted;
    move_source source = {named->game.set, &asked->run, NULL};
    ng_status status = read_positions(asked, &wanted, error);
    if (status == NG_OK) status = require_members_to(asked, named, wanted.largest, error);
    if (status == NG_OK && (wanted.is_range || asked->values[OPTION_WHY]))
        status = ng_sub_open(&source.table, source.set, wanted.largest, &asked->run, error);
    if (status == NG_OK)
        status =
            print_positions(asked, &(game_table){&source, visit_moves, value_of}, &wanted, error);
    ng_sub_close(source.table);
    ng_list_free(&wanted.heaps);
    return status;
}

static ng_status print_pairing(request *asked, const named_game *named, ng_error *error) {
    uint64_t limit = 0;
    NG_TRY(read_sub_limit(asked, named, &limit, error));
    bool paired = false;
    uint64_t n = 0;
    NG_TRY(ng_sub_pairing(named->game.set, limit, &asked->run, &paired, &n, error));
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

ng_status run_sub_count(request *asked, ng_error *error) {
    return with_sub_game(asked, print_count, error);
}
ng_status run_sub_density(request *asked, ng_error *error) {
    return with_sub_game(asked, print_density, error);
}
ng_status run_sub_moves(request *asked, ng_error *error) {
    return with_sub_game(asked, print_moves, error);
}
ng_status run_sub_pairing(request *asked, ng_error *error) {
    return with_sub_game(asked, print_pairing, error);
}
