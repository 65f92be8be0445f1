#include "drivers/cli/verify/claims.h"

void hash_term(SHA2_CTX *hash, uint64_t index, uint64_t value) {
    char line[48];
    const int length = snprintf(line, sizeof line, "%" PRIu64 " %" PRIu64 "\n", index, value);
    SHA256Update(hash, (const uint8_t *)line, (size_t)length);
}

void print_hash(SHA2_CTX *hash, FILE *ours) {
    char hex[SHA256_DIGEST_STRING_LENGTH];
    fputs(SHA256End(hash, hex), ours);
}
