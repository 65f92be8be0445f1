#include "core/factor_subtractor/engine.h"

#include "base/bits.h"
#include "base/compiler.h"
#include "core/factor_subtractor/moves.h"

ng_status ng_fs_engine_init(ng_fs_engine *engine, const ng_runner *runner, ng_fs_plan plan,
                            uint64_t saved, bool compresses, ng_error *error) {
    *engine = (ng_fs_engine){
        .runner = runner, .plan = plan, .sample_seed = (uint64_t)(ng_seconds() * 1e9)};
    ng_fs_store *const store = &engine->store;
    NG_TRY(ng_fs_store_init(store, plan.last, saved, plan.slots, ng_fs_plan_threads(&plan), error));
    store->stripe = plan.stripe;
    if (compresses) NG_TRY(ng_fs_store_add_codecs(store, error));
    return ng_primes_init(&engine->primes, (uint32_t)ng_isqrt(plan.last) + 64)
               ? NG_OK
               : NG_OUT_OF_MEMORY(error);
}

void ng_fs_engine_free(ng_fs_engine *engine) {
    ng_fs_window_free(&engine->window);
    ng_fs_store_free(&engine->store);
    ng_primes_free(&engine->primes);
}

void ng_fs_engine_cut(ng_fs_engine *engine, uint64_t count) {
    ng_fs_store_cut(&engine->store, count);
    engine->decided = 0;
}

static void decide_first_numbers(uint64_t *winners) {
    memset(winners, 0, NG_FS_FIRST_WINDOW / 8);
    for (uint64_t n = 4; n < NG_FS_FIRST_WINDOW; n++)
        for (uint64_t h = 2; h * h <= n; h++)
            if (n % h == 0 && !ng_bit(winners, n - h) && !ng_bit(winners, n - n / h))
                ng_set_bit(winners, n);
}

static uint64_t segments_before(uint64_t end) { return (end + NG_FS_SEGMENT - 1) / NG_FS_SEGMENT; }

static ng_status prepare_step(ng_fs_engine *engine, uint64_t end, ng_error *error) {
    ng_fs_store *const store = &engine->store;
    const ng_fs_plan *const plan = &engine->plan;
    if (!engine->window.workers) {
        const ng_status status =
            ng_fs_window_init(&engine->window, engine->runner->run.kernel, plan->sharing,
                              store->words, &engine->primes, plan->last, error);
        if (status != NG_OK) ng_fs_window_free(&engine->window);
        NG_TRY(status);
    }
    store->recent = ng_max(store->recent, store->count ? store->count - 1 : 0);
    store->focus[NG_FS_QUESTION] = (ng_fs_span){0};
    if (engine->partners) ng_fs_store_trim(store);
    NG_TRY(ng_fs_store_place_ahead(
        store, segments_before(end + ng_fs_longest_window(plan->sharing, plan->last)), error));
    if (engine->decided) return NG_OK;
    if (!store->count) decide_first_numbers(store->words[0]);
    engine->decided = ng_max(store->count * NG_FS_SEGMENT, NG_FS_FIRST_WINDOW);
    ng_fs_window_restart(&engine->window, engine->decided);
    return NG_OK;
}

static ng_status check_samples(ng_fs_engine *engine, uint64_t start, uint64_t end,
                               ng_error *error) {
    if (ng_fs_window_ran_out_of_memory(&engine->window)) return NG_OUT_OF_MEMORY(error);
    return ng_fs_check_samples(&engine->store, &engine->primes, engine->sample_seed, start, end,
                               error);
}

static ng_fs_layout next_window(const ng_fs_engine *engine, uint64_t start) {
    return ng_fs_lay_out(engine->plan.sharing, start, engine->plan.last);
}

typedef struct {
    ng_fs_store *store;
    uint64_t bytes;
    ng_status status;
    ng_error *error;
} piece_to_write;

static void write_piece(void *context) {
    piece_to_write *const piece = context;
    piece->status = ng_fs_store_write(piece->store, piece->bytes, piece->error);
}

