/* A window must follow the rule whatever the earlier outcomes are. So it can be tried on numbers of
 * any size, after a made-up history, against a literal sweep of the same numbers. */
#include "base/digest.h"
#include "core/factor_subtractor/store/segment.h"
#include "core/factor_subtractor/window/window.h"
#include "tests/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>

typedef enum { LIFELIKE, MOSTLY_WINNERS, MOSTLY_LOSERS } history_kind;

typedef struct {
    uint64_t start, end, seed;
    history_kind kind;
    uint8_t *wins;       /* from `start` on, by the rule */
    uint64_t **segments; /* the earlier outcomes that a pair reads; the rest are never touched */
} history;

static bool wins(const history *past, uint64_t n) {
    static const uint64_t percent[3][6] = {
        {87, 62, 2, 19, 99, 1}, {80, 80, 80, 80, 80, 80}, {30, 30, 30, 30, 30, 30}};
    if (n >= past->start) return past->wins[n - past->start];
    return ng_digest_append(past->seed, n) % 100 < percent[past->kind][n % 6];
}

/* Notes an earlier outcome in the table as it reads it. */
static bool loses(const history *past, uint64_t n) {
    const bool is_winner = wins(past, n);
    if (n < past->start) *ng_fs_word(past->segments, n / 64) |= (uint64_t)is_winner << n % 64;
    return !is_winner;
}

typedef struct {
    uint32_t h, next;
} link;

static void follow_rule(const history *past) {
    const uint64_t size = past->end - past->start;
    uint32_t *const heads = allocate(size, sizeof *heads);
    uint32_t used = 0;
    link *const links = allocate(24 * size + 9999, sizeof *links);
    for (uint64_t h = 2; h * h < past->end; h++)
        for (uint64_t n = h * ng_max(h, (past->start + h - 1) / h); n < past->end; n += h) {
            links[++used] = (link){(uint32_t)h, heads[n - past->start]};
            heads[n - past->start] = used;
        }
    for (uint64_t n = past->start; n < past->end; n++)
        for (uint32_t i = heads[n - past->start]; i; i = links[i].next) {
            const bool near_loses = loses(past, n - links[i].h);
            const bool far_loses = loses(past, n - n / links[i].h);
            past->wins[n - past->start] |= near_loses && far_loses;
        }
    free(heads);
    free(links);
}

static size_t segments_in(const history *past) { return past->end / NG_FS_SEGMENT + 2; }

static history make_up_history(uint64_t start, uint64_t end, history_kind kind) {
    history past = {start, end, random_word(), kind, allocate(end - start, 1), NULL};
    const size_t bytes = segments_in(&past) * NG_FS_SEGMENT_BYTES;
    uint64_t *const words = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    ck_assert(words != MAP_FAILED);
    madvise(words, bytes, MADV_NOHUGEPAGE);
    past.segments = allocate(segments_in(&past), sizeof *past.segments);
    for (size_t i = 0; i < segments_in(&past); i++)
        past.segments[i] = words + i * NG_FS_SEGMENT_WORDS;
    follow_rule(&past);
    return past;
}

static void forget_history(const history *past) {
    munmap(past->segments[0], segments_in(past) * NG_FS_SEGMENT_BYTES);
    free(past->segments);
    free(past->wins);
}

/* The kernel under test, which the misleading one calls. */
static const ng_fs_kernel *honest_kernel;

/* Every forecast of a winner is noise, and there are no sure ones but multiples of 6, at random. */
static void fill_misleading_lookups(const ng_fs_context *context, ng_fs_lookups *lookups) {
    honest_kernel->fill_lookups(context, lookups);
    for (uint64_t word = 0; word < lookups->words; word++) {
        const uint64_t in_table = lookups->start / 64 + word;
        const uint64_t sixths = UINT64_C(0x1041041041041041) << 2 * (in_table % 3);
        lookups->likely_winners[word] = ng_digest_append(1, in_table);
        lookups->sure_winners[word] = ng_digest_append(2, in_table) & sixths;
    }
}

/* Some pairs are pushed so often that their numbers' counts overflow. */
static void prepare_with_repeats(ng_fs_block *block, const ng_list *pushed) {
    ng_list pairs = {0};
    ng_list_add_all(&pairs, pushed->items, pushed->count);
    for (uint32_t h = NG_FS_SHORT; h < 2 * NG_FS_SHORT; h++)
        for (uint32_t i = 0; i < 300; i++)
            ng_list_add(&pairs, ng_fs_pack_pair(h, (block->start + h - 1) / h));
    honest_kernel->prepare(block, &pairs);
    ng_list_free(&pairs);
}

/* Turns all that the blocks after the first have guessed into its opposite, for the next round. */
static bool spoil_guesses(void *rounds, ng_fs_window *window, uint32_t round, bool changed) {
    const ng_fs_layout layout = window->layout;
    const uint64_t words = (layout.end - layout.start) / 64;
    *(uint32_t *)rounds = (uint32_t)ng_max(*(uint32_t *)rounds, round);
    for (uint64_t word = layout.block_words; word < words; word++) {
        if (round == NG_FS_FORECAST || round == NG_FS_GUESS)
            window->guesses[round % 2][word] ^= UINT64_MAX;
        if (round == NG_FS_CORRECT)
            window->changed[round % 2][word / 64] |= UINT64_C(1) << word % 64;
    }
    return changed || round == NG_FS_CORRECT;
}

