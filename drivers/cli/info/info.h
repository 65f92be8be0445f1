/* The commands that describe the machine and a checkpoint. */
#ifndef NG_CLI_INFO_INFO_H
#define NG_CLI_INFO_INFO_H

#include "drivers/cli/request.h"

command_function run_info;
command_function run_inspect;

#endif
