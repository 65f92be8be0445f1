#include "core/taxman/certificate/proof.h"

#include "base/digest.h"

void ng_taxman_write_word(ng_bytes *text, const char *word) {
    ng_bytes_add(text, word, strlen(word));
}

void ng_taxman_write_number(ng_bytes *text, int64_t number) {
    char digits[24], *first = digits + sizeof digits;
    uint64_t size = (uint64_t)llabs(number);
    do *--first = (char)('0' + size % 10);
    while (size /= 10);
    if (number < 0) *--first = '-';
    *--first = ' ';
    ng_bytes_add(text, first, (size_t)(digits + sizeof digits - first));
}

static void write_line(ng_bytes *text, const char *word, int64_t number) {
    ng_taxman_write_word(text, word);
    ng_taxman_write_number(text, number);
    ng_taxman_write_word(text, "\n");
}

bool ng_taxman_proof_begin(ng_taxman_proof *proof, uint32_t n, uint64_t label) {
    free(proof->shares);
    proof->shares = calloc(n + 1, sizeof *proof->shares);
    proof->label = label;
    proof->debts.size = proof->debt_count = 0;
    write_line(&proof->text, "piece", (int64_t)label);
    return proof->shares;
}

void ng_taxman_proof_free(ng_taxman_proof *proof) {
    ng_bytes_free(&proof->text);
    ng_bytes_free(&proof->debts);
    free(proof->shares);
    *proof = (ng_taxman_proof){0};
}

void ng_taxman_prove_branch(ng_taxman_tree *tree, uint32_t m, bool pick) {
    if (tree->proof) write_line(&tree->proof->text, pick ? "pick" : "leave", m);
}

/* A number's own coordinate is on the side of its layer. */
void ng_taxman_prove_bound(ng_taxman_tree *tree, uint32_t decided) {
    ng_taxman_proof *const proof = tree->proof;
    if (!proof) return;
    const ng_taxman_relaxation *const r = &tree->levels[tree->level].relaxation;
    ng_taxman_write_word(&proof->text, "split");
    for (uint32_t word = 0; word < r->words; word++)
        for (uint64_t bits = r->live[word] & r->on_side[0][word] & r->on_side[1][word]; bits;) {
            const uint32_t element = ng_take_lowest(&bits, word), m = r->numbers[element];
            const int32_t share = r->weights[tree->board->layers[m] % 2][element];
            if (m == decided || share == proof->shares[m]) continue;
            ng_taxman_write_number(&proof->text, m);
            ng_taxman_write_number(&proof->text, proof->shares[m] = share);
        }
    ng_taxman_write_word(&proof->text, " 0\n");
}

void ng_taxman_prove_price(ng_taxman_tree *tree, uint32_t element) {
    if (!tree->proof) return;
    ng_taxman_relaxation *const r = &tree->levels[tree->level].relaxation;
    uint32_t exchanges = 0;
    ng_taxman_prove_branch(tree, r->numbers[element], !ng_bit(r->picked, element));
    ng_taxman_flip(r, element, (int32_t)(tree->bound - tree->threshold), &tree->paths,
                   tree->exchanges, &exchanges);
    ng_taxman_prove_bound(tree, r->numbers[element]);
}

void ng_taxman_prove_conflict(ng_taxman_tree *tree, uint32_t also) {
    if (!tree->proof) return;
    const ng_taxman_level *const level = &tree->levels[tree->level];
    ng_taxman_finder *const finder = &tree->finder;
    const uint32_t n = tree->board->n;
    bool *const kept = finder->listed;
    for (uint32_t m = 0; m <= n; m++) kept[m] = tree->view.roles[m] == NG_TAXMAN_KEPT;
    kept[also] = also;
    const uint32_t size = ng_taxman_find_core(finder, &(ng_taxman_view){.picked = kept},
                                              level->candidates, level->candidate_count);
    memset(kept, 0, n + 1);
    ng_taxman_write_word(&tree->proof->text, "conflict");
    for (uint32_t i = 0; i < size; i++) ng_taxman_write_number(&tree->proof->text, finder->core[i]);
    ng_taxman_write_word(&tree->proof->text, " 0\n");
}

/* Labels need no counter that threads or ranks would have to share. */
void ng_taxman_prove_later(ng_taxman_tree *tree) {
    ng_taxman_proof *const proof = tree->proof;
    if (!proof) return;
    const uint64_t label = ng_digest_append(proof->label, proof->debt_count++) >> 5;
    write_line(&proof->text, "later", (int64_t)label);
    ng_bytes_add_word(&proof->debts, label);
    ng_bytes_add_word(&proof->debts, tree->trail_size);
    for (uint32_t i = 0; i < tree->trail_size; i++) {
        const int32_t m = (int32_t)tree->trail[i];
        const int32_t choice = tree->view.roles[m] == NG_TAXMAN_KEPT ? m : -m;
        ng_bytes_add(&proof->debts, &choice, sizeof choice);
    }
}
