/* taxman solve --certificate: solves boards, and writes their proofs to a file or a folder. */
#ifndef NG_CLI_TAXMAN_CERTIFY_H
#define NG_CLI_TAXMAN_CERTIFY_H

#include "drivers/cli/request.h"
#include "numgames/taxman.h"

ng_status solve_and_certify(request *asked, const ng_taxman_job *job, ng_taxman_visitor *print,
                            void *context, ng_error *error);

#endif
