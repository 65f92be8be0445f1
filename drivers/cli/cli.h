#ifndef NG_CLI_CLI_H
#define NG_CLI_CLI_H

enum { EXIT_USAGE = 2, EXIT_STOPPED = 75 /* EX_TEMPFAIL */ };

/* The whole program; returns its exit code. */
struct ng_team;
int cli_main(int argc, char **argv, struct ng_team *team);

#endif