/* Writes to one file take turns in the kernel, so threads cannot share them out. One writes the
 * last step's segments beside this step's windows, a little faster than those make new ones. */
static ng_status decide_and_write(ng_fs_engine *engine, ng_fs_layout layout, ng_error *error) {
    piece_to_write piece = {.store = &engine->store,
                            .bytes = (layout.end - layout.start) / NG_FS_NUMBERS_IN_A_BYTE,
                            .error = error};
    const ng_fs_chore chore = {write_piece, &piece};
    ng_fs_window_decide(&engine->window, layout, NULL, engine->plan.has_writer ? &chore : NULL);
    return piece.status;
}

/* A window has too few samples for all threads, so they wait for the step's end if they can. */
static ng_status decide_alone(ng_fs_engine *engine, uint64_t end, ng_error *error) {
    uint64_t sampled = engine->decided;
    for (bool stop = engine->decided >= end; !stop;) {
        const ng_fs_layout layout = next_window(engine, engine->decided);
        const ng_fs_span readers = {layout.start, layout.end};
        NG_TRY(ng_fs_store_focus(&engine->store, NG_FS_THIS_WINDOW, readers, error));
        stop = ng_runner_should_stop(engine->runner) || layout.end >= end;
        NG_TRY(decide_and_write(engine, layout, error));
        engine->decided = layout.end;
        if (!stop && ng_fs_plan_keeps_all_read(&engine->plan)) continue;
        NG_TRY(check_samples(engine, sampled, layout.end, error));
        sampled = layout.end;
    }
    engine->store.focus[NG_FS_THIS_WINDOW] = (ng_fs_span){0};
    return NG_OK;
}

/* One that fails goes on to the end, since the others are waiting for it. */
static ng_status decide_together(ng_fs_engine *engine, uint64_t end, ng_error *error) {
    const ng_fs_partners *const partners = engine->partners;
    const ng_fs_sharing sharing = engine->plan.sharing;
    ng_status status = NG_OK;
    for (bool stop = false; !stop && engine->decided < end;) {
        const ng_fs_layout layout = next_window(engine, engine->decided);
        stop = partners->decide_window(partners->context, &engine->window, layout,
                                       ng_runner_should_stop(engine->runner));
        engine->decided = layout.end;
        if (status == NG_OK)
            status = check_samples(engine, ng_fs_share_start(layout, sharing, sharing.share),
                                   ng_fs_share_start(layout, sharing, sharing.share + 1), error);
    }
    partners->end_windows(partners->context);
    return partners->agree(partners->context, status, error);
}

static ng_status finish_segments(ng_fs_engine *engine, ng_error *error) {
    ng_fs_store *const store = &engine->store;
    const uint64_t end = engine->decided > store->limit ? segments_before(engine->decided)
                                                        : engine->decided / NG_FS_SEGMENT;
    assert(store->count <= end && end <= store->placed);
    if (engine->partners)
        return engine->partners->finish_segments(engine->partners->context, end, error);
    while (store->count < end) {
        NG_TRY(ng_fs_store_write(store, UINT64_MAX, error));
        const uint64_t count = ng_fs_store_summarize(store, store->count, end, 1);
        for (uint64_t i = 0; i < count; i++)
            NG_TRY(ng_fs_store_finish(store, &store->summaries[i], error));
    }
    return engine->plan.has_writer ? NG_OK : ng_fs_store_write(store, UINT64_MAX, error);
}

/* A step decides a segment for each thread, which then counts and compresses it. */
ng_status ng_fs_engine_step(ng_fs_engine *engine, ng_error *error) {
    const ng_fs_partners *const partners = engine->partners;
    const uint64_t segments = engine->store.count + ng_fs_all_blocks(engine->plan.sharing);
    const uint64_t end = ng_min(segments * NG_FS_SEGMENT, engine->plan.last + 1);
    const ng_status status = prepare_step(engine, end, error);
    NG_TRY(partners ? partners->agree(partners->context, status, error) : status);
    NG_TRY(partners ? decide_together(engine, end, error) : decide_alone(engine, end, error));
    return finish_segments(engine, error);
}
