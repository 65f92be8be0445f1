#include "core/factor_subtractor/segment.h"

#include "sieve/compiler.h"

NG_CLONED_FOR("popcnt")
static void count_by_six(const uint64_t *words, uint64_t first_word, uint64_t end_word,
                         uint64_t *counts) {
    const uint64_t sixths = 0x1041041041041041;
    for (uint64_t start = first_word; start < first_word + 3; start++) {
        uint64_t found[6] = {0};
        for (uint64_t word = start; word < end_word; word += 3)
            for (uint32_t i = 0; i < 6; i++)
                found[i] +=
                    (uint64_t)__builtin_popcountll(words[word % NG_FS_SEGMENT_WORDS] & sixths << i);
        for (uint32_t i = 0; i < 6; i++) counts[(64 * start + i) % 6] += found[i];
    }
}

static void count_word(uint64_t bits, uint64_t word, uint32_t modulus, uint64_t *counts) {
    const uint32_t residue = (uint32_t)(64 * word % modulus);
    for (; bits; bits &= bits - 1) counts[(residue + (uint32_t)__builtin_ctzll(bits)) % modulus]++;
}

void ng_fs_segment_count(const uint64_t *words, uint64_t first, uint64_t last, uint32_t modulus,
                         uint64_t *counts) {
    const uint64_t first_word = first / 64, last_word = last / 64;
    uint64_t head = words[first_word % NG_FS_SEGMENT_WORDS] & UINT64_MAX << first % 64;
    const uint64_t end_mask = UINT64_MAX >> (63 - last % 64);
    if (first_word == last_word) head &= end_mask;
    else count_word(words[last_word % NG_FS_SEGMENT_WORDS] & end_mask, last_word, modulus, counts);
    count_word(head, first_word, modulus, counts);
    if (6 % modulus) {
        for (uint64_t word = first_word + 1; word < last_word; word++)
            count_word(words[word % NG_FS_SEGMENT_WORDS], word, modulus, counts);
        return;
    }
    uint64_t by_six[6] = {0};
    count_by_six(words, first_word + 1, last_word, by_six);
    for (uint32_t i = 0; i < 6; i++) counts[i % modulus] += by_six[i];
}
