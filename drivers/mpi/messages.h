/* A team whose messages go by MPI. */
#ifndef NG_MPI_MESSAGES_H
#define NG_MPI_MESSAGES_H

#include "numgames/team.h"

/* Starts MPI. The team lasts until it is closed. */
ng_team *mpi_team_open(int *argc, char ***argv);
void mpi_team_close(ng_team *team);

#endif
