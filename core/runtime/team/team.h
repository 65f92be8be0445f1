/* How engines use a team. The leader alone reads and writes files, and decides when to save and
 * when to stop. The others wait until an engine gives them a *role*, and then follow its orders. */
#ifndef NG_RUNTIME_TEAM_H
#define NG_RUNTIME_TEAM_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/json.h"
#include "base/list.h"
#include "numgames/team.h"

/* What the other ranks do for one engine. `serve` returns when the leader releases them. */
typedef struct {
    const char *name;
    void (*serve)(ng_team *team, const ng_run *run);
} ng_role;

/* For the leader: gives the others a role, until ng_team_release. Of the user's settings, they take
 * the threads, kernel and memory, and where those are 0 choose their own. */
void ng_team_assign(ng_team *team, const ng_role *role, const ng_run *asked);

/* For the others: takes up each role that the leader assigns, until it calls ng_team_finish. */
void ng_team_take_roles(ng_team *team, const ng_role *const *roles, size_t count);

static inline bool ng_team_is_free(const ng_team *team) {
    return team && team->size > 1 && !team->is_at_work;
}

void ng_team_tell_others(ng_team *team, const void *bytes, size_t size);

/* An order is a word that says what to do, and one to do it with. 0 ends the role. */
typedef struct {
    uint64_t kind, value;
} ng_order;

void ng_team_order(ng_team *team, uint64_t kind, uint64_t value);
ng_order ng_team_next_order(ng_team *team);
void ng_team_release(ng_team *team);

/* These abort if memory has run out, since others are waiting. */
void ng_team_send(ng_team *team, uint32_t to, const ng_bytes *message);
ng_cursor ng_team_receive(ng_team *team, uint32_t from, ng_bytes *message);

/* The same for lists. The caller frees what it receives. */
void ng_team_tell_list(ng_team *team, const ng_list *list);
ng_list ng_team_receive_list(ng_team *team, uint32_t from);

/* The same for JSON. Sending takes it over. */
void ng_team_send_json(ng_team *team, uint32_t to, json_t *message);
json_t *ng_team_receive_json(ng_team *team, uint32_t from);

/* Gives each rank's bytes in turn, until the next gathering. */
const void *ng_team_gather(ng_team *team, const void *mine, size_t size);

/* All ranks get the first failure among them, with its message. It also passes on requests to stop.
 * A NULL team agrees with itself. */
ng_status ng_team_agree(ng_team *team, ng_status status, ng_error *error);

/* All ranks say whether they have work. Each that has none is paired with one that has, as far as
 * they go round. Returns this one's partner, or its own rank. */
uint32_t ng_team_find_partner(ng_team *team, bool is_busy, uint64_t round);

#endif
