/* Whether a file says what we do, though a spreadsheet may have written it in another way. */
#ifndef NG_CLI_VERIFY_CELLS_H
#define NG_CLI_VERIFY_CELLS_H

#include "drivers/cli/games/taxman/games.h"
#include "drivers/cli/input/sheet.h"

/* Whatever stands between the words, and whatever their letter case. */
bool has_same_words(const char *theirs, const char *ours);

bool has_same_cell(const sheet *in, sheet_row row, size_t column, const char *ours);

/* What a command holds each game to. */
typedef struct {
    pick_list removed;
    uint32_t fixed_picks; /* at its start */
} taxman_setting;

/* For a cell of `taxman solve` that is not like ours: any best game will do, and so will true
 * bounds from a search that was stopped. Anything else is NG_MISMATCH. `ours` holds text. */
ng_status judge_taxman_cell(const sheet *in, sheet_row row, size_t column, const json_t *ours,
                            const taxman_setting *setting, ng_error *error);

#endif
