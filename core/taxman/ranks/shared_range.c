/* A range of boards across ranks. In each round the unfinished chains of boards are dealt out
 * afresh, and every rank gets as far through its hand as it can. A board that is under way then
 * goes back in the pack, with its open branches. */
#include "base/compiler.h"
#include "core/taxman/search/range.h"

static const double round_seconds = 0.5;

static ng_status play_hand(ng_taxman_solver *solver, const json_t *hand, double deadline,
                           ng_error *error) {
    ng_status status = NG_OK;
#pragma omp parallel for schedule(dynamic) num_threads(solver->threads)
    for (size_t i = 0; i < json_array_size(hand); i++) {
        ng_error problem;
        const uint32_t first = (uint32_t)json_integer_value(json_array_get(hand, i));
        const ng_status outcome = ng_taxman_work_on_chain(solver, first, deadline, &problem);
        if (outcome == NG_OK) continue;
#pragma omp critical(ng_taxman_failure)
        status = NG_FAIL(error, outcome, "%s", problem.message);
    }
    return status;
}

static bool chain_is_finished(const ng_taxman_solver *solver, uint32_t first) {
    for (uint32_t n = first, end = ng_taxman_end_of_chain(solver, first); n < end; n++)
        if (!ng_taxman_is_finished(solver, n)) return false;
    return true;
}

bool ng_taxman_has_chains_for_all(const ng_taxman_solver *solver) {
    if (!ng_team_is_free(solver->runner.run.team)) return false;
    const uint64_t threads = (uint64_t)solver->threads * solver->runner.run.team->size;
    uint64_t chains = 0;
    for (uint32_t n = solver->next; n <= solver->job.last && chains < threads;
         n = ng_taxman_end_of_chain(solver, n))
        chains += !chain_is_finished(solver, n);
    return chains == threads;
}

/* One rank's chains, with what is known of their boards. The leader gets the first. */
static json_t *deal(const ng_taxman_solver *solver, uint32_t rank, uint32_t ranks) {
    json_t *const hand = json_array(), *const boards = json_array();
    bool whole = true;
    for (uint32_t n = solver->next, dealt = 0; n <= solver->job.last;
         n = ng_taxman_end_of_chain(solver, n)) {
        if (chain_is_finished(solver, n) || dealt++ % ranks != rank) continue;
        whole &= !json_array_append_new(hand, json_count(n));
        for (uint32_t m = n, end = ng_taxman_end_of_chain(solver, n); rank && m < end; m++)
            if (solver->records[m].picks)
                whole &= !json_array_append_new(boards,
                                                ng_taxman_record_to_json(&solver->records[m], m));
    }
    json_t *const message =
        json_pack("{sososisb}", "hand", hand, "boards", boards, "last", (int)solver->job.last,
                  "double_check", solver->runner.run.double_check);
    if (!whole) json_decref(message);
    return whole ? message : NULL;
}

static ng_status take_back(ng_taxman_solver *solver, json_t *reply, ng_error *error) {
    const json_t *const boards = json_object_get(reply, "boards");
    ng_status status = NG_OK;
    for (size_t i = 0; status == NG_OK && i < json_array_size(boards); i++) {
        json_t *const board = json_array_get(boards, i);
        ng_taxman_record *const record =
            &solver->records[json_integer_value(json_object_get(board, "n"))];
        const uint64_t nodes =
            record->nodes + (uint64_t)json_integer_value(json_object_get(board, "nodes"));
        ng_taxman_record_clear(record);
        status = ng_taxman_record_from_json(solver->records, board, error);
        record->nodes = nodes;
    }
    json_decref(reply);
    return status;
}

ng_status ng_taxman_deal_to_ranks(ng_taxman_solver *solver, ng_error *error) {
    ng_team *const team = ng_runner_enlist(&solver->runner, NG_HELP_TAXMAN_BOARDS);
    for (uint32_t rank = 1; rank < team->size; rank++)
        ng_team_send_json(team, rank, deal(solver, rank, team->size));
    json_t *const own = deal(solver, 0, team->size);
    ng_status status =
        own ? play_hand(solver, json_object_get(own, "hand"), ng_seconds() + round_seconds, error)
            : NG_OUT_OF_MEMORY(error);
    json_decref(own);
    status = ng_team_agree(team, status, error);
    for (uint32_t rank = 1; rank < team->size; rank++) {
        const ng_status taken =
            take_back(solver, ng_team_receive_json(team, rank), status == NG_OK ? error : NULL);
        if (status == NG_OK) status = taken;
    }
    ng_team_release(team);
    return status;
}

static ng_status play_dealt_hand(ng_taxman_solver *solver, const json_t *dealt, ng_run run,
                                 ng_error *error) {
    const double deadline = ng_seconds() + round_seconds;
    solver->job.first = solver->job.last =
        (uint32_t)json_integer_value(json_object_get(dealt, "last"));
    run.double_check = json_is_true(json_object_get(dealt, "double_check"));
    NG_TRY(ng_taxman_solver_init(solver, &run, error));
    NG_TRY(ng_taxman_records_from_json(solver->records, dealt, error));
    return play_hand(solver, json_object_get(dealt, "hand"), deadline, error);
}

void ng_taxman_help_with_boards(ng_team *team, const ng_run *run) {
    json_t *const dealt = ng_team_receive_json(team, 0), *const boards = json_array();
    ng_taxman_solver solver = {0};
    ng_error error;
    ng_team_agree(team, play_dealt_hand(&solver, dealt, *run, &error), &error);
    for (uint32_t n = 1; solver.records && n <= solver.job.last; n++) {
        if (!solver.records[n].picks) continue;
        json_t *const board = ng_taxman_record_to_json(&solver.records[n], n);
        json_object_set_new(board, "nodes", json_count(solver.records[n].nodes));
        if (json_array_append_new(boards, board)) team->abort(team, "out of memory");
    }
    ng_team_send_json(team, 0, json_pack("{so}", "boards", boards));
    json_decref(dealt);
    ng_taxman_solver_free(&solver);
    ng_team_next_order(team);
}
