/* Games of Taxman and the Factor Game, as users give them and as they are shown. */
#ifndef NG_CLI_TAXMAN_GAMES_H
#define NG_CLI_TAXMAN_GAMES_H

#include "drivers/cli/request.h"
#include "numgames/taxman.h"

typedef struct {
    uint32_t *picks, count;
} pick_list;

/* Appends the picks in a list, a file, or the JSON of one game. The caller frees them. */
ng_status read_picks(const request *asked, pick_list *list, const char *text, ng_error *error);

/* Reads --remove, for boards up to `largest`, in rising order and with no repeats. The caller frees
 * them. */
ng_status read_removed(const request *asked, uint64_t largest, pick_list *removed, ng_error *error);

/* Reads N PICK..., and --remove. The caller frees both lists. */
ng_status read_replay(const request *asked, uint64_t *n, pick_list *removed, pick_list *game,
                      ng_error *error);

/* Board n, less those of them that it has. */
ng_taxman_setup setup_for(const pick_list *removed, uint32_t n);

uint64_t board_sum(ng_taxman_setup setup);

/* Refuses --after and --openings, if the results are to be a sequence. */
ng_status require_full_boards_for_bfile(const request *asked, ng_error *error);

/* Links the numbers that each move takes, in rising order: first[move], and then links[m]. `links`
 * starts as the move that took each number, and `first` as all 0. */
void link_takings(uint32_t n, uint32_t *links, uint32_t *first);

/* Those of one move that are below its pick. */
json_t *factors_taken(const uint32_t *links, uint32_t first, uint32_t pick);

/* Replays a game, with a row for each turn. `run`, unless it is NULL, can stop that. */
ng_status print_turns(row_writer *rows, const ng_run *run, ng_taxman_setup setup,
                      ng_taxman_moves moves, uint64_t *score, ng_error *error);

json_t *moves_to_json(ng_taxman_moves moves);

/* Whether --certificate names a folder, as it does for any range. */
bool certifies_to_folder(const request *asked);

extern const char *const bound_methods[2];

#endif