/* Returns the most rounds that a window took, if it was misled. */
static uint32_t decide_and_compare(const history *past, ng_kernel kernel, uint32_t workers,
                                   bool mislead) {
    const ng_fs_sharing sharing = {workers, 1, 0};
    ng_primes primes;
    ck_assert(ng_primes_init(&primes, (uint32_t)ng_isqrt(past->end) + 64));
    ng_fs_window *const window = allocate(1, sizeof *window);
    assert_ok(ng_fs_window_init(window, kernel, sharing, past->segments, &primes, past->end - 1,
                                &last_error));
    honest_kernel = window->kernel;
    const ng_fs_kernel misleading = {fill_misleading_lookups, honest_kernel->forecast,
                                     prepare_with_repeats, honest_kernel->decide};
    if (mislead) window->kernel = &misleading;
    ng_fs_window_restart(window, past->start);
    uint32_t rounds = 0;
    const ng_fs_exchange spoiler = {spoil_guesses, &rounds};
    for (uint64_t start = past->start; start < past->end; start = window->layout.end)
        ng_fs_window_decide(window, ng_fs_lay_out(sharing, start, past->end - 1),
                            mislead ? &spoiler : NULL, NULL);
    for (uint64_t n = past->start; n < past->end; n++)
        require(wins(past, n) == ng_fs_wins(past->segments, n),
                "%" PRIu64 " after %" PRIu64 ", with %" PRIu32 " blocks", n, past->start, workers);
    ng_fs_window_free(window);
    free(window);
    ng_primes_free(&primes);
    return rounds;
}

static uint32_t try_numbers(uint64_t start, uint64_t size, history_kind kind, uint32_t workers,
                            bool mislead) {
    const history past = make_up_history(start / 64 * 64, (start / 64 + size / 64) * 64, kind);
    for (uint64_t word = past.start / 64; word < past.end / 64; word++)
        *ng_fs_word(past.segments, word) = random_word();
    const uint32_t rounds = decide_and_compare(&past, kernel_under_test, workers, mislead);
    forget_history(&past);
    return rounds;
}

START_TEST(windows_follow_the_rule_after_any_history) {
    static const uint32_t workers[] = {1, 2, 3, 8, 64};
    for (uint32_t trial = 0; trial < (IS_EMULATED ? 24 : effort(34)); trial++) {
        const uint64_t start = NG_FS_FIRST_WINDOW + random_below(UINT64_C(1) << (13 + trial % 34));
        const uint64_t most = start >> 36 ? 3000 : ng_min(start, 200000);
        try_numbers(start, 64 + random_below(most), (history_kind)random_below(3),
                    workers[random_below(NG_LENGTH(workers))], trial % 4 == 3);
    }
}
END_TEST

START_TEST(full_size_blocks_follow_the_rule_across_2_to_the_32) {
    const uint64_t block = NG_FS_LEAST_BLOCK;
    try_numbers((UINT64_C(1) << 32) - 4 * block - 6400, 7 * block, LIFELIKE, 3, false);
    try_numbers(UINT64_C(1) << 35, 7 * block, LIFELIKE, 2, false);
}
END_TEST

START_TEST(the_largest_numbers_follow_the_rule) {
    try_numbers((UINT64_C(1) << 37) - 3200, 6400, LIFELIKE, 1, false);
    try_numbers(UINT64_C(100000000000000) - 3200, 3200, LIFELIKE, 1, false);
}
END_TEST

START_TEST(a_bad_first_guess_costs_only_rounds) {
    const uint32_t rounds = try_numbers(9000000, 400000, LIFELIKE, 32, true);
    ck_assert_uint_ge(rounds, NG_FS_CORRECT + 2);
    ck_assert_uint_lt(rounds, NG_FS_CORRECT + 32);
    try_numbers(1000000000, 5 * NG_FS_LEAST_BLOCK, MOSTLY_LOSERS, 4, true);
}
END_TEST

START_TEST(calendar_gives_each_pair_back_in_its_own_window) {
    enum { WINDOWS = 300, PUSHES = 20 };
    ng_fs_calendar *const calendar = allocate(1, sizeof *calendar);
    uint64_t now = 0;
    uint64_t waiting = 0;
    for (uint32_t i = 0; i <= WINDOWS; i++) {
        const uint64_t before = now;
        now += i < WINDOWS ? 1 + random_below(UINT64_C(1) << random_below(24)) : UINT64_C(1) << 46;
        ng_list pushed = {0};
        ng_list due = {0};
        ng_fs_calendar_advance(calendar, now, &due);
        for (uint32_t j = 0; i < WINDOWS && j < PUSHES; j++) {
            const uint32_t h =
                NG_FS_SHORT + (uint32_t)random_below(UINT64_C(1) << random_below(23));
            const uint64_t k = before / h + 1 + random_below(UINT64_C(1) << random_below(20));
            ng_list_add(&pushed, ng_fs_pack_pair(h, k));
            waiting += h * k;
        }
        ng_fs_calendar_add(calendar, &pushed, &due);
        for (size_t j = 0; j < due.count; j++) {
            const uint64_t n = ng_fs_packed_n(due.items[j]);
            require(before <= n && n < now, "%" PRIu64, n);
            waiting -= n;
        }
        ng_list_free(&pushed);
        ng_list_free(&due);
    }
    ck_assert_uint_eq(waiting, 0);
    ng_fs_calendar_free(calendar);
    free(calendar);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, windows_follow_the_rule_after_any_history);
    tcase_add_test(tests, full_size_blocks_follow_the_rule_across_2_to_the_32);
    if (IS_EMULATED)
        puts("Skipped the largest numbers: an emulator has no room for their address space.");
    else tcase_add_test(tests, the_largest_numbers_follow_the_rule);
    tcase_add_test(tests, a_bad_first_guess_costs_only_rounds);
    tcase_add_test(tests, calendar_gives_each_pair_back_in_its_own_window);
}
