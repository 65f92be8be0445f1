#include "core/taxman/certificate/piece.h"

#include <zstd.h>

void ng_taxman_add_frame(ng_bytes *to, const void *text, size_t size) {
    enum { LEVEL = 6 };
    ZSTD_CCtx *const coder = ZSTD_createCCtx();
    uint8_t *const frame = ng_bytes_reserve(to, ZSTD_compressBound(size));
    size_t length = 0;
    if (coder && frame) {
        ZSTD_CCtx_setParameter(coder, ZSTD_c_compressionLevel, LEVEL);
        ZSTD_CCtx_setParameter(coder, ZSTD_c_checksumFlag, 1);
        length = ZSTD_compress2(coder, frame, ZSTD_compressBound(size), text, size);
    }
    if (length && !ZSTD_isError(length)) to->size += length;
    else to->out_of_memory = true;
    ZSTD_freeCCtx(coder);
}

void ng_taxman_pack_piece(ng_bytes *to, const ng_taxman_proof *proof) {
    ng_bytes_add_word(to, proof->label);
    ng_bytes_add_word(to, proof->branch_count);
    ng_bytes_add_word(to, proof->branches.size);
    ng_bytes_add(to, proof->branches.data, proof->branches.size);
    ng_taxman_add_frame(to, proof->text.data, proof->text.size);
    to->out_of_memory |= proof->text.out_of_memory || proof->branches.out_of_memory;
}

bool ng_taxman_unpack_piece(ng_taxman_piece *piece, ng_cursor from) {
    piece->label = ng_cursor_word(&from);
    piece->branch_count = ng_cursor_word(&from);
    piece->branches = (ng_cursor){.left = ng_cursor_word(&from)};
    piece->branches.data = ng_cursor_take(&from, piece->branches.left);
    piece->frame = from;
    return !from.overrun;
}

static bool open_branch(ng_pool *pool, ng_cursor from, uint32_t n) {
    const ng_branch branch = ng_taxman_read_branch(from);
    bool sensible = true;
    for (uint32_t i = 0; branch.choices && i < branch.count; i++)
        sensible &= llabs(branch.choices[i]) >= 2 && llabs(branch.choices[i]) <= n;
    ng_pool_add(pool, branch);
    return sensible;
}

/* The deepest comes first in the list, and goes on top of the pool, so that few are ever open. */
bool ng_taxman_open_branches(ng_pool *pool, ng_cursor list, uint64_t count, uint32_t n) {
    if (count > list.left) return false;
    ng_cursor *const starts = calloc(count + 1, sizeof *starts);
    if (!starts) pool->out_of_memory = true;
    bool sensible = true;
    for (size_t i = 0; starts && sensible && i < count; i++) {
        starts[i] = list;
        ng_cursor_word(&list);
        const uint64_t choices = ng_cursor_word(&list);
        sensible = choices <= n && ng_cursor_take(&list, choices * sizeof(int32_t));
    }
    for (size_t i = count; starts && sensible && i-- > 0;)
        sensible = open_branch(pool, starts[i], n);
    free(starts);
    return sensible;
}
