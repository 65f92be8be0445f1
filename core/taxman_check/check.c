/* Checks a certificate: a game that reaches the score, and a tree of cases in none of which a game
 * beats it. docs/certificates.md defines the format, and proves that each step here is sound. It
 * shares no code with the solver, uses only integers, and makes no search. */
#include "core/taxman_check/check.h"

#include "core/taxman_check/cases.h"
#include "core/taxman_check/words.h"

#include <stdlib.h>
#include <string.h>

enum { VERSION = 1, DEEPEST = 1000, MOST_OWED = 100000, LARGEST_WEIGHT = 1000000000 };

typedef struct {
    ng_words words;
    ng_check_board board;
    ng_check_verdict verdict;
    int64_t ceiling; /* what each case may score at most */
    struct {
        int64_t label;
        ng_check_case *games;
    } owed[MOST_OWED]; /* the cases whose proofs are yet to come */
    size_t owed_count, bytes;
} checker;

static ng_status read_field(checker *c, const char *name, int64_t least, int64_t most,
                            int64_t *value) {
    TRY(ng_words_expect(&c->words, name));
    return ng_words_number(&c->words, least, most, value);
}

/* Lists of numbers end with 0. */
static ng_status read_number(checker *c, int64_t most, int32_t *m) {
    int64_t number = 0;
    TRY(ng_words_number(&c->words, 0, most, &number));
    *m = (int32_t)number;
    return NG_OK;
}

/* The rules of Taxman, followed literally. */
static ng_status check_game(checker *c) {
    bool gone[NG_CHECK_LARGEST + 1] = {0};
    int64_t score = 0;
    for (int32_t pick = 0;;) {
        TRY(read_number(c, c->board.n, &pick));
        if (!pick) break;
        bool taxed = false;
        for (int32_t factor = 1; factor < pick; factor++)
            if (pick % factor == 0 && !gone[factor]) {
                gone[factor] = true;
                taxed = true;
            }
        if (gone[pick] || !taxed)
            return REJECT(&c->words, "the pick %" PRId32 " is illegal: %s", pick,
                          gone[pick] ? "it has left the board" : "it has no factor left");
        gone[pick] = true;
        score += pick;
    }
    if (score == c->ceiling) return NG_OK;
    return REJECT(&c->words, "the game scores %" PRId64 ", not %" PRId64, score, c->ceiling);
}

/* No game makes all these picks, if each of their maximal factors is picked or claimed twice. */
static ng_status check_conflict(checker *c, const ng_check_case *games) {
    int32_t members[NG_CHECK_LARGEST + 1];
    int32_t count = 0;
    uint8_t claims[NG_CHECK_LARGEST / 2 + 1] = {0};
    for (int32_t m = 0;; members[count++] = m) {
        TRY(read_number(c, c->board.n, &m));
        if (!m) break;
        if (games->choices[m] != NG_CHECK_PICKED || (count && m >= members[count - 1]))
            return REJECT(&c->words, "%" PRId32 " is not a pick, or is out of order", m);
        for (const int32_t *factor = c->board.factors[m]; *factor; factor++)
            if (claims[*factor] < 2) claims[*factor]++;
    }
    if (!count) return REJECT(&c->words, "the conflict is empty");
    for (int32_t i = 0; i < count; i++)
        for (const int32_t *factor = c->board.factors[members[i]]; *factor; factor++)
            if (claims[*factor] < 2 && games->choices[*factor] != NG_CHECK_PICKED)
                return REJECT(&c->words, "this is no conflict: %" PRId32 " can pay %" PRId32,
                              members[i], *factor);
    c->verdict.conflicts++;
    return NG_OK;
}

static ng_status check_split(checker *c, const ng_check_case *games) {
    for (int32_t m = 0;;) {
        int64_t weight = 0;
        TRY(read_number(c, c->board.n / 2, &m));
        if (!m) break;
        TRY(ng_words_number(&c->words, -LARGEST_WEIGHT, LARGEST_WEIGHT, &weight));
        c->board.second_weights[m] = (int32_t)weight;
    }
    const int64_t excess = ng_check_bound(&c->board, games) - c->ceiling;
    c->verdict.splits++;
    if (excess <= 0) return NG_OK;
    return REJECT(&c->words, "this split's bound is %" PRId64 " above the score", excess);
}

static ng_status copy_case(checker *c, const ng_check_case *games, ng_check_case **copy) {
    TRY(c->words.limits.may_hold(c->words.limits.context, c->bytes + games->bytes, c->words.error));
    *copy = ng_check_copy(&c->board, games);
    if (!*copy) return FAIL(&c->words, NG_NO_MEMORY, "out of memory");
    c->bytes += (*copy)->bytes;
    return NG_OK;
}

static void drop_case(checker *c, ng_check_case *games) {
    c->bytes -= games->bytes;
    free(games);
}

