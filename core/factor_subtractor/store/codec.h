/* Compresses segments. Outcomes follow a pattern modulo 6, so every third byte has the same
 * statistics. Compressing the three byte planes apart gives each its own Huffman code. */
#ifndef NG_FS_CODEC_H
#define NG_FS_CODEC_H

#include "core/factor_subtractor/store/segment.h"

#include <zstd.h>

#define NG_FS_PLANE (NG_FS_SEGMENT_BYTES / 3 + 1) /* the last plane ends with a zero */
#define NG_FS_PACKED_ROOM (3 * ZSTD_COMPRESSBOUND(NG_FS_PLANE))

enum { NG_FS_CODEC_BYTES = 4 << 20 };

/* One thread's working memory. */
typedef struct {
    uint8_t *plane, *packed;
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
} ng_fs_codec;

/* Free it even if this fails. */
bool ng_fs_codec_init(ng_fs_codec *codec);
void ng_fs_codec_free(ng_fs_codec *codec);

/* Compresses a segment to codec->packed. Returns the size, or 0 if memory runs out. */
size_t ng_fs_pack(const ng_fs_codec *codec, const uint64_t *words);

/* The reverse. Returns false if the bytes are not a packed segment. */
bool ng_fs_unpack(const ng_fs_codec *codec, const uint8_t *packed, size_t size, uint64_t *words);

#endif
