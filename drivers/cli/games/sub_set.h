/* Finds the set that a command's first argument means. */
#ifndef NG_CLI_SUB_SET_H
#define NG_CLI_SUB_SET_H

#include "drivers/cli/input/sequence.h"
#include "drivers/cli/request.h"
#include "numgames/subtraction.h"

typedef struct {
    ng_sub_set *set;
    const ng_sub_set_info *info; /* NULL for a user's set */
    uint64_t last_term;          /* of a list or a file; UINT64_MAX for any from there up */
    sequence_ending ending;
    bool is_formula;
} named_set;

/* The caller frees the set, even if this fails. */
ng_status read_set(const request *asked, named_set *named, ng_error *error);

typedef ng_status set_question(request *asked, const named_set *named, ng_error *error);

ng_status with_set(request *asked, set_question *question, ng_error *error);

/* Refuses a limit past the last term of what is only the start of a sequence. */
ng_status require_members_to(const request *asked, const named_set *named, uint64_t limit,
                             ng_error *error);

#endif
