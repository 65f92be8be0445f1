#include "core/factor_subtractor/relay.h"

#include <omp.h>
#include <sched.h>
#include <string.h>

const ng_fs_kernel *ng_fs_kernel_for(ng_kernel kernel) {
    switch (kernel) {
#ifdef __x86_64__
    case NG_KERNEL_AVX2: return &ng_fs_kernel_avx2;
    case NG_KERNEL_AVX512: return &ng_fs_kernel_avx512;
#endif
    default: return &ng_fs_kernel_portable;
    }
}

/* How far past `end` the blocks before it may have marked winners. */
static uint64_t words_ahead(uint64_t end) { return ng_isqrt(end) / 64 + 3; }

ng_status ng_fs_relay_init(ng_fs_relay *relay, const ng_run *run, const ng_fs_store *store,
                           const ng_primes *primes, ng_error *error) {
    *relay = (ng_fs_relay){.kernel = ng_fs_kernel_for(run->kernel),
                           .workers = (uint32_t)ng_min(run->threads, NG_FS_MOST_WORKERS)};
    relay->message = calloc(2 * words_ahead(store->limit + 1), sizeof *relay->message);
    if (!relay->message) return NG_OUT_OF_MEMORY(error);
    for (uint32_t i = 0; i < relay->workers; i++)
        if (!ng_fs_block_init(&relay->blocks[i], store->limit, store->tail, primes))
            return NG_OUT_OF_MEMORY(error);
    return NG_OK;
}

void ng_fs_relay_free(ng_fs_relay *relay) {
    for (uint32_t i = 0; i < relay->workers; i++) ng_fs_block_free(&relay->blocks[i]);
    free(relay->message);
}

static void mark_if_won(ng_fs_tail tail, uint64_t h, uint64_t k) {
    const uint64_t n = h * k;
    *ng_fs_tail_word(tail, n) |= (ng_fs_tail_loses(tail, n - h) & ng_fs_tail_loses(tail, n - k))
                                 << n % 64;
}

void ng_fs_push_across(ng_fs_tail tail, uint64_t start) {
    for (uint64_t h = NG_FS_SHORT; h * (h - 1) < start; h++)
        mark_if_won(tail, h, (start + h - 1) / h);
}

static void decide_first_numbers(ng_fs_tail tail) {
    for (uint64_t n = 4; n < NG_FS_FIRST_BLOCK; n++)
        for (uint64_t h = 2; h * h <= n; h++)
            if (n % h == 0) mark_if_won(tail, h, n / h);
    ng_fs_push_across(tail, NG_FS_FIRST_BLOCK);
}

typedef struct {
    _Alignas(128) _Atomic uint64_t claimed;
    _Alignas(128) _Atomic uint64_t decided;
    _Alignas(128) uint64_t end;
    ng_fs_tail tail;
    ng_team *team;
    uint64_t *message;
    omp_lock_t lock; /* for messages */
    uint32_t turn;   /* the rank whose block is next */
} baton;

static uint64_t skip_blocks(uint64_t start, uint64_t end, uint32_t count) {
    while (count--) start += ng_min(ng_isqrt(start), end - start) / 64 * 64;
    return start;
}

static bool claim(baton *shared, ng_fs_block *block) {
    const uint32_t ranks = shared->team ? shared->team->size : 1;
    for (uint64_t start = atomic_load(&shared->claimed); start < shared->end;) {
        if (!atomic_compare_exchange_weak(&shared->claimed, &start,
                                          skip_blocks(start, shared->end, ranks)))
            continue;
        ng_fs_block_place(block, start,
                          (uint32_t)((skip_blocks(start, shared->end, 1) - start) / 64));
        return true;
    }
    return false;
}

/* Sends this rank's block to the others, or receives another's. Only the next rank needs the marks
 * ahead of it, until the segment ends. */
