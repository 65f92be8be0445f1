/* Witnesses give what the long moves reach, so only the few exceptions to the wheel tie a heap to
 * the last ones. That tie soon fades. So each thread starts its chunk a little early from a guess,
 * and the chunk counts only if by then it agrees with the chunk before. A heap of a rare class may
 * change those after it, so its tile is done again on one thread. */
#include "base/bits.h"
#include "base/compiler.h"
#include "base/memory.h"
#include "core/subtraction/nim/method.h"
#include "core/subtraction/nim/witnesses.h"

enum {
    LONGEST_CHUNK = 64, /* tiles */
    SHORTEST_CHUNK = 2,
    CHUNKS_FOR_A_THREAD = 2,
    MOST_CHUNKS = 512,
    GROWTH = 8,    /* of a step, over what the last one finished */
    WARM_UP = 512, /* heaps */
};

typedef struct {
    uint64_t tiles;                 /* that it finished */
    uint64_t with_witnesses;        /* a bit for each of those that has a new one */
    uint16_t assumed[NG_SUB_GROUP]; /* the values just before it */
} chunk;

typedef struct {
    const ng_sub_partners *partners;
    uint32_t threads;
    uint64_t tiles, most_chunks; /* in all, and in a step */
    ng_sub_witnesses witnesses;
    bool has_given_up;

    uint64_t done;               /* heaps, in whole tiles */
    uint64_t stride;             /* tiles to try in the next step; 0 to go heap by heap */
    uint32_t last[NG_SUB_GROUP]; /* the values before `done`, as a bit each */
    uint16_t *values;            /* of a step */
    uint64_t learnt;             /* of those, in a tile that is not yet whole */
    chunk chunks[MOST_CHUNKS];
} by_value;

static void add_witnesses(by_value *method, uint64_t tile) {
    const uint64_t first = method->done + tile * NG_SUB_TILE;
    const uint16_t *const values = method->values + tile * NG_SUB_TILE;
    for (uint64_t start = 0; start < NG_SUB_WHEEL; start++) {
        const uint32_t common = method->witnesses.common.values[(first + start) % NG_SUB_WHEEL];
        for (uint64_t i = start; i < NG_SUB_TILE; i += NG_SUB_WHEEL)
            if (!(common >> values[i] & 1))
                ng_sub_witnesses_add(&method->witnesses, first + i, values[i]);
    }
}

static void pass_tiles(by_value *method, uint64_t tiles) {
    const uint16_t *const last = method->values + tiles * NG_SUB_TILE - NG_SUB_GROUP;
    for (size_t i = 0; i < NG_SUB_GROUP; i++) method->last[i] = 1U << last[i];
    method->done += tiles * NG_SUB_TILE;
}

static ng_status learn(void *state, const uint16_t *values, size_t count, ng_error *error) {
    (void)error;
    by_value *const method = state;
    for (size_t i = 0; i < count && !method->has_given_up; i++) {
        method->has_given_up = values[i] >= NG_SUB_FEW_VALUES;
        method->values[method->learnt++] = values[i];
        if (method->learnt < NG_SUB_TILE || method->has_given_up) continue;
        add_witnesses(method, 0);
        pass_tiles(method, 1);
        method->learnt = 0;
    }
    return NG_OK;
}

/* Returns how many of the tile's heaps are of a rare class. */
static uint64_t settle_heap_by_heap(by_value *method) {
    ng_sub_witnesses *const witnesses = &method->witnesses;
    const ng_sub_wheel *const wheel = &witnesses->wheel;
    uint32_t padded[NG_SUB_GROUP + NG_SUB_TILE];
    uint32_t *const bits =
        (uint32_t *)memcpy(padded, method->last, sizeof method->last) + NG_SUB_GROUP;
    const ng_sub_classes *assumed = &witnesses->frequent;
    if (!ng_sub_witnesses_reach(witnesses, assumed, method->done, bits)) {
        assumed = &witnesses->common;
        method->has_given_up = !ng_sub_witnesses_reach(witnesses, assumed, method->done, bits);
    }
    uint64_t rare = 0;
    for (uint32_t i = 0; i < NG_SUB_TILE && !method->has_given_up; i++) {
        uint32_t seen = bits[i];
        for (uint32_t j = 0; j < wheel->exceptions.count; j++)
            seen |= *(bits + i - wheel->exceptions.moves[j]);
        method->has_given_up = seen >= UINT32_MAX / 2;
        bits[i] = ~seen & (seen + 1);
        method->values[i] = (uint16_t)__builtin_ctz(bits[i] | 1U << 31);
        if (ng_sub_is_among(assumed, method->done + i, method->values[i])) continue;
        rare += !ng_sub_is_among(&witnesses->frequent, method->done + i, method->values[i]);
        ng_sub_wheel_push(wheel, bits + i, NG_SUB_TILE - i);
    }
    if (!method->has_given_up) add_witnesses(method, 0);
    return rare;
}

