/* verify FILE and verify --list. */
#ifndef NG_CLI_VERIFY_FILE_H
#define NG_CLI_VERIFY_FILE_H

#include "drivers/cli/request.h"

void list_sequences(row_writer *rows);
ng_status verify_file(request *asked, ng_error *error);

#endif
