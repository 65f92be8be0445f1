#include "drivers/cli/verify/published/claims.h"

#include <sha2.h>

void print_those(const ng_list *terms, bool (*is_wanted)(uint64_t term), FILE *ours) {
    for (size_t i = 0, printed = 0; i < terms->count; i++)
        if (!is_wanted || is_wanted(terms->items[i]))
            fprintf(ours, "%s%" PRIu64, printed++ ? " " : "", terms->items[i]);
}

void all_terms(const claim *what, const ng_list *terms, FILE *ours) {
    (void)what;
    print_those(terms, NULL, ours);
}

void print_hash(const claim *what, const ng_list *terms, const uint32_t *indices, size_t count,
                FILE *ours) {
    SHA2_CTX hash;
    SHA256Init(&hash);
    for (size_t i = 0; i < count; i++) {
        const size_t place = indices ? indices[i] - what->first_index : i;
        char line[48];
        const int length =
            snprintf(line, sizeof line, "%zu %" PRIu64 "\n", what->first_index + place,
                     place < terms->count ? terms->items[place] : 0);
        SHA256Update(&hash, (const uint8_t *)line, (size_t)length);
    }
    for (uint32_t i = 0; i < what->empty_lines; i++) SHA256Update(&hash, (const uint8_t *)"\n", 1);
    char hex[SHA256_DIGEST_STRING_LENGTH];
    fputs(SHA256End(&hash, hex), ours);
}

void bfile_hash(const claim *what, const ng_list *terms, FILE *ours) {
    print_hash(what, terms, NULL, terms->count, ours);
}
