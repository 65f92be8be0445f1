/* Several processes at one job. Rank 0 leads: it alone runs the command, reads and writes files,
 * and decides when to save and when to stop. The others wait until an engine enlists them, and then
 * follow its orders. The driver supplies the messages, so nothing here knows of MPI. */
#ifndef NG_RUNTIME_TEAM_H
#define NG_RUNTIME_TEAM_H

#include "base/bytes.h"
#include "base/error.h"
#include "base/json.h"
#include "numgames/run.h"

/* Messages between two ranks arrive in order. Any thread may send or receive, but one at a time. */
typedef struct ng_team {
    uint32_t rank, size;
    uint32_t neighbours; /* ranks on this machine, this one too */
    uint32_t cpus;       /* this rank's share of those that the job has here */
    /* Neither waits. A copy is sent, or else the bytes must last until `settle` returns. */
    void (*send)(struct ng_team *team, uint32_t to, const void *bytes, size_t size, bool copy);
    void (*settle)(struct ng_team *team);
    /* Waits for the next message, and gives its size. */
    size_t (*expect)(struct ng_team *team, uint32_t from);
    void (*receive)(struct ng_team *team, uint32_t from, void *bytes, size_t size);
    /* Large transfers, which keep an order of their own. They move on whenever this rank sends or
     * receives anything, and their bytes must be left alone until they are finished. */
    void (*start_sending)(struct ng_team *team, uint32_t to, const void *bytes, size_t size);
    void (*start_receiving)(struct ng_team *team, uint32_t from, void *bytes, size_t size);
    void (*finish_transfers)(struct ng_team *team);
    /* All ranks call this together, and `all` gets each one's bytes. */
    void (*gather)(struct ng_team *team, const void *mine, size_t size, void *all);
    /* Ends every rank at once, for a failure that leaves no way to tell them. */
    __attribute__((noreturn)) void (*abort)(struct ng_team *team, const char *message);

    const atomic_int *stop; /* this rank's */
    bool is_enlisted;
    _Atomic bool was_asked_to_stop; /* on any rank */
    ng_bytes gathered;
} ng_team;

typedef enum {
    NG_DISMISSED,
    NG_HELP_FS_TABLE,
    NG_HELP_SUB_COLD,
    NG_HELP_TAXMAN_BOARDS,
    NG_HELP_TAXMAN_SEARCH,
    NG_HELP_TAXMAN_PROOF,
} ng_duty;

/* The first message of a duty. The settings are the user's, and 0 leaves one to each rank. */
typedef struct {
    uint64_t duty, threads, kernel, memory;
} ng_summons;

/* What the other ranks do for a duty. It returns when the duty ends. */
typedef void ng_helper(ng_team *team, const ng_run *run);
ng_helper ng_fs_help, ng_sub_help, ng_taxman_help_with_boards, ng_taxman_help_with_search,
    ng_taxman_help_with_proof;

static inline bool ng_team_is_free(const ng_team *team) {
    return team && team->size > 1 && !team->is_enlisted;
}

void ng_team_tell_others(ng_team *team, const void *bytes, size_t size);

/* An order is a word that says what to do, and one to do it with. 0 ends the duty. */
typedef struct {
    uint64_t kind, value;
} ng_order;

void ng_team_order(ng_team *team, uint64_t kind, uint64_t value);
ng_order ng_team_next_order(ng_team *team);
void ng_team_release(ng_team *team);

/* These abort if memory has run out, since others are waiting. */
void ng_team_send(ng_team *team, uint32_t to, const ng_bytes *message);
ng_cursor ng_team_receive(ng_team *team, uint32_t from, ng_bytes *message);

/* The same for JSON. Sending takes it over. */
void ng_team_send_json(ng_team *team, uint32_t to, json_t *message);
json_t *ng_team_receive_json(ng_team *team, uint32_t from);

/* Gives each rank's bytes in turn, until the next gathering. */
const void *ng_team_gather(ng_team *team, const void *mine, size_t size);

/* All ranks get the first failure among them, with its message. It also passes on requests to stop.
 * A NULL team agrees with itself. */
ng_status ng_team_agree(ng_team *team, ng_status status, ng_error *error);

typedef enum { NG_CONTENT, NG_HUNGRY, NG_RICH } ng_need;

/* All ranks say whether they want work or can spare some. Returns this one's partner, or its own
 * rank. */
uint32_t ng_team_find_partner(ng_team *team, ng_need need, uint64_t round);

#endif
