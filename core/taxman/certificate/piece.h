/* A finished piece of a certificate, as it is queued and saved: its label, the branches that it
 * leaves open, and its zstd frame. docs/formats.md has the layout. */
#ifndef NG_TAXMAN_CERTIFICATE_PIECE_H
#define NG_TAXMAN_CERTIFICATE_PIECE_H

#include "core/taxman/certificate/proof.h"

typedef struct {
    uint64_t label, branch_count;
    ng_cursor branches, frame;
} ng_taxman_piece;

void ng_taxman_pack_piece(ng_bytes *to, const ng_taxman_proof *proof);

/* Returns whether the bytes are long enough. */
bool ng_taxman_unpack_piece(ng_taxman_piece *piece, ng_cursor from);

/* Appends the text as one zstd frame. */
void ng_taxman_add_frame(ng_bytes *to, const void *text, size_t size);

/* Adds a list's branches to the pool, and returns whether they make sense on board n. */
bool ng_taxman_open_branches(ng_pool *pool, ng_cursor list, uint64_t count, uint32_t n);

#endif