NG_CLONED_FOR(NG_X86_V4, NG_X86_V3)
static bool are_all_among(const ng_sub_classes *classes, uint64_t first, const uint32_t *bits) {
    enum { TURNS = 8 * NG_SUB_WHEEL }; /* a whole number of vectors */
    uint32_t allowed[TURNS];
    for (size_t i = 0; i < TURNS; i++)
        allowed[i] = i < NG_SUB_WHEEL ? classes->values[(first + i) % NG_SUB_WHEEL]
                                      : allowed[i - NG_SUB_WHEEL];
    uint32_t others = 0;
    for (size_t start = 0; start < NG_SUB_TILE; start += TURNS)
        for (size_t i = 0; i < ng_min(TURNS, NG_SUB_TILE - start); i++)
            others |= bits[start + i] & ~allowed[i];
    return !others;
}

/* Witnesses within the tile before only spoil the guess. */
static void warm_up(const by_value *method, uint64_t first, uint32_t *bits, chunk *report) {
    uint16_t values[WARM_UP];
    ng_sub_witnesses_reach(&method->witnesses, &method->witnesses.common, first - NG_SUB_TILE,
                           bits);
    ng_sub_mex_of_few(bits + NG_SUB_TILE - WARM_UP, values, WARM_UP,
                      &method->witnesses.wheel.exceptions);
    memcpy(report->assumed, values + WARM_UP - NG_SUB_GROUP, sizeof report->assumed);
}

static void settle_chunk(by_value *method, uint64_t index, uint64_t length) {
    const ng_sub_witnesses *const witnesses = &method->witnesses;
    _Alignas(64) uint32_t padded[NG_SUB_GROUP + NG_SUB_TILE];
    uint32_t *const bits = padded + NG_SUB_GROUP;
    uint32_t *const last = bits + NG_SUB_TILE - NG_SUB_GROUP;
    chunk *const report = &method->chunks[index];
    const uint64_t start = index * length * NG_SUB_TILE;
    if (index) warm_up(method, method->done + start, bits, report);
    else memcpy(last, method->last, sizeof method->last);
    const uint64_t tiles = ng_min(length, method->tiles - (method->done + start) / NG_SUB_TILE);
    uint64_t tile = 0;
    uint64_t with_witnesses = 0;
    for (; tile < tiles; tile++) {
        const uint64_t offset = start + tile * NG_SUB_TILE;
        const uint64_t first = method->done + offset;
        memcpy(padded, last, sizeof method->last);
        if (!ng_sub_witnesses_reach(witnesses, &witnesses->frequent, first, bits) ||
            ng_sub_mex_of_few(bits, method->values + offset, NG_SUB_TILE,
                              &witnesses->wheel.exceptions) == UINT32_MAX)
            break;
        if (are_all_among(&witnesses->common, first, bits)) continue;
        if (!are_all_among(&witnesses->frequent, first, bits)) break;
        ng_set_bit(&with_witnesses, tile);
    }
    report->tiles = tile;
    report->with_witnesses = with_witnesses;
}

/* Returns how many tiles are right. */
static uint64_t settle_chunks(by_value *method, uint64_t count, uint64_t length) {
    const ng_sub_partners *const partners = method->partners;
    const uint64_t first = ng_sub_piece_start(partners, count, ng_sub_share(partners));
    const uint64_t end = ng_sub_piece_start(partners, count, ng_sub_share(partners) + 1);
#pragma omp parallel for schedule(dynamic) num_threads(method->threads) if (end - first > 1)
    for (uint64_t i = first; i < end; i++) settle_chunk(method, i, length);
    ng_sub_all_gather(partners, method->chunks, count, sizeof *method->chunks);
    ng_sub_all_gather(partners, method->values, count,
                      length * NG_SUB_TILE * sizeof *method->values);
    uint64_t tiles = 0;
    for (uint64_t i = 0; i < count && tiles == i * length; i++) {
        const chunk *const report = &method->chunks[i];
        if (i && memcmp(report->assumed, method->values + tiles * NG_SUB_TILE - NG_SUB_GROUP,
                        sizeof report->assumed) != 0)
            break;
        for (uint64_t left = report->with_witnesses; left;)
            add_witnesses(method, tiles + ng_take_lowest(&left, 0));
        tiles += report->tiles;
    }
    return tiles;
}

