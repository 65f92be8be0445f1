/* The commands `count` and `density`. */
#include "base/compiler.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/table/table.h"

#include <gmp.h>
#include <math.h>

static ng_status print_count(request *asked, const open_game *game, void *details,
                             ng_error *error) {
    range heaps = *(const range *)details;
    const bool is_text = asked->rows.format == FORMAT_TEXT;
    uint64_t count = 0;
    if (heaps.first <= heaps.last)
        NG_TRY(ng_table_count(game->table, heaps.first, heaps.last, 1, &count, error));
    if (!is_text || asked->values[OPTION_HEADER])
        NG_TRY(ng_table_digest(game->table, heaps.last, &asked->digest, error));
    if (is_text) {
        output_print(&asked->rows.out, "%" PRIu64 "\n", count);
        return NG_OK;
    }
    json_t *const row = json_pack("{sososo}", "n", json_count(heaps.last), "count",
                                  json_count(count), "digest", digest_or_null(asked->digest));
    if (is_range(limit_argument(asked)) &&
        parse_range(limit_argument(asked), &heaps, NULL) == NG_OK)
        json_object_set_new(row, "from", json_count(heaps.first));
    write_row(&asked->rows, row);
    return NG_OK;
}

ng_status run_count(request *asked, ng_error *error) {
    range heaps;
    NG_TRY(read_heaps(asked, &heaps, error));
    return ask_table(asked, (table_question){print_count, &heaps, .limit = heaps.last}, error);
}

typedef struct {
    request *asked;
    ng_rows rows;
    uint64_t limit; /* of the table */
} density_table;

static json_t *real_or_null(double value) { return isnan(value) ? json_null() : json_real(value); }

static json_t *fraction(uint64_t part, uint64_t whole) {
    const mp_limb_t limb = whole;
    const mp_limb_t common = part ? mpn_gcd_1(&limb, 1, part) : whole;
    return json_sprintf("%" PRIu64 "/%" PRIu64, part / common, whole / common);
}

/* Winners keep a share of all numbers, so their density is what is watched. */
static void add_interval(json_t *fields, const ng_row *row, format style) {
    if (style != FORMAT_TEXT)
        json_object_set_new(fields, "interval_count", json_count(row->interval_count));
    json_object_set_new(fields, "interval_density", json_real(row->interval_density));
    if (style != FORMAT_JSON) return;
    json_object_set_new(fields, "fraction", fraction(row->count, row->n));
    json_object_set_new(fields, "interval_fraction", fraction(row->interval_count, row->interval));
}

static void add_residue(json_t *fields, const density_table *table, const ng_row *row,
                        uint32_t residue) {
    const bool is_fs = table->asked->family == FAMILY_FS;
    const double density = row->densities[residue];
    char key[64];
    if (is_fs && table->asked->rows.format == FORMAT_TEXT) {
        snprintf(key, sizeof key, "%" PRIu32 " mod %" PRIu32, residue, table->rows.modulus);
        json_object_set_new(fields, key, json_real(isnan(density) ? 0 : density));
        return;
    }
    snprintf(key, sizeof key, "count_%" PRIu32, residue);
    json_object_set_new(fields, key, json_count(row->counts[residue]));
    snprintf(key, sizeof key, "density_%" PRIu32, residue);
    if (is_fs) json_object_set_new(fields, key, real_or_null(density));
}

static bool print_density_row(void *context, const ng_row *row) {
    const density_table *const table = context;
    request *const asked = table->asked;
    if (row->n == table->limit && row->n < table->rows.last) return false;
    json_t *const fields = json_pack("{sososf}", "n", json_count(row->n), "count",
                                     json_count(row->count), "density", row->density);
    if (asked->family == FAMILY_FS) add_interval(fields, row, asked->rows.format);
    else json_object_set_new(fields, "exponent", real_or_null(row->exponent));
    for (uint32_t residue = 0; residue < table->rows.modulus; residue++)
        add_residue(fields, table, row, residue);
    if (asked->rows.format != FORMAT_TEXT)
        json_object_set_new(fields, "digest", digest_or_null(row->digest));
    if (row->n == table->rows.last) asked->digest = row->digest;
    write_row(&asked->rows, fields);
    return output_ok(&asked->rows.out);
}

static ng_status print_density(request *asked, const open_game *game, void *rows, ng_error *error) {
    enum { LEAST_WIDTH_FOR_HEAPS = 10 };
    density_table table = {asked, *(const ng_rows *)rows, game->limit};
    const int width = snprintf(NULL, 0, "%" PRIu64, table.rows.last);
    const bool is_widened = asked->family != FAMILY_FS && width < LEAST_WIDTH_FOR_HEAPS;
    asked->rows.text_width = is_widened ? LEAST_WIDTH_FOR_HEAPS : width;
    asked->awaits_digest = true;
    ng_rows reachable = table.rows;
    reachable.last = game->limit;
    return ng_table_rows(game->table, &reachable, print_density_row, &table, error);
}

ng_status run_density(request *asked, ng_error *error) {
    ng_rows rows = {0};
    uint64_t modulus = 0;
    uint64_t per_decade = 0;
    NG_TRY(ng_parse_number(limit_argument(asked), &rows.last, error));
    if (asked->values[OPTION_STEP] && asked->values[OPTION_PER_DECADE])
        return NG_FAIL(error, NG_BAD_INPUT, "give only one of --step and --per-decade");
    NG_TRY(option_number(asked, OPTION_MODULUS, 1, LARGEST_MODULUS, &modulus, error));
    NG_TRY(option_number(asked, OPTION_STEP, 1, NG_SUB_LIMIT, &rows.step, error));
    NG_TRY(option_number(asked, OPTION_PER_DECADE, 1, NG_MOST_PER_DECADE, &per_decade, error));
    rows.modulus = (uint32_t)modulus;
    rows.per_decade = (uint32_t)per_decade;
    return ask_table(
        asked, (table_question){print_density, &rows, .limit = rows.last, .has_rows = true}, error);
}