static ng_status owe(checker *c, int64_t label, const ng_check_case *games) {
    if (c->owed_count == MOST_OWED)
        return REJECT(&c->words, "more than %d pieces are owed at once", MOST_OWED);
    for (size_t i = 0; i < c->owed_count; i++)
        if (c->owed[i].label == label)
            return REJECT(&c->words, "piece %" PRId64 " is already owed", label);
    TRY(copy_case(c, games, &c->owed[c->owed_count].games));
    c->owed[c->owed_count++].label = label;
    return NG_OK;
}

/* Reads a proof that no game of this case beats the ceiling. The case is used up. */
static ng_status check_tree(checker *c, ng_check_case *games, int32_t depth) {
    ng_words *const words = &c->words;
    if (depth > DEEPEST) return REJECT(words, "branches nest more than %d deep", DEEPEST);
    for (int64_t number = 0;;) {
        TRY(ng_words_next(words));
        if (ng_words_saw(words, "conflict")) return check_conflict(c, games);
        if (ng_words_saw(words, "split")) return check_split(c, games);
        if (ng_words_saw(words, "later")) {
            TRY(ng_words_number(words, 0, INT64_MAX, &number));
            return owe(c, number, games);
        }
        const bool pick = ng_words_saw(words, "pick");
        if (!pick && !ng_words_saw(words, "leave")) return ng_words_unexpected(words, "a branch");
        TRY(ng_words_number(words, 2, c->board.n, &number));
        const int32_t m = (int32_t)number;
        if (games->choices[m] != NG_CHECK_OPEN)
            return REJECT(words, "%" PRId32 " is already decided", m);
        ng_check_case *first = NULL;
        TRY(copy_case(c, games, &first));
        ng_check_choose(&c->board, first, m, pick);
        const ng_status status = check_tree(c, first, depth + 1);
        drop_case(c, first);
        TRY(status);
        ng_check_choose(&c->board, games, m, !pick);
    }
}

static ng_status check_piece(checker *c) {
    int64_t label = 0;
    TRY(read_field(c, "piece", 0, INT64_MAX, &label));
    for (size_t i = c->owed_count; i-- > 0;) {
        if (c->owed[i].label != label) continue;
        ng_check_case *const games = c->owed[i].games;
        c->owed[i] = c->owed[--c->owed_count];
        memset(c->board.second_weights, 0, sizeof c->board.second_weights);
        const ng_status status = check_tree(c, games, 0);
        drop_case(c, games);
        return status;
    }
    return REJECT(&c->words, "no piece %" PRId64 " is owed", label);
}

/* A game's picks in the layers up to `apart` are bounded by themselves. Piece 0 is owed for the
 * rest, with what that leaves of the score. */
static ng_status set_apart(checker *c, int32_t apart) {
    ng_check_case *const low = ng_check_all_games(&c->board);
    ng_check_case *const high = ng_check_all_games(&c->board);
    ng_status status = low && high ? NG_OK : FAIL(&c->words, NG_NO_MEMORY, "out of memory");
    if (status == NG_OK) {
        for (int32_t m = 2; m <= c->board.n; m++)
            ng_check_choose(&c->board, c->board.layers[m] <= apart ? high : low, m, false);
        c->ceiling -= ng_check_bound(&c->board, low);
        status = owe(c, 0, high);
    }
    free(low);
    free(high);
    return status;
}

static ng_status check_all(checker *c) {
    int64_t version = 0;
    int64_t n = 0;
    int64_t apart = 0;
    TRY(read_field(c, "numgames-taxman-certificate", 1, INT32_MAX, &version));
    if (version > VERSION)
        return FAIL(&c->words, NG_BAD_INPUT,
                    "its format is version %" PRId64 ", which needs a newer numgames", version);
    TRY(read_field(c, "board", 1, NG_CHECK_LARGEST, &n));
    TRY(read_field(c, "score", 0, n * n, &c->ceiling));
    c->verdict = (ng_check_verdict){.n = (uint32_t)n, .score = (uint64_t)c->ceiling};
    ng_check_lay_out(&c->board, (int32_t)n);
    TRY(ng_words_expect(&c->words, "game"));
    TRY(check_game(c));
    TRY(read_field(c, "apart", 0, NG_CHECK_LAYERS, &apart));
    TRY(set_apart(c, (int32_t)apart));
    while (c->owed_count) TRY(check_piece(c));
    TRY(ng_words_expect(&c->words, "end"));
    TRY(ng_words_next(&c->words));
    return *c->words.word ? REJECT(&c->words, "something follows the end") : NG_OK;
}

ng_status ng_check_certificate(FILE *certificate, ng_check_limits limits, ng_check_verdict *verdict,
                               ng_error *error) {
    checker *const c = calloc(1, sizeof *c);
    if (!c) {
        *error = (ng_error){"out of memory"};
        return NG_NO_MEMORY;
    }
    ng_status status = ng_words_open(&c->words, certificate, limits, error);
    if (status == NG_OK) status = check_all(c);
    if (status == NG_OK) *verdict = c->verdict;
    ng_words_close(&c->words);
    while (c->owed_count) free(c->owed[--c->owed_count].games);
    free(c);
    return status;
}
