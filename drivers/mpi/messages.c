#include "drivers/mpi/messages.h"

#include "base/bytes.h"
#include "drivers/mpi/cpus.h"

#include <limits.h>
#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <time.h>

enum { MESSAGE_TAG, TRANSFER_TAG };

typedef struct {
    MPI_Request request;
    void *copy;
} pending;

typedef struct {
    ng_team team;
    ng_bytes messages, transfers; /* those still on their way */
} mpi_team;

__attribute__((noreturn)) static void end_all(ng_team *team, const char *message) {
    fprintf(stderr, "numgames: rank %u: %s\n", (unsigned)team->rank, message);
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    exit(EXIT_FAILURE);
}

static int as_count(ng_team *team, size_t size) {
    if (size > INT_MAX) end_all(team, "a message is over 2 GiB");
    return (int)size;
}

/* Frees what has been delivered, and returns whether that is all. */
static bool test_all(ng_bytes *messages) {
    pending *const all = (void *)messages->data;
    size_t kept = 0;
    for (size_t i = 0; i < messages->size / sizeof *all; i++) {
        int delivered = 0;
        MPI_Test(&all[i].request, &delivered, MPI_STATUS_IGNORE);
        if (delivered) free(all[i].copy);
        else all[kept++] = all[i];
    }
    messages->size = kept * sizeof *all;
    return !kept;
}

/* Past its eager limit, MPI moves a message only while it is being tested. */
static bool test_pending(ng_team *team) {
    test_all(&((mpi_team *)team)->transfers);
    return test_all(&((mpi_team *)team)->messages);
}

/* MPI's own waits spin, which would take a core from a rank that has work. */
static void pause_since(double start) {
    const double waited = ng_seconds() - start;
    if (waited > 0.05) nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    else if (waited > 20e-6) sched_yield();
}

static pending *add_pending(ng_team *team, ng_bytes *messages) {
    pending *const added = (void *)ng_bytes_reserve(messages, sizeof *added);
    if (!added) end_all(team, "out of memory");
    messages->size += sizeof *added;
    added->copy = NULL;
    return added;
}

/* NOLINTBEGIN(clang-analyzer-optin.mpi.*): test_all() completes the requests */
static void send_bytes(ng_team *team, uint32_t to, const void *bytes, size_t size, bool copy) {
    pending *const sent = add_pending(team, &((mpi_team *)team)->messages);
    sent->copy = copy && size ? malloc(size) : NULL;
    if (copy && size && !sent->copy) end_all(team, "out of memory");
    if (sent->copy) bytes = memcpy(sent->copy, bytes, size);
    MPI_Isend(bytes, as_count(team, size), MPI_BYTE, (int)to, MESSAGE_TAG, MPI_COMM_WORLD,
              &sent->request);
}

static void start_sending(ng_team *team, uint32_t to, const void *bytes, size_t size) {
    MPI_Isend(bytes, as_count(team, size), MPI_BYTE, (int)to, TRANSFER_TAG, MPI_COMM_WORLD,
              &add_pending(team, &((mpi_team *)team)->transfers)->request);
}

static void start_receiving(ng_team *team, uint32_t from, void *bytes, size_t size) {
    MPI_Irecv(bytes, as_count(team, size), MPI_BYTE, (int)from, TRANSFER_TAG, MPI_COMM_WORLD,
              &add_pending(team, &((mpi_team *)team)->transfers)->request);
}
/* NOLINTEND(clang-analyzer-optin.mpi.*) */

static void finish_transfers(ng_team *team) {
    for (const double start = ng_seconds(); !test_all(&((mpi_team *)team)->transfers);)
        pause_since(start);
}

static void settle(ng_team *team) {
    for (const double start = ng_seconds(); !test_pending(team);) pause_since(start);
}

static size_t expect(ng_team *team, uint32_t from) {
    MPI_Status status;
    int arrived = 0;
    int size = 0;
    test_pending(team);
    for (const double start = ng_seconds(); !arrived; pause_since(start))
        MPI_Iprobe((int)from, MESSAGE_TAG, MPI_COMM_WORLD, &arrived, &status);
    MPI_Get_count(&status, MPI_BYTE, &size);
    return (size_t)size;
}

static void receive(ng_team *team, uint32_t from, void *bytes, size_t size) {
    if (expect(team, from) != size)
        end_all(team, "the ranks are out of step; do all run the same numgames-mpi?");
    MPI_Recv(bytes, (int)size, MPI_BYTE, (int)from, MESSAGE_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void gather(ng_team *team, const void *mine, size_t size, void *all) {
    test_pending(team);
    MPI_Allgather(mine, as_count(team, size), MPI_BYTE, all, (int)size, MPI_BYTE, MPI_COMM_WORLD);
}

ng_team *mpi_team_open(int *argc, char ***argv) {
    static mpi_team world;
    int provided = 0;
    int rank = 0;
    int size = 0;
    int neighbours = 0;
    MPI_Init_thread(argc, argv, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours);
    const uint32_t cpus = share_cpus(machine);
    MPI_Comm_free(&machine);
    world.team = (ng_team){.rank = (uint32_t)rank,
                           .size = (uint32_t)size,
                           .neighbours = (uint32_t)neighbours,
                           .cpus = cpus,
                           .send = send_bytes,
                           .settle = settle,
                           .expect = expect,
                           .receive = receive,
                           .start_sending = start_sending,
                           .start_receiving = start_receiving,
                           .finish_transfers = finish_transfers,
                           .gather = gather,
                           .abort = end_all};
    if (provided < MPI_THREAD_SERIALIZED)
        end_all(&world.team, "this MPI cannot be called from threads");
    return &world.team;
}

void mpi_team_close(ng_team *team) {
    settle(team);
    ng_bytes_free(&((mpi_team *)team)->messages);
    ng_bytes_free(&((mpi_team *)team)->transfers);
    MPI_Finalize();
}
