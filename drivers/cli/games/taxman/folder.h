/* A folder of certificates, with a file for each board. docs/certificates.md describes it. */
#ifndef NG_CLI_TAXMAN_FOLDER_H
#define NG_CLI_TAXMAN_FOLDER_H

#include "drivers/cli/request.h"
#include "numgames/taxman.h"

typedef struct {
    char text[PATH_MAX + 32];
} folder_path;

bool is_folder(const char *path);
bool certifies_to_folder(const request *asked);

/* Where the run saves unless it has a --checkpoint. The text lasts until the next call. */
const char *folder_checkpoint(const char *folder);

/* Whether a path, or what it links to, is named like 5.proof or 1..9.range. */
bool is_certificates_name(const char *path);

folder_path certificate_path(const char *folder, uint32_t n);

/* Makes the folder, and notes there that it is meant to hold these boards. */
ng_status folder_prepare(const char *folder, uint32_t first, uint32_t last, ng_error *error);

typedef struct {
    uint32_t first, last; /* of the boards that it has, or is meant to have */
    bool has[NG_TAXMAN_SOLVE_LIMIT + 1];
} folder_contents;

ng_status folder_list(const char *folder, folder_contents *contents, ng_error *error);

#endif
