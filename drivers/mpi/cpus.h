/* How the ranks on one machine share the CPUs that their job has there. */
#ifndef NG_MPI_CPUS_H
#define NG_MPI_CPUS_H

#include <mpi.h>
#include <stdint.h>

/* OpenMP pins its threads as the program loads, and ranks with the same CPUs would all choose
 * alike. So if several share a machine, this starts the program again with that pinning off. Call
 * it before MPI starts. */
void restart_if_pinned(char **argv);

/* All ranks on the machine call this. It returns how many CPUs fall to this one, and after such a
 * restart binds it to them. */
uint32_t share_cpus(MPI_Comm machine);

#endif
