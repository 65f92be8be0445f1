/* verify: computes a file or the published figures again, and compares. */
#ifndef NG_CLI_VERIFY_VERIFY_H
#define NG_CLI_VERIFY_VERIFY_H

#include "drivers/cli/request.h"

command_function run_verify;

#endif
