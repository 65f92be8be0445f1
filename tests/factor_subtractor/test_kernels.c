/* A kernel must follow the rule whatever the earlier outcomes are. So it can be tried on a block of
 * any size of number, after a made-up history, against a literal sweep of the same block. */
#include "core/factor_subtractor/relay.h"
#include "core/runtime/digest.h"
#include "tests/support.h"

#include <inttypes.h>
#include <sys/mman.h>

typedef struct {
    uint64_t start, end, seed;
    bool lifelike;
    uint8_t *wins; /* from `start` on, by the rule */
} history;

static bool wins(const history *past, uint64_t n) {
    static const uint64_t percent[6] = {87, 62, 2, 19, 99, 1};
    if (n >= past->start) return past->wins[n - past->start];
    return ng_digest_append(past->seed, n) % 100 < (past->lifelike ? percent[n % 6] : 80);
}

static void put_in_tail(ng_fs_tail tail, const history *past, uint64_t n) {
    if (n < past->start) *ng_fs_tail_word(tail, n) |= (uint64_t)wins(past, n) << n % 64;
}

typedef struct {
    uint32_t h, next;
} link;

/* Decides start..end by the rule, and puts every long pair's earlier numbers in the tail. */
static void follow_rule(history *past, ng_fs_tail tail) {
    const uint64_t size = past->end - past->start;
    uint32_t *const heads = allocate(size, sizeof *heads), used = 0;
    link *const links = allocate(24 * size + 9999, sizeof *links);
    for (uint64_t h = 2; h * h < past->end; h++)
        for (uint64_t n = h * ng_max(h, (past->start + h - 1) / h); n < past->end; n += h) {
            links[++used] = (link){(uint32_t)h, heads[n - past->start]};
            heads[n - past->start] = used;
        }
    for (uint64_t n = past->start; n < past->end; n++)
        for (uint32_t i = heads[n - past->start]; i; i = links[i].next) {
            const uint64_t h = links[i].h;
            past->wins[n - past->start] |= !wins(past, n - h) && !wins(past, n - n / h);
            if (h >= NG_FS_SHORT) put_in_tail(tail, past, n - n / h);
        }
    for (uint64_t back = 1; back <= ng_isqrt(past->end) + 64; back++)
        put_in_tail(tail, past, past->start - back);
    free(heads);
    free(links);
}

static void fill_rows(ng_fs_block *block, const history *past) {
    for (uint32_t h = 2; h < NG_FS_SHORT; h++) {
        uint64_t *const row = block->row_copies + h * block->row_room;
        const uint64_t first = ng_fs_first_far(block->start, h), base = first / 64 * 64;
        for (size_t i = 0; i < block->row_room; i++) row[i] = random_word();
        for (uint64_t far = first; far / (h - 1) * h < block->start + 64 * (uint64_t)block->words;
             far += h - 1) {
            row[(far - base) / 64] &= ~(UINT64_C(1) << far % 64);
            row[(far - base) / 64] |= (uint64_t)wins(past, far) << far % 64;
        }
        block->far_rows[h] = row;
    }
}

/* Two blocks, so that what the first pushes to the second is tested too. */
static void try_blocks(const ng_fs_kernel *kernel, uint64_t start, uint32_t words, uint32_t round) {
    const uint64_t size = 64 * (uint64_t)words;
    history past = {start, start + 2 * size, random_word(), round % 4, allocate(2 * size, 1)};
    const size_t bytes = ng_fs_tail_segments(past.end) * NG_FS_SEGMENT_BYTES;
    const ng_fs_tail tail = {mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                                  MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0),
                             bytes / 8 - 1};
    ck_assert(tail.words != MAP_FAILED);
    madvise(tail.words, bytes, MADV_NOHUGEPAGE);
    follow_rule(&past, tail);
    ng_fs_push_across(tail, start);
    /* Far numbers past the end were not made up, so nothing marked there is compared. */
    ng_primes primes;
    ng_fs_block block;
    ck_assert(ng_primes_init(&primes, (uint32_t)ng_isqrt(past.end) + 64));
    ck_assert(ng_fs_block_init(&block, past.end, tail, &primes));
    if (round % 3 == 0 && start >> 34 == 0) {
        block.bucket_room = (uint32_t)random_below(24);
        block.list_room = random_below(40);
    }
    for (uint64_t at = start; at < past.end; at += size) {
        ng_fs_block_place(&block, at, words);
        fill_rows(&block, &past);
        kernel->prepare(&block,
                        at - 64 * random_below(ng_min(at / 8192, 3 * (uint64_t)block.root / 64)));
        kernel->decide(&block);
    }
    for (uint64_t n = start; n < past.end; n++)
        require(wins(&past, n) != ng_fs_tail_loses(tail, n), "%" PRIu64 " in round %" PRIu32, n,
                round);
    ng_fs_block_free(&block);
    ng_primes_free(&primes);
    munmap(tail.words, bytes);
    free(past.wins);
}

START_TEST(every_kernel_follows_the_rule_after_any_history) {
    if (!ng_kernel_runs_here((ng_kernel)_i)) return;
    const ng_fs_kernel *const kernel = ng_fs_kernel_for((ng_kernel)_i);
    for (uint32_t round = 0; round < effort(68); round++) {
        const uint64_t start =
            (NG_FS_FIRST_BLOCK + random_below(UINT64_C(1) << (13 + round % 34))) / 64 * 64;
        const uint32_t most = (uint32_t)ng_min(ng_isqrt(start) / 64, start >> 36 ? 40 : 600);
        try_blocks(kernel, start, round % 5 ? most : 1 + (uint32_t)random_below(most), round);
    }
    try_blocks(kernel, (UINT64_C(1) << 32) - 64 * UINT64_C(500), 1023, 1);
    try_blocks(kernel, (UINT64_C(1) << 37) - 64 * UINT64_C(50), 100, 1);
    try_blocks(kernel, UINT64_C(100000000000000) - 64 * UINT64_C(50), 25, 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_kernel_follows_the_rule_after_any_history, NG_KERNEL_PORTABLE,
                        NG_KERNEL_AVX512 + 1);
}
