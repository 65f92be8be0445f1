/* numgames-mpi. Rank 0 is the ordinary program, with the other ranks to call on. */
#include "base/compiler.h"
#include "drivers/cli/cli.h"
#include "drivers/cli/console.h"
#include "drivers/mpi/cpus.h"
#include "drivers/mpi/messages.h"

#include <stdlib.h>

/* How many the launcher says that it started. The nearest launcher comes first. */
static long tasks_launched(void) {
    static const char *const names[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    for (size_t i = 0; i < NG_LENGTH(names); i++) {
        const char *const text = getenv(names[i]);
        if (text) return strtol(text, NULL, 10);
    }
    return 1;
}

/* One rank's failure ends the others, so only rank 0 has an exit code, and only once all is saved.
 */
int main(int argc, char **argv) {
    restart_if_pinned(argv);
    console_guard_streams();
    const long tasks = tasks_launched();
    const atomic_int *const stop = console_catch_signals();
    ng_team *const team = mpi_team_open(&argc, &argv);
    team->stop = stop;
    int code = EXIT_SUCCESS;
    if (team->size == 1 && tasks > 1) {
        /* Each would run the whole command. */
        console_message(
            "these tasks cannot reach each other, since the launcher does not suit this "
            "MPI. Try srun --mpi=pmix, or another from srun --mpi=list, or this MPI's "
            "own mpirun");
        code = EXIT_USAGE;
    } else if (team->rank) {
        ng_team_serve(team);
    } else {
        code = cli_main(argc, argv, team);
        ng_team_finish(team);
    }
    mpi_team_close(team);
    return code;
}
