/* One board's search across ranks. Each has a whole search of its own, and all go through the same
 * phases. After each short round they share the best game, and those with no branch left are given
 * one. */
#ifndef NG_TAXMAN_JOINT_SEARCH_H
#define NG_TAXMAN_JOINT_SEARCH_H

#include "core/taxman/search/search.h"

/* Brings in the other ranks, if there are any, before the search first runs. */
ng_status ng_taxman_share_search(ng_taxman_search *search, const bool *gone,
                                 const ng_runner *runner, ng_error *error);

/* ng_taxman_search_run and ng_taxman_search_list_open, over all the ranks of a search. */
ng_status ng_taxman_run_jointly(ng_taxman_search *search, double deadline, ng_error *error);
json_t *ng_taxman_list_open_jointly(const ng_taxman_search *search);

#endif
