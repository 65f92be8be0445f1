/* Several processes, or *ranks*, at one job. Rank 0 leads: it alone calls the games' functions,
 * with the team in its ng_run. The others serve it. The program supplies the messages, as
 * numgames-mpi does, so the library needs no MPI. */
#ifndef NUMGAMES_TEAM_H
#define NUMGAMES_TEAM_H

#include "numgames/run.h"

NG_BEGIN_API

/* Messages between two ranks arrive in order. Any thread may send or receive, but one at a time. */
typedef struct ng_team {
    uint32_t rank, size;
    uint32_t neighbours; /* ranks on this machine, this one too */
    uint32_t cpus;       /* this rank's share of those that the job has here */
    const ng_flag *stop; /* this rank's */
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

    /* The rest is the library's, and starts as zero. */
    bool is_at_work;           /* the others have a role */
    ng_flag was_asked_to_stop; /* on any rank */
    void *gathered;
} ng_team;

/* For every rank but 0. It returns when the leader calls ng_team_finish. */
void ng_team_serve(ng_team *team);
void ng_team_finish(ng_team *team);

NG_END_API

#endif
