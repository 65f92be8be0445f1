/* --dry-run. A command asks the library to fill in asked->estimate, in place of its work. */
#ifndef NG_CLI_DRY_RUN_H
#define NG_CLI_DRY_RUN_H

#include "drivers/cli/request.h"

static inline bool is_dry_run(const request *asked) { return asked->values[OPTION_DRY_RUN]; }

/* `status` is that of making the estimate. */
ng_status print_estimate(request *asked, ng_status status, ng_error *error);

#endif
