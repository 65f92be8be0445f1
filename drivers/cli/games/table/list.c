/* The commands that print a sequence: `list` or `cold`, `nim`, and a set's `members`. */
#include "base/compiler.h"
#include "drivers/cli/console.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/table/table.h"

#include <string.h>

typedef struct {
    ng_listing listing;
    term_writer writer;
} sequence_job;

static ng_status read_residue(const char *text, ng_listing *listing, ng_error *error) {
    const size_t length = strcspn(text, "/");
    char before_slash[32] = {0};
    if (!text[length] || length >= sizeof before_slash)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "'%s' is not a residue and a modulus. Write it like 5/6", text);
    memcpy(before_slash, text, length);
    uint64_t residue = 0;
    uint64_t modulus = 0;
    NG_TRY(ng_parse_number(before_slash, &residue, error));
    NG_TRY(ng_parse_number(text + length + 1, &modulus, error));
    if (residue >= modulus || modulus > NG_LARGEST_MODULUS)
        return NG_FAIL(error, NG_BAD_INPUT,
                       "in '%s', the residue must be below the modulus, and that at most 10^6",
                       text);
    listing->residue = (uint32_t)residue;
    listing->modulus = (uint32_t)modulus;
    return NG_OK;
}

/* For a rising sequence, it leaves room to find our own term where the file's last is too small. */
static uint64_t limit_to_compare(const request *asked, const sequence_job *job) {
    enum { ROOM = 1000 };
    const uint64_t largest = asked->compared.largest;
    const int64_t offset = asked->values[OPTION_OFFSET] ? job->writer.offset : 0;
    if (job->listing.sequence == NG_LIST_NIM_VALUES) return compared_places(asked, offset).last;
    return largest < NG_NO_LIMIT / 2 ? largest + largest / ROOM + ROOM : NG_NO_LIMIT - 1;
}

static ng_status read_job(request *asked, ng_sequence listed, sequence_job *job, ng_error *error) {
    const char *const *const given = asked->values;
    range heaps;
    NG_TRY(read_heaps(asked, &heaps, error));
    if (limit_argument(asked))
        heaps = (range){ng_min(heaps.first, NG_NO_LIMIT - 1), ng_min(heaps.last, NG_NO_LIMIT - 1)};
    *job = (sequence_job){
        .listing = {listed, heaps.first, heaps.last, .squares = given[OPTION_SQUARES]},
        .writer = {&asked->rows, .offset = 1}};
    if (given[OPTION_RESIDUE])
        NG_TRY(name_option(OPTION_RESIDUE,
                           read_residue(given[OPTION_RESIDUE], &job->listing, error), error));
    NG_TRY(option_number(asked, OPTION_TERMS, 1, NG_SUB_ENGINE_LIMIT, &job->listing.terms, error));
    NG_TRY(option_offset(asked, &job->writer.offset, error));
    if (given[OPTION_COLUMN] && asked->family == FAMILY_FS)
        return NG_FAIL(error, NG_BAD_INPUT, "--column is for the file of --compare");
    if (limit_argument(asked) && !job->listing.terms && listed != NG_LIST_NIM_VALUES)
        asked->compared.listed_to = heaps.last;
    if (limit_argument(asked) || job->listing.terms) return NG_OK;
    job->listing.last = limit_to_compare(asked, job);
    if (guesses_limit(asked)) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "%s %s needs a limit N, a range A..B, or --terms K",
                   asked->command->game->name, asked->command->name);
}

/* The index of the first term is that of its OEIS entry, or else of its first heap or value. */
static int64_t usual_offset(const request *asked, const open_game *game, const ng_listing *list) {
    const bool misere = asked->values[OPTION_MISERE];
    if (list->sequence == NG_LIST_RECORDS) return 0;
    if (list->sequence == NG_LIST_NIM_VALUES) return game->rule && list->first;
    const bool is_plain = list->sequence == NG_LIST_COUNTED && list->modulus <= 1;
    if (game->set.set && is_plain) return game->set.info ? game->set.info->cold_offsets[misere] : 0;
    if (!game->rule) return 1;
    const bool is_a005408 = !strcmp(game->rule->name, "proper-divisors") && is_plain && !misere &&
                            !asked->values[OPTION_START];
    const int64_t from_heap_1 = is_a005408 ? 0 : 1;
    /* Heap 0 comes before that, so that the other terms keep their indices. */
    const bool lists_hot = list->sequence == NG_LIST_OTHERS;
    const bool has_heap_0 = !list->first && !list->residue && misere == lists_hot;
    return has_heap_0 ? from_heap_1 - 1 : from_heap_1;
}

static bool has_run_out(const sequence_job *job) {
    return job->listing.last == NG_NO_LIMIT && job->writer.written < job->listing.terms &&
           output_ok(&job->writer.rows->out);
}

