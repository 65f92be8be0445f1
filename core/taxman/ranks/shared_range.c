/* A range of boards across ranks. In each round the unfinished chains of boards are shared out
 * afresh, and every rank gets as far through its batch as it can. A board that is under way then
 * goes back to the leader, with its open branches. */
#include "core/taxman/ranks/ranks.h"

static const double round_seconds = 0.5;

bool ng_taxman_has_chains_for_all_ranks(const ng_taxman_range *range) {
    const ng_team *const team = range->runner->run.team;
    if (!ng_team_is_free(team) || range->gone) return false;
    ng_list chains = ng_taxman_open_chains(range);
    const bool has_enough = chains.count >= (uint64_t)range->threads * team->size;
    ng_list_free(&chains);
    return has_enough;
}

/* One rank's chains, with what is known of their boards. The leader gets the first. */
static json_t *batch_for(const ng_taxman_range *range, const ng_list *chains, uint32_t rank,
                         uint32_t ranks) {
    json_t *const firsts = json_array();
    json_t *const boards = json_array();
    bool ok = !chains->out_of_memory;
    for (size_t i = rank; i < chains->count; i += ranks) {
        const uint32_t first = (uint32_t)chains->items[i];
        ok &= !json_array_append_new(firsts, json_count(first));
        for (uint32_t n = first, end = ng_taxman_end_of_chain(range, first); rank && n < end; n++)
            if (range->records[n].picks)
                ok &=
                    !json_array_append_new(boards, ng_taxman_record_to_json(&range->records[n], n));
    }
    json_t *const batch =
        json_pack("{sososisb}", "chains", firsts, "boards", boards, "last", (int)range->job.last,
                  "double_check", range->runner->run.double_check);
    if (!ok) json_decref(batch);
    return ok ? batch : NULL;
}

static ng_status work_on_batch(const ng_taxman_range *range, const json_t *batch, double deadline,
                               ng_error *error) {
    const json_t *const firsts = json_object_get(batch, "chains");
    ng_list chains = {.out_of_memory = !batch};
    for (size_t i = 0; i < json_array_size(firsts); i++)
        ng_list_add(&chains, (uint64_t)json_integer_value(json_array_get(firsts, i)));
    const ng_status status = ng_taxman_work_on_chains(
        range, &chains, &(ng_taxman_allowance){.deadline = deadline}, error);
    ng_list_free(&chains);
    return status;
}

static ng_status take_back(ng_taxman_range *range, json_t *reply, ng_error *error) {
    const json_t *const boards = json_object_get(reply, "boards");
    ng_status status = NG_OK;
    for (size_t i = 0; status == NG_OK && i < json_array_size(boards); i++) {
        json_t *const board = json_array_get(boards, i);
        range->records[json_integer_value(json_object_get(board, "n"))].nodes +=
            (uint64_t)json_integer_value(json_object_get(board, "nodes"));
        status = ng_taxman_record_from_json(range->records, board, error);
    }
    json_decref(reply);
    return status;
}

ng_status ng_taxman_distribute_chains(ng_taxman_range *range, ng_error *error) {
    ng_team *const team = ng_runner_recruit(range->runner, &ng_taxman_range_role);
    ng_list chains = ng_taxman_open_chains(range);
    for (uint32_t rank = 1; rank < team->size; rank++)
        ng_team_send_json(team, rank, batch_for(range, &chains, rank, team->size));
    json_t *const own = batch_for(range, &chains, 0, team->size);
    ng_list_free(&chains);
    ng_status status = work_on_batch(range, own, ng_seconds() + round_seconds, error);
    json_decref(own);
    status = ng_team_agree(team, status, error);
    for (uint32_t rank = 1; rank < team->size; rank++) {
        const ng_status taken =
            take_back(range, ng_team_receive_json(team, rank), status == NG_OK ? error : NULL);
        if (status == NG_OK) status = taken;
    }
    ng_team_release(team);
    return status;
}

static ng_status work_for_leader(ng_taxman_range *range, ng_runner *runner, const json_t *batch,
                                 ng_run run, ng_error *error) {
    const double deadline = ng_seconds() + round_seconds;
    const uint32_t last = (uint32_t)json_integer_value(json_object_get(batch, "last"));
    run.double_check = json_is_true(json_object_get(batch, "double_check"));
    NG_TRY(ng_runner_init(runner, &run, NULL, NULL, error));
    NG_TRY(ng_taxman_range_init(range, &(ng_taxman_job){.first = last, .last = last}, NULL, runner,
                                error));
    NG_TRY(ng_taxman_records_from_json(range->records, batch, error));
    return work_on_batch(range, batch, deadline, error);
}

static void serve(ng_team *team, const ng_run *run) {
    json_t *const batch = ng_team_receive_json(team, 0);
    ng_taxman_range range = {0};
    ng_runner runner;
    ng_error error;
    ng_team_agree(team, work_for_leader(&range, &runner, batch, *run, &error), &error);
    json_t *const boards = json_array();
    for (uint32_t n = 1; range.records && n <= range.job.last; n++) {
        if (!range.records[n].picks) continue;
        json_t *const board = ng_taxman_record_to_json(&range.records[n], n);
        json_object_set_new(board, "nodes", json_count(range.records[n].nodes));
        if (json_array_append_new(boards, board)) team->abort(team, "out of memory");
    }
    ng_team_send_json(team, 0, json_pack("{so}", "boards", boards));
    json_decref(batch);
    ng_taxman_range_free(&range);
    ng_team_next_order(team);
}

const ng_role ng_taxman_range_role = {"taxman range", serve};
