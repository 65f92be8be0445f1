/* Every role that a rank can be given. This is the one place that names all the games. */
#include "base/compiler.h"
#include "core/factor_subtractor/ranks/ranks.h"
#include "core/subtraction/ranks/ranks.h"
#include "core/taxman/ranks/ranks.h"

void ng_team_serve(ng_team *team) {
    static const ng_role *const roles[] = {
        &ng_fs_table_role,     &ng_sub_cold_role,      &ng_sub_nim_role,     &ng_sub_periods_role,
        &ng_taxman_range_role, &ng_taxman_search_role, &ng_taxman_proof_role};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers.
    ng_team_take_roles(team, roles, NG_LENGTH(roles));
}
