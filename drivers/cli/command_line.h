/* Turns the arguments of the program into a request. */
#ifndef NG_CLI_COMMAND_LINE_H
#define NG_CLI_COMMAND_LINE_H

#include "drivers/cli/request.h"

/* Sorts argv into words and options, and looks up the command. `words` has room for argc. */
ng_status request_read(request *asked, int argc, char **argv, ng_error *error);

/* Checks that the command takes all this, and fills in `run` and the format. */
ng_status request_check(request *asked, ng_error *error);

/* Both, for a command from a file. It refuses one that does more than define a result. */
ng_status request_read_job(request *job, int argc, char **argv, ng_error *error);

#endif
