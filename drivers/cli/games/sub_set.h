/* Finds the set that a command's first argument means. */
#ifndef NG_CLI_SUB_SET_H
#define NG_CLI_SUB_SET_H

#include "drivers/cli/input/sequence.h"
#include "drivers/cli/request.h"
#include "numgames/subtraction.h"

typedef struct {
    ng_sub_game game;
    const ng_sub_set_info *info; /* NULL for a user's set */
    uint64_t last_term;          /* of a list or a file; UINT64_MAX for any from there up */
    sequence_ending ending;
    bool is_formula;
} named_game;

typedef ng_status sub_question(request *asked, const named_game *named, ng_error *error);

ng_status with_sub_game(request *asked, sub_question *question, ng_error *error);

/* Refuses a limit past the last term of what is only the start of a sequence. */
ng_status require_members_to(const request *asked, const named_game *named, uint64_t limit,
                             ng_error *error);

/* Reads the limit in the second argument, and holds it to the same. */
ng_status read_sub_limit(const request *asked, const named_game *named, uint64_t *limit,
                         ng_error *error);

/* Answers --dry-run. */
ng_status estimate_sub(request *asked, const named_game *named, ng_sub_sequence listed,
                       uint64_t limit, ng_error *error);

#endif
