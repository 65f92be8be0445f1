#ifndef NG_CLI_HELP_H
#define NG_CLI_HELP_H

#include "drivers/cli/request.h"

/* Help on the request's command, or else on its game, or else on everything. */
command_function run_help;

/* The error for words that name no command. */
ng_status unknown_command(const request *asked, ng_error *error);

#endif
