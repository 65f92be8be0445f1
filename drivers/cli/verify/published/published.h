/* verify with no file: computes each published figure again. */
#ifndef NG_CLI_VERIFY_PUBLISHED_H
#define NG_CLI_VERIFY_PUBLISHED_H

#include "drivers/cli/request.h"

command_function verify_published;

#endif
