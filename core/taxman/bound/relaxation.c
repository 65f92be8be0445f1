#include "core/taxman/bound/relaxation.h"

#include "base/compiler.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 3 * NG_TAXMAN_SOLVE_LIMIT / 2 / 64 + 1 /* in a search */, PARTS_AT_ONCE = 512 };

static size_t bytes_for(size_t size, size_t n) {
    return (size / 64 + 1) * (5 + 2 * size) * sizeof(uint64_t) +
           (3 * size + n + 1) * sizeof(uint32_t);
}

size_t ng_taxman_relaxation_bytes(uint32_t n) { return bytes_for(n + n / 2, n); }

bool ng_taxman_relaxation_reset(ng_taxman_relaxation *r, uint32_t size, uint32_t n) {
    const size_t bytes = bytes_for(size, n);
    const size_t words = size / 64 + 1;
    if (!r->memory || bytes > r->room) {
        ng_taxman_relaxation_free(r);
        /* On a large board most pages are never written, and so take no memory. */
        r->memory = calloc(1, bytes);
        if (!r->memory) return false;
        r->room = bytes;
    } else memset(r->memory, 0, bytes - (n + 1) * sizeof *r->elements);
    r->size = size;
    r->words = (uint32_t)words;
    r->graph[0] = r->memory;
    r->graph[1] = r->graph[0] + size * words;
    r->picked = r->graph[1] + size * words;
    r->on_side[0] = r->picked + words;
    r->on_side[1] = r->on_side[0] + words;
    r->is_number = r->on_side[1] + words;
    r->live = r->is_number + words;
    r->weights[0] = (int32_t *)(r->live + words);
    r->weights[1] = r->weights[0] + size;
    r->numbers = (uint32_t *)(r->weights[1] + size);
    r->elements = r->numbers + size;
    memset(r->live, UINT8_MAX, (words - 1) * sizeof *r->live);
    r->live[words - 1] = (UINT64_C(1) << size % 64) - 1;
    return true;
}

void ng_taxman_relaxation_free(ng_taxman_relaxation *relaxation) {
    free(relaxation->memory);
    *relaxation = (ng_taxman_relaxation){0};
}

/* Adds `change` to the row of each of `members`. */
static inline void add_to_rows(const ng_taxman_relaxation *r, uint32_t side,
                               const uint64_t *members, const uint64_t *restrict change) {
    const uint32_t words = r->words;
    for (uint32_t word = 0; word < words; word++)
        for (uint64_t bits = members[word]; bits;) {
            const uint32_t member = ng_take_lowest(&bits, word);
            uint64_t *restrict const row = ng_taxman_row(r, side, member);
            for (uint32_t i = 0; i < words; i++) row[i] ^= change[i];
        }
}

NG_CLONED_FOR("avx2")
void ng_taxman_pivot(ng_taxman_relaxation *r, ng_taxman_exchange exchange,
                     ng_taxman_workspace *work) {
    const uint32_t side = exchange.side;
    const uint32_t out = exchange.out;
    const uint32_t in = exchange.in;
    uint64_t *const out_row = ng_taxman_row(r, side, out);
    uint64_t *const in_row = ng_taxman_row(r, side, in);
    uint64_t *const replacing = work->rows;
    uint64_t *const replaced = work->rows + r->words;
    assert(ng_bit(out_row, in) && ng_bit(in_row, out));
    /* The two stay joined, and swap all their other live neighbours. */
    ng_clear_bit(out_row, in);
    ng_clear_bit(in_row, out);
    for (uint32_t i = 0; i < r->words; i++) {
        replacing[i] = out_row[i] & r->live[i];
        replaced[i] = in_row[i] & r->live[i];
        out_row[i] ^= replacing[i] ^ replaced[i];
        in_row[i] ^= replacing[i] ^ replaced[i];
    }
    ng_set_bit(out_row, in);
    ng_set_bit(in_row, out);
    uint64_t *const change = replaced + r->words;
    for (uint32_t turn = 0; turn < 2; turn++) {
        memcpy(change, turn ? replaced : replacing, r->words * sizeof *change);
        ng_set_bit(change, in);
        ng_set_bit(change, out);
        add_to_rows(r, side, turn ? replacing : replaced, change);
    }
    ng_clear_bit(r->picked, out);
    ng_set_bit(r->picked, in);
}

/* Reduces `vector` by those kept so far; returns its first bit that none of them starts with. */
NG_INLINE uint32_t reduce(uint64_t *vector, const uint64_t *kept, const uint32_t *kept_at,
                          uint32_t words) {
    for (uint32_t word = 0; word < words; word++)
        while (vector[word]) {
            const uint32_t first = 64 * word + (uint32_t)__builtin_ctzll(vector[word]);
            if (!kept_at[first]) return first;
            const uint64_t *const other = kept + (size_t)(kept_at[first] - 1) * words;
            for (uint32_t i = word; i < words; i++) vector[i] ^= other[i];
        }
    return UINT32_MAX;
}