static ng_status step(void *state, ng_sub_values *found, ng_error *error) {
    by_value *const method = state;
    const uint64_t first = method->done;
    const uint64_t wanted = ng_min(ng_max(method->stride, 1), method->tiles - first / NG_SUB_TILE);
    const uint64_t length =
        ng_min(ng_max((wanted - 1) / method->most_chunks + 1, SHORTEST_CHUNK), LONGEST_CHUNK);
    const uint64_t count = ng_min((wanted + length - 1) / length, method->most_chunks);
    const uint64_t end = ng_min(first / NG_SUB_TILE + count * length, method->tiles) * NG_SUB_TILE;
    ng_sub_witnesses_arrange(&method->witnesses);
    const bool ok = ng_sub_wheel_fill(&method->witnesses.wheel, end, method->threads) &&
                    !method->witnesses.out_of_memory;
    NG_TRY(ng_sub_agree(method->partners, ok ? NG_OK : NG_OUT_OF_MEMORY(error), error));
    uint64_t tiles =
        method->stride && !method->has_given_up ? settle_chunks(method, count, length) : 0;
    method->stride = ng_min(GROWTH * tiles, method->most_chunks * LONGEST_CHUNK);
    if (!tiles && !method->has_given_up) {
        const uint64_t rare_heaps = settle_heap_by_heap(method);
        method->stride = rare_heaps > 1 ? 0 : 1;
        tiles = method->has_given_up ? 0 : 1;
    }
    assert((tiles == 0) == method->has_given_up);
    if (tiles) pass_tiles(method, tiles);
    *found = (ng_sub_values){first, tiles * NG_SUB_TILE, method->values,
                             method->witnesses.value_count - 1};
    return NG_OK;
}

static uint64_t most_chunks(const ng_sub_nim_task *task, uint32_t threads) {
    return ng_min(CHUNKS_FOR_A_THREAD * ng_sub_all_threads(task->partners, threads), MOST_CHUNKS);
}

static uint64_t step_bytes(const ng_sub_nim_task *task, uint32_t threads) {
    const uint64_t tiles = task->limit / NG_SUB_TILE + 1;
    return ng_min(most_chunks(task, threads) * LONGEST_CHUNK, tiles + LONGEST_CHUNK) * NG_SUB_TILE *
           sizeof(uint16_t);
}

static ng_status peak_bytes(const ng_sub_nim_task *task, const ng_runner *runner, uint32_t largest,
                            uint64_t *bytes, ng_error *error) {
    (void)largest, (void)error;
    *bytes = task->other_bytes + step_bytes(task, runner->run.threads) + task->limit / 8;
    return NG_OK;
}

static ng_status open_by_value(void **state, const ng_sub_nim_task *task, ng_runner *runner,
                               ng_error *error) {
    by_value *const method = calloc(1, sizeof *method);
    *state = method;
    if (!method) return NG_OUT_OF_MEMORY(error);
    method->partners = task->partners;
    method->threads = runner->run.threads;
    method->tiles = task->limit / NG_SUB_TILE + 1;
    method->most_chunks = most_chunks(task, method->threads);
    method->witnesses.kernel = ng_sub_kernel_for(ng_runner_kernel_without_vbmi2(runner));
    uint64_t bytes = 0;
    NG_TRY(peak_bytes(task, runner, 0, &bytes, error));
    NG_TRY(ng_runner_has_memory(runner, bytes, error));
    method->values = ng_pages_alloc(step_bytes(task, method->threads));
    if (!method->values) return NG_OUT_OF_MEMORY(error);
    return ng_sub_wheel_init(&method->witnesses.wheel, task->set, method->tiles * NG_SUB_TILE,
                             runner, error);
}

static void close_by_value(void *state) {
    by_value *const method = state;
    if (!method) return;
    ng_sub_witnesses_free(&method->witnesses);
    ng_pages_free(method->values);
    free(method);
}

const ng_sub_nim_method ng_sub_by_value = {peak_bytes, open_by_value, learn, step, close_by_value};