static void exchange_block(baton *shared) {
    ng_team *const team = shared->team;
    const uint64_t start = shared->decided, end = skip_blocks(start, shared->end, 1),
                   words = (end - start) / 64;
    const uint32_t from = shared->turn, next = (from + 1) % team->size;
    for (uint64_t i = 0; from == team->rank && i < words + words_ahead(end); i++)
        shared->message[i] = *ng_fs_tail_word(shared->tail, start + 64 * i);
    for (uint32_t to = next; to != from; to = (to + 1) % team->size) {
        const uint64_t count = words + (to == next || end == shared->end ? words_ahead(end) : 0);
        if (from == team->rank)
            team->send(team, to, shared->message, count * sizeof(uint64_t), true);
        if (to != team->rank) continue;
        team->receive(team, from, shared->message, count * sizeof(uint64_t));
        for (uint64_t i = 0; i < count; i++)
            *ng_fs_tail_word(shared->tail, start + 64 * i) = shared->message[i];
    }
    shared->turn = next;
    atomic_store_explicit(&shared->decided, end, memory_order_release);
}

/* Yields soon, since with more threads than cores the one being waited for may not be running. */
static uint64_t wait_for(baton *shared, uint64_t position) {
    for (uint32_t spins = 0;; spins++) {
        const uint64_t decided = atomic_load_explicit(&shared->decided, memory_order_acquire);
        if (decided >= position) return decided;
        if (shared->team && omp_test_lock(&shared->lock)) {
            if (shared->decided < position && shared->turn != shared->team->rank)
                exchange_block(shared);
            omp_unset_lock(&shared->lock);
        }
        if (spins > 500) sched_yield();
    }
}

static void pass_on(baton *shared, uint64_t decided) {
    if (!shared->team) {
        atomic_store_explicit(&shared->decided, decided, memory_order_release);
        return;
    }
    omp_set_lock(&shared->lock);
    exchange_block(shared);
    omp_unset_lock(&shared->lock);
}

static uint64_t last_number(const ng_fs_block *block) {
    return block->start + 64 * (uint64_t)block->words - 1;
}

static const uint64_t *find_row(const ng_fs_block *block, const ng_fs_store *store, uint32_t h) {
    const uint64_t first = ng_fs_first_far(block->start, h) / 64,
                   segment = first / NG_FS_SEGMENT_WORDS;
    const uint64_t *const row = store->words[segment] + first % NG_FS_SEGMENT_WORDS;
    const uint64_t left = NG_FS_SEGMENT_WORDS - first % NG_FS_SEGMENT_WORDS;
    if (left >= block->words + NG_FS_OVERREAD) return row;
    uint64_t *const copy = block->row_copies + h * block->row_room;
    const uint64_t length = last_number(block) / h * (h - 1) / 64 + 1 - first;
    memcpy(copy, row, ng_min(left, length) * sizeof *row);
    if (length > left)
        memcpy(copy + left, store->words[segment + 1], (length - left) * sizeof *row);
    return copy;
}

static void run_blocks(const ng_fs_kernel *kernel, ng_fs_block *block, const ng_fs_store *store,
                       baton *shared) {
    while (claim(shared, block)) {
        const uint64_t last = last_number(block);
        const uint64_t known = wait_for(shared, last - last / (NG_FS_SHORT - 1) + 1);
        for (uint32_t h = 2; h < NG_FS_SHORT; h++) block->far_rows[h] = find_row(block, store, h);
        kernel->prepare(block, known);
        wait_for(shared, block->start);
        kernel->decide(block);
        pass_on(shared, last + 1);
    }
}

ng_status ng_fs_relay_run(ng_fs_relay *relay, ng_fs_store *store, ng_error *error) {
    const uint64_t start = ng_max(store->count * NG_FS_SEGMENT, NG_FS_FIRST_BLOCK);
    const uint64_t end = ng_min((store->count + 1) * NG_FS_SEGMENT, store->limit + 1);
    if (!store->count) decide_first_numbers(store->tail);
    baton shared = {skip_blocks(start, end, store->team ? store->team->rank : 0),
                    start,
                    end,
                    store->tail,
                    store->team,
                    .message = relay->message};
    omp_init_lock(&shared.lock);
    ng_status status = NG_OK;
#pragma omp parallel num_threads(relay->workers)
    {
#pragma omp single nowait
        status = ng_fs_store_flush(store, error);
        run_blocks(relay->kernel, &relay->blocks[omp_get_thread_num()], store, &shared);
    }
    wait_for(&shared, end);
    omp_destroy_lock(&shared.lock);
    return status;
}
