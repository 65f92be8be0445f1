#include "core/runtime/team/team.h"

#include <inttypes.h>

void ng_team_tell_others(ng_team *team, const void *bytes, size_t size) {
    for (uint32_t to = 0; to < team->size; to++)
        if (to != team->rank) team->send(team, to, bytes, size, true);
}

/* The first message of a role. With no name, there are no more. */
typedef struct {
    char role[32];
    uint64_t threads, kernel, memory;
} request;

void ng_team_assign(ng_team *team, const ng_role *role, const ng_run *asked) {
    request sent = {{0}, asked->threads, asked->kernel, asked->memory};
    snprintf(sent.role, sizeof sent.role, "%s", role->name);
    ng_team_tell_others(team, &sent, sizeof sent);
    team->is_at_work = true;
}

void ng_team_take_roles(ng_team *team, const ng_role *const *roles, size_t count) {
    for (;;) {
        request given;
        team->receive(team, 0, &given, sizeof given);
        if (!*given.role) break;
        size_t i = 0;
        while (i < count && strncmp(roles[i]->name, given.role, sizeof given.role) != 0) i++;
        if (i == count) team->abort(team, "rank 0 is another version of numgames-mpi");
        roles[i]->serve(team, &(ng_run){.threads = (uint32_t)given.threads,
                                        .kernel = (ng_kernel)given.kernel,
                                        .memory = given.memory,
                                        .team = team});
    }
    free(team->gathered);
}

void ng_team_finish(ng_team *team) {
    ng_team_tell_others(team, &(request){0}, sizeof(request));
    free(team->gathered);
}

void ng_team_order(ng_team *team, uint64_t kind, uint64_t value) {
    if (team) ng_team_tell_others(team, &(ng_order){kind, value}, sizeof(ng_order));
}

ng_order ng_team_next_order(ng_team *team) {
    ng_order order;
    team->receive(team, 0, &order, sizeof order);
    return order;
}

void ng_team_release(ng_team *team) {
    ng_team_order(team, 0, 0);
    if (team) team->is_at_work = false;
}

static uint8_t *make_room(ng_team *team, ng_bytes *bytes, size_t size) {
    bytes->size = 0;
    if (!ng_bytes_reserve(bytes, size)) team->abort(team, "out of memory");
    bytes->size = size;
    return bytes->data;
}

void ng_team_send(ng_team *team, uint32_t to, const ng_bytes *message) {
    if (message->out_of_memory) team->abort(team, "out of memory");
    team->send(team, to, message->data, message->size, true);
}

ng_cursor ng_team_receive(ng_team *team, uint32_t from, ng_bytes *message) {
    const size_t size = team->expect(team, from);
    team->receive(team, from, make_room(team, message, size), size);
    return (ng_cursor){message->data, size, false};
}

void ng_team_tell_list(ng_team *team, const ng_list *list) {
    ng_team_tell_others(team, list->items, list->count * sizeof *list->items);
}

ng_list ng_team_receive_list(ng_team *team, uint32_t from) {
    ng_bytes message = {0};
    const size_t count = ng_team_receive(team, from, &message).left / sizeof(uint64_t);
    return (ng_list){(void *)message.data, count, count, false};
}

void ng_team_send_json(ng_team *team, uint32_t to, json_t *message) {
    char *const text = json_text(message);
    if (!text) team->abort(team, "out of memory");
    team->send(team, to, text, strlen(text), true);
    free(text);
    json_decref(message);
}

json_t *ng_team_receive_json(ng_team *team, uint32_t from) {
    ng_bytes text = {0};
    ng_team_receive(team, from, &text);
    json_t *const message = json_loadb((const char *)text.data, text.size, 0, NULL);
    ng_bytes_free(&text);
    if (!message) team->abort(team, "out of memory");
    return message;
}

const void *ng_team_gather(ng_team *team, const void *mine, size_t size) {
    team->gathered = realloc(team->gathered, team->size * size);
    if (!team->gathered) team->abort(team, "out of memory");
    team->gather(team, mine, size, team->gathered);
    return team->gathered;
}

ng_status ng_team_agree(ng_team *team, ng_status status, ng_error *error) {
    if (!team) return status;
    const uint32_t mine[2] = {status, team->stop && *team->stop};
    const uint32_t *const all = ng_team_gather(team, mine, sizeof mine);
    uint32_t failed = team->size;
    for (size_t rank = team->size; rank-- > 0;) {
        if (all[2 * rank] != NG_OK) failed = (uint32_t)rank;
        if (all[2 * rank + 1]) team->was_asked_to_stop = true;
    }
    if (failed == team->size) return NG_OK;
    ng_error cause = {0};
    if (failed != team->rank) team->receive(team, failed, &cause, sizeof cause);
    else {
        if (error) cause = *error;
        ng_team_tell_others(team, &cause, sizeof cause);
    }
    if (failed) ng_describe(error, "rank %" PRIu32 ": %s", failed, cause.message);
    else ng_describe(error, "%s", cause.message);
    return (ng_status)all[2 * (size_t)failed];
}

/* The pairs start from a different rank each round, so that none is always passed over. */
uint32_t ng_team_find_partner(ng_team *team, bool is_busy, uint64_t round) {
    const bool *const busy = ng_team_gather(team, &is_busy, sizeof is_busy);
    uint32_t ahead = 0;
    for (uint64_t i = round; i % team->size != team->rank; i++)
        ahead += busy[i % team->size] == is_busy;
    for (uint64_t i = round; i < round + team->size; i++) {
        if (busy[i % team->size] == is_busy) continue;
        if (!ahead) return (uint32_t)(i % team->size);
        ahead--;
    }
    return team->rank;
}
