#include "core/factor_subtractor/window/window.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"
#include "core/factor_subtractor/store/segment.h"

#include <omp.h>

uint64_t ng_fs_window_bytes(ng_fs_sharing sharing, uint64_t limit) {
    /* About one pair waits for every 12,000 numbers so far. While their lists are short, malloc
     * holds on to what they outgrow. */
    const uint64_t waiting = limit / 1000 / sharing.shares;
    const uint64_t outgrown = ng_min(limit / 800, 32 << 20);
    return sharing.workers * ng_fs_block_bytes(limit, ng_fs_block_words(sharing, limit)) +
           2 * ng_fs_longest_window(sharing, limit) / 8 + waiting + outgrown;
}

static bool init_worker(ng_fs_worker *worker, const ng_fs_window *window) {
    const uint32_t words = ng_fs_block_words(window->sharing, window->context.limit);
    for (size_t i = 0; i < 2; i++)
        if (!ng_fs_outbox_init(&worker->outboxes[i], ng_fs_all_blocks(window->sharing)))
            return false;
    return ng_fs_block_init(&worker->block, &window->context, words);
}

static const ng_fs_kernel *kernel_for(ng_kernel kernel) {
    switch (kernel) {
#ifdef __x86_64__
    case NG_KERNEL_AVX2: return &ng_fs_kernel_avx2;
    case NG_KERNEL_AVX512: return &ng_fs_kernel_avx512;
#endif
    default: return &ng_fs_kernel_portable;
    }
}

ng_status ng_fs_window_init(ng_fs_window *window, ng_kernel kernel, ng_fs_sharing sharing,
                            uint64_t *const *segments, const ng_primes *primes, uint64_t limit,
                            ng_error *error) {
    *window = (ng_fs_window){.kernel = kernel_for(kernel),
                             .sharing = sharing,
                             .workers = ng_pages_alloc(sharing.workers * sizeof *window->workers)};
    ng_fs_context_init(&window->context, segments, primes, limit);
    bool ok =
        window->workers && ng_fs_outbox_init(&window->from_other_shares, ng_fs_all_blocks(sharing));
    for (size_t i = 0; ok && i < 2; i++) {
        window->guesses[i] = ng_pages_alloc(ng_fs_longest_window(sharing, limit) / 8);
        window->changed[i] = ng_pages_alloc(ng_fs_longest_window(sharing, limit) / 8 / 64);
        ok = window->guesses[i] && window->changed[i];
    }
    for (uint32_t i = 0; ok && i < sharing.workers; i++)
        ok = init_worker(&window->workers[i], window);
    return ok ? NG_OK : NG_OUT_OF_MEMORY(error);
}

void ng_fs_window_free(ng_fs_window *window) {
    for (uint32_t i = 0; window->workers && i < window->sharing.workers; i++) {
        ng_fs_worker *const worker = &window->workers[i];
        ng_fs_block_free(&worker->block);
        ng_fs_calendar_free(&worker->calendar);
        ng_list_free(&worker->unsorted);
        ng_list_free(&worker->received);
        for (size_t j = 0; j < 2; j++) ng_fs_outbox_free(&worker->outboxes[j]);
    }
    ng_pages_free(window->workers);
    for (size_t i = 0; i < 2; i++) {
        ng_pages_free(window->guesses[i]);
        ng_pages_free(window->changed[i]);
    }
    ng_fs_outbox_free(&window->from_other_shares);
    *window = (ng_fs_window){0};
}

static ng_fs_layout window_at(const ng_fs_window *window, uint64_t start) {
    return ng_fs_lay_out(window->sharing, start, window->context.limit);
}

/* Returns whether any pair goes to the window. */
static bool send_pushed_pairs(ng_fs_worker *worker, ng_fs_layout layout, uint32_t round) {
    ng_list *const pushed = &worker->block.pushed;
    ng_list *const due = &worker->unsorted;
    due->count = 0;
    if (round == NG_FS_DELIVER) ng_fs_calendar_advance(&worker->calendar, layout.end, due);
    ng_fs_calendar_add(&worker->calendar, pushed, due);
    pushed->count = 0;
    ng_fs_outbox_fill(&worker->outboxes[round % 2], layout, due);
    return due->count;
}

