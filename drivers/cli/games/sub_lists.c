/* sub members, cold and nim: the commands that print a sequence. */
#include "drivers/cli/console.h"
#include "drivers/cli/games/sub_set.h"

typedef struct {
    request *asked;
    int64_t index;
    uint64_t limit, terms; /* still to print */
    uint64_t next;         /* the least heap, or for --records the least value, not yet printed */
    uint64_t reached;
} listing;

static ng_status start_listing(listing *list, request *asked, const named_game *named,
                               int64_t offset, ng_error *error) {
    *list = (listing){.asked = asked, .index = offset, .limit = UINT64_MAX, .terms = UINT64_MAX};
    NG_TRY(option_offset(asked, &list->index, error));
    NG_TRY(option_number(asked, OPTION_TERMS, 1, NG_SUB_ENGINE_LIMIT, &list->terms, error));
    if (asked->argument_count > 1) return read_sub_limit(asked, named, &list->limit, error);
    return asked->values[OPTION_TERMS]
               ? NG_OK
               : NG_FAIL(error, NG_BAD_INPUT, "sub %s needs a limit N after the set, or --terms K",
                         asked->command->name);
}

static bool wants_more(const listing *list) {
    return list->terms && output_ok(&list->asked->rows.out);
}

static void print_term(listing *list, uint64_t value) {
    write_term(&list->asked->rows, list->index++, value);
    list->terms--;
}

static bool print_member(void *context, const char *digits) {
    listing *const list = context;
    write_long_term(&list->asked->rows, list->index++, digits);
    list->terms--;
    return wants_more(list);
}

static ng_status list_members(request *asked, const named_game *named, ng_error *error) {
    listing list;
    NG_TRY(start_listing(&list, asked, named, 1, error));
    /* The library takes the largest limit to mean none. */
    const bool endless = asked->argument_count == 1 && named->info;
    NG_TRY(ng_sub_members(named->game.set, list.limit - (!endless && list.limit == UINT64_MAX),
                          &asked->run, print_member, &list, error));
    if (asked->argument_count == 1 && wants_more(&list))
        console_message(named->has_huge_terms ? "warning: members from 2^64 - 1 up are not listed"
                                              : "warning: the set has no more members");
    return NG_OK;
}

static bool print_cold(void *context, const uint64_t *cold, size_t count) {
    listing *const list = context;
    for (size_t i = 0; i < count && list->terms; i++)
        if (cold[i] >= list->next) {
            print_term(list, list->reached = cold[i]);
            list->next = cold[i] + 1;
        }
    return wants_more(list);
}

static bool print_values(void *context, uint64_t first, const uint16_t *values, size_t count) {
    listing *const list = context;
    const bool records = list->asked->values[OPTION_RECORDS];
    for (size_t i = 0; i < count && list->terms; i++)
        if ((records ? values[i] : first + i) >= list->next) {
            list->reached = first + i;
            print_term(list, records ? first + i : values[i]);
            list->next++;
        }
    return wants_more(list);
}

/* A finite set has no new records after its period, and only an empty one runs out of cold heaps.
 */
static bool has_no_more_terms(const request *asked, const named_game *named, uint64_t limit) {
    ng_sub_period outcomes, nim;
    ng_run unsaved = asked->run;
    unsaved.checkpoint = NULL;
    const bool records = asked->values[OPTION_RECORDS];
    if (!records && (!named->game.misere || limit > 10000)) return false;
    if (ng_sub_periods(named->game.set, limit, &unsaved, &outcomes, &nim, NULL) != NG_OK)
        return false;
    return records ? nim.period : nim.period == 1;
}

/* With --terms alone, nobody knows where the last term is, so the limit grows until it is reached.
 */
static ng_status list_heaps(request *asked, const named_game *named, bool nim, ng_error *error) {
    listing list;
    NG_TRY(start_listing(&list, asked, named,
                         !nim && named->info ? named->info->cold_offsets[named->game.misere] : 0,
                         error));
    const bool open_ended = asked->argument_count == 1;
    uint64_t limit = open_ended ? list.terms - 1 : list.limit;
    do {
        NG_TRY(nim ? ng_sub_nim(named->game.set, limit, &asked->run, print_values, &list, error)
                   : ng_sub_cold(named->game, limit, &asked->run, print_cold, &list, error));
        if (open_ended && wants_more(&list) && has_no_more_terms(asked, named, limit)) {
            console_message("warning: the sequence has no more terms");
            break;
        }
        limit = 4 * limit + 1000;
    } while (open_ended && wants_more(&list));
    if (open_ended) warn_past_last_term(asked, named, list.reached);
    return NG_OK;
}

static ng_status list_cold(request *asked, const named_game *named, ng_error *error) {
    return list_heaps(asked, named, false, error);
}
static ng_status list_nim(request *asked, const named_game *named, ng_error *error) {
    return list_heaps(asked, named, true, error);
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
