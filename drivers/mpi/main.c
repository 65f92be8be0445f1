/* numgames-mpi. Rank 0 is the ordinary program, with the other ranks to call on. */
#include "drivers/cli/cli.h"
#include "drivers/cli/console.h"
#include "drivers/mpi/messages.h"

static void serve(ng_team *team) {
    static ng_helper *const helpers[] = {
        [NG_HELP_FS_TABLE] = ng_fs_help,
        [NG_HELP_SUB_COLD] = ng_sub_help,
        [NG_HELP_TAXMAN_BOARDS] = ng_taxman_help_with_boards,
        [NG_HELP_TAXMAN_SEARCH] = ng_taxman_help_with_search,
        [NG_HELP_TAXMAN_PROOF] = ng_taxman_help_with_proof,
    };
    for (ng_summons summons;;) {
        team->receive(team, 0, &summons, sizeof summons);
        if (summons.duty == NG_DISMISSED) return;
        const ng_run run = {.threads = (uint32_t)summons.threads,
                            .kernel = (ng_kernel)summons.kernel,
                            .memory = summons.memory,
                            .team = team};
        helpers[summons.duty](team, &run);
    }
}

/* Several tasks that each think they are alone would all run the whole command. */
static bool was_launched_without_mpi(const ng_team *team) {
    const char *const tasks = getenv("SLURM_STEP_NUM_TASKS");
    return team->size == 1 && tasks && strcmp(tasks, "1") != 0 && !getenv("OMPI_COMM_WORLD_SIZE") &&
           !getenv("PMI_SIZE");
}

/* One rank's failure ends the others, so only rank 0 has an exit code, and only once all is saved.
 */
int main(int argc, char **argv) {
    const atomic_int *const stop = console_catch_signals();
    ng_team *const team = mpi_team_open(&argc, &argv);
    team->stop = stop;
    int code = EXIT_SUCCESS;
    if (was_launched_without_mpi(team)) {
        console_message("these tasks cannot reach each other; start them with srun --mpi=pmix");
        code = EXIT_USAGE;
    } else if (team->rank) {
        serve(team);
    } else {
        code = cli_main(argc, argv, team);
        ng_team_tell_others(team, &(ng_summons){.duty = NG_DISMISSED}, sizeof(ng_summons));
    }
    mpi_team_close(team);
    return code;
}
