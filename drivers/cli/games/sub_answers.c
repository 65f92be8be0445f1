/* sub count, density, moves and pairing. */
#include "base/compiler.h"
#include "base/list.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/sub_set.h"

#include <math.h>

static ng_status print_count(request *asked, const named_game *named, ng_error *error) {
    uint64_t limit = 0;
    uint64_t count = 0;
    NG_TRY(read_sub_limit(asked, named, &limit, error));
    ng_sub_census census = {.limits = &limit, .limit_count = 1, .modulus = 1, .counts = &count};
    NG_TRY(ng_sub_count(named->game, &census, &asked->run, error));
    if (asked->rows.format == FORMAT_TEXT) output_print(&asked->rows.out, "%" PRIu64 "\n", count);
    else
        write_row(&asked->rows,
                  json_pack("{sososo}", "n", json_count(limit), "count", json_count(count),
                            "digest",
                            census.has_digest ? json_digest(census.digest) : json_null()));
    return NG_OK;
}

/* The exponent is the slope of log count against log n since the row before. */
static void print_density_rows(request *asked, const ng_sub_census *census) {
    uint64_t before = 0;
    for (size_t i = 0; i < census->reached; i++) {
        const uint64_t n = census->limits[i];
        const uint64_t *const counts = census->counts + i * census->modulus;
        uint64_t count = 0;
        for (uint32_t residue = 0; residue < census->modulus; residue++) count += counts[residue];
        json_t *const row =
            json_pack("{sososfso}", "n", json_count(n), "count", json_count(count), "density",
                      (double)count / ((double)n + 1), "exponent",
                      before ? json_real(log1p((double)(count - before) / (double)before) /
                                         log1p((double)(n - census->limits[i - 1]) /
                                               (double)census->limits[i - 1]))
                             : json_null());
        for (uint32_t residue = 0; asked->values[OPTION_MODULUS] && residue < census->modulus;
             residue++) {
            char key[32];
            snprintf(key, sizeof key, "count_%" PRIu32, residue);
            json_object_set_new(row, key, json_count(counts[residue]));
        }
        if (asked->rows.format == FORMAT_JSON && census->has_digest && i + 1 == census->limit_count)
            json_object_set_new(row, "digest", json_digest(census->digest));
        write_row(&asked->rows, row);
        before = count;
    }
}

static ng_status print_density(request *asked, const named_game *named, ng_error *error) {
    uint64_t limit = 0;
    uint64_t modulus = 1;
    uint64_t limits[21];
    NG_TRY(read_sub_limit(asked, named, &limit, error));
    NG_TRY(option_number(asked, OPTION_MODULUS, 1, LARGEST_MODULUS, &modulus, error));
    ng_sub_census census = {.limits = limits,
                            .modulus = (uint32_t)modulus,
                            .counts = calloc(NG_LENGTH(limits) * modulus, sizeof *census.counts)};
    if (!census.counts) return NG_OUT_OF_MEMORY(error);
    for (uint64_t power = 10; power < ng_min(limit, NG_SUB_LIMIT); power *= 10)
        limits[census.limit_count++] = power;
    limits[census.limit_count++] = limit;
    const ng_status status = ng_sub_count(named->game, &census, &asked->run, error);
    asked->rows.text_width = (int)ng_max(10, (uint64_t)snprintf(NULL, 0, "%" PRIu64, limit));
    print_density_rows(asked, &census);
    free(census.counts);
    return status;
}

static bool note_move(void *moves, size_t heap, uint64_t amount) {
    return !json_array_append_new(moves,
                                  json_pack("[oo]", json_count(heap + 1), json_count(amount)));
}

static void print_move_list(row_writer *rows, const ng_list *heaps, json_t *moves) {
    const bool wins = json_array_size(moves);
    if (rows->format == FORMAT_JSON) {
        json_t *const sizes = json_array();
        for (size_t i = 0; i < heaps->count; i++)
            json_array_append_new(sizes, json_count(heaps->items[i]));
        write_row(rows, json_pack("{sosbsO}", "heaps", sizes, "wins", wins, "moves", moves));
        return;
    }
    output_print(&rows->out, "%s\n",
                 rows->format == FORMAT_CSV ? "heap,size,take"
                 : wins                     ? "The player to move wins."
                                            : "The player to move loses.");
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *const move = json_array_get(moves, i);
        const uint64_t heap = (uint64_t)json_integer_value(json_array_get(move, 0));
        const uint64_t take = (uint64_t)json_integer_value(json_array_get(move, 1));
        const uint64_t size = heaps->items[heap - 1];
        if (rows->format == FORMAT_CSV)
            output_print(&rows->out, "%" PRIu64 ",%" PRIu64 ",%" PRIu64 "\n", heap, size, take);
        else
            output_print(&rows->out,
                         "Heap %" PRIu64 ": take %" PRIu64 " from %" PRIu64 ", leaving %" PRIu64
                         ".\n",
                         heap, take, size, size - take);
    }
}

static ng_status print_moves(request *asked, const named_game *named, ng_error *error) {
    ng_list heaps = {0};
    ng_status status = NG_OK;
    uint64_t heap = 0;
    uint64_t largest = 0;
    for (size_t i = 1; i < asked->argument_count &&
                       (status = parse_number(asked->arguments[i], &heap, error)) == NG_OK;
         i++) {
        ng_list_add(&heaps, heap);
        largest = ng_max(largest, heap);
    }
    json_t *const moves = json_array();
    if (!heaps.items || heaps.out_of_memory || !moves)
        status = status == NG_OK ? NG_OUT_OF_MEMORY(error) : status;
    if (status == NG_OK) warn_past_last_term(asked, named, largest);
    if (status == NG_OK)
        status = ng_sub_moves(named->game.set, heaps.items, heaps.count, &asked->run, note_move,
                              moves, error);
    if (status == NG_OK) print_move_list(&asked->rows, &heaps, moves);
    json_decref(moves);
    ng_list_free(&heaps);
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