NG_CLONED_FOR(NG_X86_V3)
void ng_taxman_drop_spares(ng_taxman_relaxation *r, ng_taxman_workspace *work, bool picked) {
    const uint32_t words = r->words;
    uint32_t *const kept_at = work->basis_starting_at;
    for (uint32_t side = 0; side < 2; side++) {
        memset(kept_at, 0, r->size * sizeof *kept_at);
        for (uint32_t word = 0, count = 0; word < words; word++)
            for (uint64_t bits = r->live[word] & r->on_side[side][word] & ~r->is_number[word] &
                                 (picked ? r->picked[word] : ~r->picked[word]);
                 bits;) {
                const uint32_t spare = ng_take_lowest(&bits, word);
                uint64_t *const vector = work->basis + (size_t)count * words;
                for (uint32_t i = 0; i < words; i++)
                    vector[i] = ng_taxman_row(r, side, spare)[i] & r->live[i] & r->is_number[i];
                const uint32_t first = reduce(vector, work->basis, kept_at, words);
                if (first != UINT32_MAX) kept_at[first] = ++count;
                else ng_clear_bit(r->live, spare);
            }
    }
}

static inline uint64_t gather_bits(const uint64_t *set, const uint32_t *elements, uint32_t count) {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < count; i++) bits |= (uint64_t)ng_bit(set, elements[i]) << i;
    return bits;
}

/* Copies the edges at one word of the new picks. Rows are sparse, so their words
 * give up one bit each in turn, and no loop is short enough to be mispredicted. */
NG_INLINE void copy_edges(ng_taxman_relaxation *to, const ng_taxman_relaxation *from, uint32_t side,
                          uint32_t new_word, const ng_taxman_workspace *work) {
    struct part {
        uint64_t bits;
        uint32_t pick, word;
    } parts[PARTS_AT_ONCE + MOST_WORDS];
    const uint32_t words = from->words;
    const uint64_t *const live = from->live;
    uint64_t *const graph = to->graph[side];
    const size_t new_words = to->words;
    for (uint64_t picks = to->picked[new_word] & to->on_side[side][new_word]; picks;) {
        size_t left = 0;
        while (picks && left < PARTS_AT_ONCE) {
            const uint32_t pick = ng_take_lowest(&picks, new_word);
            const uint64_t *const row = ng_taxman_row(from, side, work->old_names[pick]);
            for (uint32_t word = 0; word < words; word++) {
                parts[left] = (struct part){row[word] & live[word], pick, word};
                left += parts[left].bits != 0;
            }
        }
        while (left) {
            const size_t listed = left;
            left = 0;
            for (size_t i = 0; i < listed; i++) {
                struct part part = parts[i];
                const uint32_t other = work->new_names[ng_take_lowest(&part.bits, part.word)];
                ng_set_bit(graph + part.pick * new_words, other);
                ng_set_bit(graph + other * new_words, part.pick);
                parts[left] = part;
                left += part.bits != 0;
            }
        }
    }
}

NG_CLONED_FOR(NG_X86_V3)
bool ng_taxman_contract(ng_taxman_relaxation *to, const ng_taxman_relaxation *from, uint32_t n,
                        ng_taxman_workspace *work) {
    assert(from->words <= MOST_WORDS);
    uint32_t *const old = work->old_names;
    uint32_t size = 0;
    for (uint32_t word = 0; word < from->words; word++)
        for (uint64_t bits = from->live[word]; bits; size++) {
            old[size] = ng_take_lowest(&bits, word);
            work->new_names[old[size]] = size;
        }
    if (!ng_taxman_relaxation_reset(to, size, n)) return false;
    for (uint32_t e = 0; e < size; e++) {
        to->numbers[e] = from->numbers[old[e]];
        to->elements[to->numbers[e]] = e;
        for (uint32_t side = 0; side < 2; side++)
            to->weights[side][e] = from->weights[side][old[e]];
    }
    for (uint32_t word = 0; word < to->words; word++) {
        const uint32_t *const names = old + 64 * word;
        const uint32_t count = (uint32_t)ng_min(64, size - 64 * word);
        to->is_number[word] = gather_bits(from->is_number, names, count);
        to->picked[word] = gather_bits(from->picked, names, count);
        for (uint32_t side = 0; side < 2; side++) {
            to->on_side[side][word] = gather_bits(from->on_side[side], names, count);
            copy_edges(to, from, side, word, work);
        }
    }
    return true;
}
