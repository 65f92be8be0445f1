/* sub members, cold and nim: the commands that print a sequence. */
#include "base/compiler.h"
#include "drivers/cli/console.h"
#include "drivers/cli/games/games.h"
#include "drivers/cli/games/heaps/listing.h"
#include "drivers/cli/games/sub_set.h"
#include "drivers/cli/plan/dry_run.h"

static ng_status start_listing(listing *list, request *asked, const named_game *named,
                               int64_t offset, ng_error *error) {
    NG_TRY(read_listing(list, asked, offset, error));
    if (list->heaps.last == NG_NO_LIMIT) return NG_OK;
    return require_members_to(asked, named, list->heaps.last, error);
}

static bool has_run_out(const listing *list) {
    return list->heaps.last == NG_NO_LIMIT && list->writer.written < list->terms &&
           output_ok(&list->writer.rows->out);
}

static bool print_member(void *context, const char *digits) {
    listing *const list = context;
    term_writer *const writer = &list->writer;
    if (strtoull(digits, NULL, 10) < list->heaps.first) {
        writer->offset++;
        return true;
    }
    write_long_term(writer->rows, writer->offset + (int64_t)writer->written++, digits);
    return writer->written != list->terms && output_ok(&writer->rows->out);
}

static ng_status list_members(request *asked, const named_game *named, ng_error *error) {
    listing list;
    NG_TRY(start_listing(&list, asked, named, 1, error));
    /* In a user's set, the largest number stands for any that is too large. */
    const uint64_t limit = named->info || named->is_formula
                               ? list.heaps.last
                               : ng_min(list.heaps.last, UINT64_MAX - 1);
    NG_TRY(ng_sub_members(named->game.set, limit, &asked->run, print_member, &list, error));
    if (!has_run_out(&list)) return NG_OK;
    if (named->last_term == UINT64_MAX)
        return NG_FAIL(error, NG_TOO_LARGE, "a file's members are listed only below 2^64 - 1");
    NG_TRY(require_members_to(asked, named, UINT64_MAX, error));
    console_message("the set has no more members");
    return NG_OK;
}

typedef struct {
    term_writer *writer;
    uint64_t last_heap; /* that the set is known for */
    bool has_every_heap;
    uint64_t reached; /* the heap of the last term that was offered */
} bounded_writer;

/* With --terms alone, nobody knows beforehand how far the heaps will go. */
static bool write_known_terms(void *context, uint64_t before, const uint64_t *terms, size_t count) {
    bounded_writer *const bound = context;
    const uint64_t known = bound->has_every_heap
                               ? ng_min(count, bound->last_heap + 1 - before)
                               : ng_count_below(terms, count, bound->last_heap + 1);
    bound->reached = bound->has_every_heap ? before + count - 1 : terms[count - 1];
    return known && write_terms(bound->writer, before, terms, known) && known == count;
}

static ng_status list_heaps(request *asked, const named_game *named, ng_sub_sequence listed,
                            int64_t offset, ng_error *error) {
    listing list;
    NG_TRY(start_listing(&list, asked, named, offset, error));
    if (is_dry_run(asked)) return estimate_sub(asked, named, listed, list.heaps.last, error);
    const ng_sub_listing wanted = {sizeof wanted,   named->game, listed,
                                   list.heaps.last, list.terms,  list.heaps.first};
    const uint64_t known = named->ending == SEQUENCE_GOES_ON ? named->last_term : UINT64_MAX;
    bounded_writer bound = {.writer = &list.writer,
                            .last_heap = ng_min(known, NG_SUB_LIMIT),
                            .has_every_heap = listed == NG_SUB_LIST_NIM_VALUES};
    NG_TRY(ng_sub_list(&wanted, &asked->run, write_known_terms, &bound, error));
    if (list.heaps.last != NG_NO_LIMIT || !output_ok(&asked->rows.out)) return NG_OK;
    NG_TRY(
        require_members_to(asked, named, has_run_out(&list) ? UINT64_MAX : bound.reached, error));
    if (has_run_out(&list)) console_message("the sequence has no more terms");
    return NG_OK;
}

static ng_status list_cold(request *asked, const named_game *named, ng_error *error) {
    const int64_t offset = named->info ? named->info->cold_offsets[named->game.misere] : 0;
    return list_heaps(asked, named, NG_SUB_LIST_COLD, offset, error);
}

static ng_status list_nim(request *asked, const named_game *named, ng_error *error) {
    const bool records = asked->values[OPTION_RECORDS];
    return list_heaps(asked, named, records ? NG_SUB_LIST_RECORDS : NG_SUB_LIST_NIM_VALUES, 0,
                      error);
}

ng_status run_sub_members(request *asked, ng_error *error) {
    return with_sub_game(asked, list_members, error);
}
ng_status run_sub_cold(request *asked, ng_error *error) {
    return with_sub_game(asked, list_cold, error);
}
ng_status run_sub_nim(request *asked, ng_error *error) {
    return with_sub_game(asked, list_nim, error);
}
