#include "core/subtraction/nim/store.h"

#include "base/compiler.h"
#include "base/memory.h"

enum {
    LONGEST_PAGE = 1 << 26,   /* heaps */
    SHORTEST_PAGE = 16,       /* blocks */
    PAGES_FOR_A_PARTNER = 64, /* so that the moves fall evenly among them */
    SPARE_BYTES = 64,
};

void ng_sub_store_free(ng_sub_value_store *store) {
    for (size_t i = 0; i < store->page_count; i++) ng_pages_free(store->pages[i].values);
    free(store->pages);
    free(store->runs);
}

static uint32_t bits_for(uint32_t largest) { return largest < 16 ? 4 : largest < 256 ? 8 : 16; }

static uint64_t heaps_stored(const ng_sub_value_store *store) {
    return store->page_count ? store->pages[store->page_count - 1].end : 0;
}

static uint64_t page_room(const ng_sub_value_store *store) {
    const uint64_t useful =
        store->shares > 1 ? ng_min(store->reach, store->heaps) / store->shares / PAGES_FOR_A_PARTNER
                          : store->heaps;
    return (ng_max(ng_min(useful, LONGEST_PAGE) / store->block, SHORTEST_PAGE) + 1) * store->block;
}

/* The largest move lands only on heaps below this. The last block may pass the last heap. */
static uint64_t end_of_far_reads(const ng_sub_value_store *store) {
    return store->heaps + store->block - ng_min(store->reach, store->heaps);
}

static uint64_t most_heaps_kept(const ng_sub_value_store *store) {
    const uint64_t room = page_room(store);
    return ng_min(store->reach, end_of_far_reads(store) + room + store->next_reach) + 2 * room;
}

uint64_t ng_sub_store_bytes(const ng_sub_value_store *store, uint32_t largest) {
    const uint64_t room = page_room(store);
    const uint64_t needed_from = store->heaps - ng_min(store->heaps, most_heaps_kept(store));
    uint64_t bits =
        (store->heaps - ng_min(ng_max(heaps_stored(store), needed_from), store->heaps)) *
        bits_for(largest);
    for (size_t i = 0; i < store->page_count; i++)
        if (store->pages[i].end > needed_from)
            bits += (store->pages[i].end - store->pages[i].first) * store->pages[i].bits;
    const uint64_t bytes = bits / 8 / store->shares;
    return store->other_bytes + bytes + bytes / (room / store->block);
}

ng_status ng_sub_store_check_memory(const ng_sub_value_store *store, uint32_t largest,
                                    ng_error *error) {
    return ng_runner_has_memory(store->runner, ng_sub_store_bytes(store, largest), error);
}

NG_CLONED_FOR(NG_X86_V3)
static void pack(uint8_t *restrict packed, uint32_t bits, const uint16_t *restrict values,
                 uint64_t count) {
    if (bits == 16) memcpy(packed, values, count * sizeof *values);
    else if (bits == 8)
        for (uint64_t i = 0; i < count; i++) packed[i] = (uint8_t)values[i];
    else
        for (uint64_t i = 0; i < count / 2; i++)
            packed[i] = (uint8_t)(values[2 * i] | values[2 * i + 1] << 4);
}

static void drop_passed_pages(ng_sub_value_store *store) {
    const uint64_t next = heaps_stored(store);
    for (size_t i = store->oldest; i < store->page_count; i++) {
        ng_sub_value_page *const page = &store->pages[i];
        const bool is_read_far = page->first < end_of_far_reads(store);
        if (page->end + (is_read_far ? store->reach : store->next_reach) >= next) continue;
        ng_pages_free(page->values);
        page->values = NULL;
        if (i == store->oldest) store->oldest++;
    }
}

static ng_status add_page(ng_sub_value_store *store, const uint16_t *before, uint32_t largest,
                          ng_error *error) {
    const size_t count = store->page_count;
    const uint64_t first = heaps_stored(store);
    const uint32_t bits = bits_for(largest);
    if (count && bits > store->pages[count - 1].bits)
        NG_TRY(ng_sub_store_check_memory(store, largest, error));
    drop_passed_pages(store);
    ng_sub_value_page *const pages = realloc(store->pages, (count + 1) * sizeof *pages);
    if (pages) store->pages = pages;
    ng_sub_move_run *const runs = realloc(store->runs, (count + 1) * sizeof *runs);
    if (runs) store->runs = runs;
    if (!pages || !runs) return NG_OUT_OF_MEMORY(error);
    ng_sub_value_page *const page = &pages[store->page_count++];
    const uint64_t left = (store->heaps - first) / store->block + 1;
    const uint64_t room = ng_min(page_room(store), left * store->block);
    *page = (ng_sub_value_page){.first = first, .end = first, .room = room, .bits = bits};
    store->longest_page = ng_max(store->longest_page, page->room);
    if (count % store->shares != store->share) return NG_OK;
    page->values = ng_pages_alloc((store->block + page->room) * bits / 8 + SPARE_BYTES);
    if (!page->values) return NG_OUT_OF_MEMORY(error);
    pack(page->values, bits, before, store->block);
    return NG_OK;
}

static bool has_room(const ng_sub_value_page *page, uint32_t largest) {
    return page->end < page->first + page->room && bits_for(largest) <= page->bits;
}

ng_status ng_sub_store_add(ng_sub_value_store *store, const uint16_t *values, uint32_t largest,
                           ng_error *error) {
    if (!store->page_count || !has_room(&store->pages[store->page_count - 1], largest))
        NG_TRY(add_page(store, values - store->block, largest, error));
    ng_sub_value_page *const page = &store->pages[store->page_count - 1];
    page->end += store->block;
    if (page->values)
        pack(page->values + (page->end - page->first) * page->bits / 8, page->bits, values,
             store->block);
    return NG_OK;
}

/* Neighbouring moves mostly land in one page or the next, but a sparse set's are far apart. */
static const ng_sub_value_page *page_of(const ng_sub_value_store *store,
                                        const ng_sub_value_page *latest, uint64_t heap) {
    while (latest->first > heap) latest -= ng_max((latest->first - heap) / store->longest_page, 1);
    return latest;
}

size_t ng_sub_store_find_runs(ng_sub_value_store *store, const ng_list *moves, uint32_t skipped) {
    const uint64_t first = heaps_stored(store) + skipped * store->block;
    const uint64_t last = first + store->block - 1;
    const size_t past = ng_list_below(moves, first + 1);
    size_t count = 0;
    const ng_sub_value_page *page = &store->pages[store->page_count - 1];
    for (size_t next = ng_list_below(moves, (skipped + 1) * store->block), length = 0; next < past;
         next += length) {
        page = page_of(store, page, last - moves->items[next]);
        length = ng_count_below(moves->items + next, past - next, last - page->first + 1);
        if (page->values)
            store->runs[count++] = (ng_sub_move_run){.values = page->values,
                                                     .bits = page->bits,
                                                     .origin = first + store->block - page->first,
                                                     .moves = moves->items + next,
                                                     .count = length};
    }
    return count;
}