void ng_fs_window_restart(ng_fs_window *window, uint64_t start) {
    window->context.pushed_from = start;
    for (uint32_t i = 0; i < window->sharing.workers; i++) {
        ng_fs_worker *const worker = &window->workers[i];
        ng_fs_calendar_free(&worker->calendar);
        send_pushed_pairs(worker, window_at(window, start), NG_FS_DELIVER);
    }
}

/* This round's guesses are two rounds old, so they need the last round's changes too. Returns
 * whether any word has changed. */
static bool publish_outcomes(const ng_fs_window *window, const ng_fs_block *block, uint32_t round) {
    const uint64_t first_word = (block->start - window->layout.start) / 64;
    const uint64_t *const outcomes = ng_fs_block_outcomes(block);
    const uint64_t *const changed_before = window->changed[(round + 1) % 2] + first_word / 64;
    uint64_t *const changed = window->changed[round % 2] + first_word / 64;
    uint64_t *const guesses = window->guesses[round % 2] + first_word;
    uint64_t any = 0;
    for (uint32_t group = 0; 64 * group < block->words; group++) {
        changed[group] = block->changed[group];
        any |= changed[group];
        block->changed[group] = 0;
        uint64_t left = changed[group] | (round > NG_FS_GUESS ? changed_before[group] : 0);
        if (left == UINT64_MAX)
            memcpy(guesses + 64 * group, outcomes + 64 * group, NG_FS_GROUP / 8);
        else
            while (left) {
                const uint32_t word = ng_take_lowest(&left, group);
                guesses[word] = outcomes[word];
            }
    }
    return any;
}

static void put_in_table(const ng_fs_window *window, const ng_fs_block *block) {
    for (uint64_t done = 0, count = 0; done < block->words; done += count) {
        const uint64_t word = block->start / 64 + done;
        count = ng_min(block->words - done, NG_FS_SEGMENT_WORDS - word % NG_FS_SEGMENT_WORDS);
        memcpy(ng_fs_word(window->context.segments, word), ng_fs_block_outcomes(block) + done,
               count * sizeof(uint64_t));
    }
}

static uint64_t index_of(const ng_fs_window *window, uint32_t worker) {
    return (uint64_t)window->sharing.share * window->sharing.workers + worker;
}

static const ng_list *collect_pairs(const ng_fs_window *window, uint32_t worker, uint32_t round) {
    ng_list *const pairs = &window->workers[worker].received;
    pairs->count = 0;
    const uint64_t index = index_of(window, worker);
    for (uint32_t i = 0; i < window->sharing.workers; i++)
        ng_fs_outbox_collect(&window->workers[i].outboxes[(round + 1) % 2], index, index + 1,
                             pairs);
    ng_fs_outbox_collect(&window->from_other_shares, index, index + 1, pairs);
    return pairs;
}

static void work_on_block(const ng_fs_window *window, uint32_t i, uint32_t round) {
    ng_fs_block *const block = &window->workers[i].block;
    const ng_fs_kernel *const kernel = window->kernel;
    block->guesses = window->guesses[(round + 1) % 2];
    block->changed_guesses = window->changed[(round + 1) % 2];
    if (round == NG_FS_FORECAST) {
        kernel->fill_lookups(&window->context, &block->lookups);
        kernel->forecast(block, collect_pairs(window, i, round));
    } else if (round == NG_FS_GUESS) kernel->prepare(block, &window->workers[i].received);
    else kernel->decide(block, collect_pairs(window, i, round));
}

/* Returns whether the worker has changes for others. */
static bool take_turn(const ng_fs_window *window, uint32_t i, uint32_t round) {
    ng_fs_worker *const worker = &window->workers[i];
    const uint64_t index = index_of(window, i);
    if (round == NG_FS_FORECAST)
        ng_fs_block_place(&worker->block, ng_fs_block_start(window->layout, index),
                          ng_fs_block_start(window->layout, index + 1));
    if (worker->block.words && round <= NG_FS_CORRECT + index) work_on_block(window, i, round);
    const bool pushed = send_pushed_pairs(worker, window->layout, round);
    return publish_outcomes(window, &worker->block, round) || pushed || round < NG_FS_CORRECT;
}

