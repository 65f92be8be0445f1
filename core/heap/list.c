/* A heap game's sequences, up to a heap or for a count of terms. */
#include "base/compiler.h"
#include "base/sized.h"
#include "core/heap/table.h"
#include "core/runtime/terms.h"

enum { HEAPS_BETWEEN_POLLS = 1 << 20 };

typedef struct {
    ng_heap_listing asked;
    ng_term_stream stream;
    uint64_t next;        /* the least heap that has not been looked at */
    uint32_t next_record; /* the least nim-value that would be one */
} lister;

static void take_heap(lister *list, const ng_heap_decided *decided, uint64_t n) {
    const uint32_t value = ng_heap_value(decided, n);
    if (list->asked.records ? value < list->next_record : decided->wins && value) return;
    list->next_record = value + 1;
    if (n < list->asked.first) list->stream.before++;
    else ng_terms_add(&list->stream, decided->wins || list->asked.records ? n : value);
}

static ng_status read_table(lister *list, ng_heap_table *table, ng_error *error) {
    if (list->asked.records && !table->own.game.nim_values)
        return NG_FAIL(error, NG_BAD_INPUT, "records need a game with nim-values");
    while (list->next <= table->limit && list->stream.wanted) {
        NG_TRY(ng_runner_poll(&table->runner, error));
        NG_TRY(ng_heap_reach(table, list->next, false, error));
        const uint64_t end = ng_min(table->checked, list->next + HEAPS_BETWEEN_POLLS);
        for (; list->next < end && list->stream.wanted; list->next++)
            take_heap(list, &table->window.decided, list->next);
        ng_terms_flush(&list->stream);
    }
    return NG_OK;
}

static ng_status list_to(lister *list, uint64_t limit, const ng_run *run, ng_error *error) {
    ng_heap_table *table = NULL;
    NG_TRY(ng_heap_open(&table, list->asked.game, limit, run, error));
    const ng_status status = read_table(list, table, error);
    const ng_status closed = ng_heap_close(table, status == NG_OK ? error : NULL);
    return status == NG_OK ? closed : status;
}

ng_status ng_heap_list(const ng_heap_listing *listing, const ng_run *run, ng_term_visitor *visit,
                       void *context, ng_error *error) {
    NG_REQUIRE(listing && visit, error);
    lister list = {.stream = {visit, context, .before = 0}, .next = 1};
    const ng_heap_listing *const asked = &list.asked;
    NG_TRY(ng_copy_sized(&list.asked, sizeof list.asked, listing, error));
    NG_REQUIRE(asked->game, error);
    if (asked->counts_heap_0) list.next = 0;
    ng_run timed;
    NG_TRY(ng_terms_begin(&list.stream, asked->terms, asked->last, run, &timed, error));
    if (asked->last != NG_NO_LIMIT) return list_to(&list, asked->last, &timed, error);
    /* Nobody knows where the last term is, so the limit grows until it is reached. */
    for (uint64_t limit = ng_max(asked->first, asked->terms); list.stream.wanted; limit *= 4)
        NG_TRY(list_to(&list, limit, &timed, error));
    return NG_OK;
}
