#include "core/taxman/certificate/proof.h"

#include "base/digest.h"

static void write_word(ng_bytes *text, const char *word) { ng_bytes_add(text, word, strlen(word)); }

static void write_number(ng_bytes *text, int64_t number) {
    char digits[24];
    char *first = digits + sizeof digits;
    uint64_t size = (uint64_t)llabs(number);
    do *--first = (char)('0' + size % 10);
    while (size /= 10);
    if (number < 0) *--first = '-';
    *--first = ' ';
    ng_bytes_add(text, first, (size_t)(digits + sizeof digits - first));
}

static void write_line(ng_bytes *text, const char *word, int64_t number) {
    write_word(text, word);
    write_number(text, number);
    write_word(text, "\n");
}

void ng_taxman_write_header(ng_bytes *text, uint32_t n, int64_t score, ng_taxman_moves game,
                            bool is_settled) {
    write_line(text, "numgames-taxman-certificate", 1);
    write_line(text, "board", n);
    write_line(text, "score", score);
    write_word(text, "game");
    for (uint32_t i = 0; i < game.count; i++) write_number(text, game.picks[i]);
    write_word(text, " 0\n");
    write_line(text, "apart", is_settled ? 2 : 0);
}

bool ng_taxman_proof_begin(ng_taxman_proof *proof, uint32_t n, uint64_t label) {
    free(proof->second_weights);
    proof->second_weights = calloc(n + 1, sizeof *proof->second_weights);
    proof->label = label;
    proof->branches.size = proof->branch_count = 0;
    write_line(&proof->text, "piece", (int64_t)label);
    return proof->second_weights;
}

void ng_taxman_proof_free(ng_taxman_proof *proof) {
    ng_bytes_free(&proof->text);
    ng_bytes_free(&proof->branches);
    free(proof->second_weights);
    *proof = (ng_taxman_proof){0};
}

static void write_branch(void *context, uint32_t m, bool pick) {
    write_line(&((ng_taxman_proof *)context)->text, pick ? "pick" : "leave", m);
}

/* A number's own coordinate is on the side of its layer. */
static void write_split(void *context, const ng_taxman_tree *tree, uint32_t decided) {
    ng_taxman_proof *const proof = context;
    const ng_taxman_relaxation *const r = &tree->levels[tree->level].relaxation;
    write_word(&proof->text, "split");
    for (uint32_t word = 0; word < r->words; word++)
        for (uint64_t bits = r->live[word] & r->on_side[0][word] & r->on_side[1][word]; bits;) {
            const uint32_t element = ng_take_lowest(&bits, word);
            const uint32_t m = r->numbers[element];
            const int32_t weight = r->weights[tree->board->layers[m] % 2][element];
            if (m == decided || weight == proof->second_weights[m]) continue;
            write_number(&proof->text, m);
            write_number(&proof->text, weight);
            proof->second_weights[m] = weight;
        }
    write_word(&proof->text, " 0\n");
}

static void write_conflict(void *context, const uint32_t *picks, uint32_t count) {
    ng_taxman_proof *const proof = context;
    write_word(&proof->text, "conflict");
    for (uint32_t i = 0; i < count; i++) write_number(&proof->text, picks[i]);
    write_word(&proof->text, " 0\n");
}

void ng_taxman_list_branch(ng_bytes *list, const ng_branch *branch) {
    ng_bytes_add_word(list, branch->label);
    ng_bytes_add_word(list, branch->count);
    ng_bytes_add(list, branch->choices, branch->count * sizeof *branch->choices);
}

ng_branch ng_taxman_read_branch(ng_cursor list) {
    const uint64_t label = ng_cursor_word(&list);
    const uint64_t count = ng_cursor_word(&list);
    const ng_branch branch = {calloc(count + 1, sizeof(int32_t)), (uint32_t)count, label};
    if (branch.choices) memcpy(branch.choices, list.data, count * sizeof(int32_t));
    return branch;
}

/* Labels need no counter that threads or ranks would have to share. */
static void write_later(void *context, const ng_taxman_tree *tree) {
    ng_taxman_proof *const proof = context;
    const uint64_t label = ng_digest_append(proof->label, proof->branch_count++) >> 5;
    write_line(&proof->text, "later", (int64_t)label);
    int32_t choices[NG_TAXMAN_SOLVE_LIMIT];
    for (uint32_t i = 0; i < tree->trail_size; i++) {
        const int32_t m = (int32_t)tree->trail[i];
        choices[i] = tree->view.roles[m] == NG_TAXMAN_KEPT ? m : -m;
    }
    ng_taxman_list_branch(&proof->branches, &(ng_branch){choices, tree->trail_size, label});
}

const ng_taxman_tracer ng_taxman_proof_tracer = {.branch = write_branch,
                                                 .bound = write_split,
                                                 .conflict = write_conflict,
                                                 .postpone = write_later};
