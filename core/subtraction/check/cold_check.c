#include "core/subtraction/check/cold_check.h"

#include "base/bits.h"
#include "base/compiler.h"

enum {
    BLOCK = 1 << 20,
    CONVOLUTION_BYTES = 64, /* for each heap, with GMP's scratch space */
};

static const uint64_t all_right = UINT64_MAX, no_memory = UINT64_MAX - 1;

ng_status ng_sub_checker_init(ng_sub_checker *checker, const ng_sub_set *set, bool misere,
                              uint64_t limit, ng_runner *runner, ng_error *error) {
    *checker = (ng_sub_checker){.set = set, .misere = misere, .limit = limit};
    if (ng_sub_is_sieved(set)) return NG_OK;
    return ng_sub_list_members(set, limit, runner, &checker->members, error);
}

void ng_sub_checker_free(ng_sub_checker *checker) {
    ng_list_free(&checker->members);
    ng_list_free(&checker->cold[0]);
    ng_list_free(&checker->cold[1]);
}

static uint64_t convolved_heaps(const ng_sub_checker *checker) {
    return ng_min(checker->limit + 1, NG_SUB_CONVOLVED);
}

uint64_t ng_sub_checker_bytes(const ng_sub_checker *checker, uint32_t threads) {
    const uint64_t numbers =
        checker->members.count + checker->cold[0].count + checker->cold[1].count;
    return numbers * sizeof(uint64_t) + convolved_heaps(checker) * CONVOLUTION_BYTES +
           (uint64_t)threads * BLOCK / 2;
}

void ng_sub_checker_add(ng_sub_checker *checker, const uint64_t *cold, size_t count) {
    for (size_t i = 0; i < count; i++) ng_list_add(&checker->cold[cold[i] % 2], cold[i]);
}

static uint64_t first_cold(const ng_sub_checker *checker) {
    if (!checker->misere) return 0;
    if (ng_sub_is_sieved(checker->set)) return ng_sub_lone_member(checker->set);
    return checker->members.count ? checker->members.items[0] : UINT64_MAX;
}

/* Marks the heaps from `first` to `end` that are `move` above a cold position. */
static void push(const ng_sub_checker *checker, uint64_t move, uint64_t first, uint64_t end,
                 uint64_t *hot) {
    for (const ng_list *cold = checker->cold; cold < checker->cold + 2; cold++)
        for (size_t i = ng_list_below(cold, first - ng_min(first, move));
             i < cold->count && cold->items[i] + move < end; i++)
            ng_set_bit(hot, cold->items[i] + move - first);
}

/* `window` has the set's bits from `start` on. */
static void pull(const ng_sub_checker *checker, const uint64_t *window, uint64_t start,
                 uint64_t first, uint64_t end, uint64_t *hot) {
    const uint64_t parity = ng_sub_parity(checker->set);
    for (uint64_t n = first; n < end; n++) {
        const ng_list *const cold = &checker->cold[n % 2 ^ parity];
        bool moves = false;
        for (size_t i = 0; !moves && i < cold->count && cold->items[i] < n; i++) {
            const uint64_t move = n - cold->items[i];
            moves = move / 2 >= start ? ng_bit(window, move / 2 - start)
                                      : ng_sub_sieved_has(checker->set, move);
        }
        hot[(n - first) / 64] |= (uint64_t)moves << (n - first) % 64;
    }
}

static uint64_t first_wrong(const ng_sub_checker *checker, uint64_t first, uint64_t end) {
    uint64_t *const hot = calloc(3 * BLOCK / 64 + 2, sizeof *hot);
    uint64_t *const cold = hot + BLOCK / 64;
    uint64_t *const window = cold + BLOCK / 64;
    if (!hot) return no_memory;
    uint64_t wrong = all_right;
    push(checker, 0, first, end, cold);
    for (size_t i = 0; i < checker->members.count && checker->members.items[i] < end; i++)
        push(checker, checker->members.items[i], first, end, hot);
    if (ng_sub_is_sieved(checker->set)) {
        const uint64_t start = end / 2 + 1 - ng_min(end / 2 + 1, BLOCK);
        push(checker, ng_sub_lone_member(checker->set), first, end, hot);
        if (ng_sub_sieve(checker->set, window, start, BLOCK))
            pull(checker, window, start, first, end, hot);
        else wrong = no_memory;
    }
    for (uint64_t n = first, least = first_cold(checker); n < end && wrong == all_right; n++)
        if ((n < least || ng_bit(hot, n - first)) == ng_bit(cold, n - first)) wrong = n;
    free(hot);
    return wrong;
}

/* With 32 bits for each heap, the product of the two sets counts each heap's moves to cold ones. */
static uint64_t first_wrong_by_convolution(const ng_sub_checker *checker, uint64_t end) {
    /* GMP aborts if it runs out of memory. */
    if (ng_available_memory() < end * CONVOLUTION_BYTES) return no_memory;
    mpz_t moves;
    mpz_t cold;
    mpz_t product;
    mpz_inits(moves, cold, product, NULL);
    for (uint64_t n = end; n-- > 0;) {
        if (ng_sub_is_sieved(checker->set) ? ng_sub_sieved_has(checker->set, n)
                                           : ng_list_has(&checker->members, n))
            mpz_setbit(moves, 32 * n);
        if (ng_list_has(&checker->cold[n % 2], n)) mpz_setbit(cold, 32 * n);
    }
    mpz_mul(product, moves, cold);
    uint64_t wrong = all_right;
    for (uint64_t n = first_cold(checker); n < end && wrong == all_right; n++) {
        const bool is_hot = (uint32_t)(mpz_getlimbn(product, (mp_size_t)(n / 2)) >> 32 * (n % 2));
        if (is_hot == mpz_tstbit(cold, 32 * n)) wrong = n;
    }
    mpz_clears(moves, cold, product, NULL);
    return wrong;
}

ng_status ng_sub_spot_check(const ng_sub_checker *checker, uint64_t first, uint64_t end,
                            ng_error *error) {
    for (; first < end; first += BLOCK) {
        const uint64_t wrong = first_wrong(checker, first, ng_min(first + BLOCK, end));
        if (wrong != all_right) return wrong == no_memory ? NG_OUT_OF_MEMORY(error) : NG_MISMATCH;
    }
    return NG_OK;
}

ng_status ng_sub_check_on(ng_sub_checker *checker, uint64_t end, uint32_t threads,
                          ng_error *error) {
    if (checker->cold[0].out_of_memory || checker->cold[1].out_of_memory)
        return NG_OUT_OF_MEMORY(error);
    const uint64_t from = checker->checked;
    const uint64_t to = ng_min(end, from + (uint64_t)threads * BLOCK);
    const uint64_t convolved = convolved_heaps(checker);
    uint64_t wrong = from < convolved && to >= convolved
                         ? first_wrong_by_convolution(checker, convolved)
                         : all_right;
#pragma omp parallel for schedule(dynamic) num_threads(threads) reduction(min : wrong)
    for (uint64_t first = from; first < to; first += BLOCK)
        wrong = ng_min(wrong, first_wrong(checker, first, ng_min(first + BLOCK, to)));
    if (wrong == no_memory) return NG_OUT_OF_MEMORY(error);
    if (wrong != all_right) return NG_DISAGREE(error, "heap %" PRIu64, wrong);
    checker->checked = to;
    return NG_OK;
}