typedef struct {
    ng_fs_window *window;
    const ng_fs_exchange *exchange;
    const ng_fs_chore *chore;
    uint32_t changed[3]; /* by round, so that one can be cleared while another is read */
} window_rounds;

/* All threads call this. */
static void exchange_changes(const window_rounds *state, uint32_t round, uint32_t *changed) {
    const ng_fs_exchange *const exchange = state->exchange;
#pragma omp master
    *changed = exchange->trade(exchange->context, state->window, round, *changed);
#pragma omp barrier
}

/* All threads call this. Returns whether any block has changes. */
static bool play_round(window_rounds *state, uint32_t round) {
    uint32_t *const changed = &state->changed[round % 3];
    /* A static schedule keeps each block in one core's caches. */
#pragma omp for schedule(static) nowait
    for (uint32_t i = 0; i < state->window->sharing.workers; i++) {
        if (i == 0) state->changed[(round + 1) % 3] = 0;
        if (!take_turn(state->window, i, round)) continue;
#pragma omp atomic write
        *changed = 1;
    }
    if (state->chore && round == NG_FS_GUESS && omp_get_thread_num() == omp_get_num_threads() - 1)
        state->chore->run(state->chore->context);
    /* Even a team of one makes a system call at a barrier. */
    if (omp_get_num_threads() > 1) {
#pragma omp barrier
    }
    if (state->exchange) exchange_changes(state, round, changed);
    return *changed;
}

/* All threads call this. The next window's pairs are delivered here, which spares a barrier. */
static void play_rounds(window_rounds *state) {
    const ng_fs_window *const window = state->window;
    const ng_fs_layout layout = window->layout;
    if (state->exchange) exchange_changes(state, NG_FS_DELIVER, &state->changed[0]);
    const uint64_t blocks = ((layout.end - layout.start) / 64 - 1) / layout.block_words + 1;
    for (uint32_t round = NG_FS_FORECAST; round < NG_FS_CORRECT + blocks; round++)
        if (!play_round(state, round)) break;
#pragma omp for schedule(static) nowait
    for (uint32_t i = 0; i < window->sharing.workers; i++) {
        put_in_table(window, &window->workers[i].block);
        send_pushed_pairs(&window->workers[i], window_at(window, layout.end), NG_FS_DELIVER);
    }
}

void ng_fs_window_decide(ng_fs_window *window, ng_fs_layout layout, const ng_fs_exchange *exchange,
                         const ng_fs_chore *chore) {
    assert(layout.start % 64 == 0 && layout.end == window_at(window, layout.start).end);
    window_rounds state = {.window = window, .exchange = exchange, .chore = chore};
    window->layout = layout;
    window->context.start = layout.start;
    window->context.end = layout.end;
#pragma omp parallel num_threads(window->sharing.workers + (chore != NULL))
    play_rounds(&state);
}

void ng_fs_window_take_changes(const ng_fs_window *window, uint32_t round, uint32_t group,
                               uint64_t changed, const uint64_t *words) {
    window->changed[round % 2][group] = changed;
    for (; changed; words++) {
        const uint32_t word = ng_take_lowest(&changed, group);
        window->guesses[0][word] = window->guesses[1][word] = *words;
        *ng_fs_word(window->context.segments, window->layout.start / 64 + word) = *words;
    }
}

bool ng_fs_window_ran_out_of_memory(const ng_fs_window *window) {
    bool failed = window->from_other_shares.pairs.out_of_memory;
    for (uint32_t i = 0; i < window->sharing.workers; i++) {
        const ng_fs_worker *const worker = &window->workers[i];
        failed |= ng_fs_block_ran_out_of_memory(&worker->block) || worker->calendar.out_of_memory ||
                  worker->unsorted.out_of_memory || worker->received.out_of_memory ||
                  worker->outboxes[0].pairs.out_of_memory ||
                  worker->outboxes[1].pairs.out_of_memory;
    }
    return failed;
}
