#include "numgames/taxman.h"
#include "tests/support.h"

enum { LARGEST = 60 };

/* Makes one move as a person would, and returns whether it was legal. */
static bool pick_by_hand(uint32_t n, uint32_t pick, uint32_t move, uint32_t *taken_by) {
    if (pick < 1 || pick > n || taken_by[pick]) return false;
    bool taxed = false;
    for (uint32_t factor = 1; factor < pick; factor++) {
        if (pick % factor || taken_by[factor]) continue;
        taken_by[factor] = move;
        taxed = true;
    }
    if (taxed) taken_by[pick] = move;
    return taxed;
}

START_TEST(replay_agrees_with_play_by_hand) {
    for (uint32_t round = 0; round < effort(2000); round++) {
        const uint32_t n = 1 + (uint32_t)random_below(LARGEST);
        uint32_t picks[LARGEST + 1];
        uint32_t expected[LARGEST + 1] = {0};
        uint32_t taken_by[LARGEST + 1];
        uint32_t count = 0;
        uint64_t score = 0;
        for (uint32_t tries = 0; tries < n; tries++) {
            picks[count] = (uint32_t)random_below(n + 2);
            const bool legal = pick_by_hand(n, picks[count], count + 1, expected);
            const ng_status status =
                ng_taxman_replay((ng_taxman_setup){.n = n}, (ng_taxman_moves){picks, count + 1},
                                 taken_by, &score, NULL);
            require(legal == (status == NG_OK), "board %u", (unsigned)n);
            require(!legal || !memcmp(taken_by, expected, (n + 1) * sizeof *expected), "board %u",
                    (unsigned)n);
            count += legal;
        }
    }
}
END_TEST

void add_tests(TCase *tests) { tcase_add_test(tests, replay_agrees_with_play_by_hand); }