/* With --terms alone, nobody knows beforehand whether a set from a file goes far enough. */
static ng_status print_terms(request *asked, const open_game *game, void *details,
                             ng_error *error) {
    sequence_job *const job = details;
    ng_listing listing = job->listing;
    listing.last = game->limit;
    const bool has_limit = listing.last != NG_NO_LIMIT;
    if (!asked->values[OPTION_OFFSET]) job->writer.offset = usual_offset(asked, game, &listing);
    if (!has_limit && game->set.ending == SEQUENCE_GOES_ON) listing.last = game->set.last_term;
    if (listing.first > listing.last) return NG_OK;
    const bool has_values = listing.sequence >= NG_LIST_NIM_VALUES;
    asked->awaits_digest =
        has_values && has_limit && !listing.terms && asked->values[OPTION_HEADER];
    NG_TRY(ng_table_list(game->table, &listing, write_terms, &job->writer, error));
    if (!output_ok(&asked->rows.out)) return NG_OK;
    if (asked->awaits_digest)
        return ng_table_nim_digest(game->table, listing.last, &asked->digest, error);
    if (has_limit) return NG_OK;
    const uint64_t reached = has_run_out(job)                         ? UINT64_MAX
                             : listing.sequence == NG_LIST_NIM_VALUES ? job->writer.written - 1
                                                                      : job->writer.last;
    NG_TRY(require_members_to(asked, &game->set, reached, error));
    if (has_run_out(job)) console_message("the sequence has no more terms");
    return NG_OK;
}

static table_question question_for(sequence_job *job) {
    return (table_question){print_terms, job, .limit = job->listing.last,
                            .nim_values = job->listing.sequence >= NG_LIST_NIM_VALUES,
                            .has_rows = true};
}

ng_status run_list(request *asked, ng_error *error) {
    const bool lists_others = asked->values[OPTION_LOSERS] || asked->values[OPTION_HOT];
    sequence_job job;
    NG_TRY(read_job(asked, lists_others ? NG_LIST_OTHERS : NG_LIST_COUNTED, &job, error));
    return ask_table(asked, question_for(&job), error);
}

static ng_status print_nim_digest(request *asked, const open_game *game, void *job,
                                  ng_error *error) {
    const uint64_t last = ((const sequence_job *)job)->listing.last;
    NG_TRY(ng_table_nim_digest(game->table, last, &asked->digest, error));
    if (asked->digest == NG_NO_DIGEST)
        return NG_FAIL(
            error, NG_TOO_LARGE,
            "these nim-values come from a period, so they have a digest only up to 2^24");
    if (asked->rows.format == FORMAT_TEXT)
        output_print(&asked->rows.out, "%016" PRIx64 "\n", asked->digest);
    else
        write_row(&asked->rows,
                  json_pack("{soso}", "n", json_count(last), "digest", json_digest(asked->digest)));
    return NG_OK;
}

ng_status run_nim(request *asked, ng_error *error) {
    const char *const *const given = asked->values;
    if (given[OPTION_DIGEST] &&
        (given[OPTION_RECORDS] || given[OPTION_TERMS] || given[OPTION_COMPARE] ||
         is_range(limit_argument(asked)) || asked->rows.format == FORMAT_BFILE))
        return NG_FAIL(error, NG_BAD_INPUT,
                       "--digest is of all nim-values up to a limit N, and prints no terms");
    sequence_job job;
    NG_TRY(
        read_job(asked, given[OPTION_RECORDS] ? NG_LIST_RECORDS : NG_LIST_NIM_VALUES, &job, error));
    const table_question digest = {print_nim_digest, &job, .limit = job.listing.last,
                                   .nim_values = true};
    return ask_table(asked, given[OPTION_DIGEST] ? digest : question_for(&job), error);
}

static bool print_member(void *context, uint64_t before, const char *digits) {
    sequence_job *const job = context;
    term_writer *const writer = &job->writer;
    write_long_term(writer->rows, writer->offset + (int64_t)before, digits);
    return ++writer->written != job->listing.terms && output_ok(&writer->rows->out);
}

static ng_status print_members(request *asked, const named_set *named, ng_error *error) {
    sequence_job job;
    NG_TRY(read_job(asked, NG_LIST_COUNTED, &job, error));
    if (guesses_limit(asked)) job.listing = (ng_listing){.last = NG_NO_LIMIT, .terms = UINT64_MAX};
    uint64_t last = job.listing.last;
    if (last != NG_NO_LIMIT) NG_TRY(require_members_to(asked, named, last, error));
    /* In a user's set, the largest number stands for any that is too large. */
    if (!named->info && !named->is_formula) last = ng_min(last, UINT64_MAX - 1);
    NG_TRY(ng_sub_members(named->set, job.listing.first, last, &asked->run, print_member, &job,
                          error));
    if (!has_run_out(&job)) return NG_OK;
    if (named->last_term == UINT64_MAX)
        return NG_FAIL(error, NG_TOO_LARGE, "a file's members are listed only below 2^64 - 1");
    NG_TRY(require_members_to(asked, named, UINT64_MAX, error));
    console_message("the set has no more members");
    return NG_OK;
}

ng_status run_sub_members(request *asked, ng_error *error) {
    return with_set(asked, print_members, error);
}
