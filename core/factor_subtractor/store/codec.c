#include "core/factor_subtractor/store/codec.h"

#include "base/compiler.h"
#include "base/memory.h"

bool ng_fs_codec_init(ng_fs_codec *codec) {
    *codec = (ng_fs_codec){.plane = ng_pages_alloc(NG_FS_PLANE + NG_FS_PACKED_ROOM),
                           .compressor = ZSTD_createCCtx(),
                           .decompressor = ZSTD_createDCtx()};
    if (!codec->plane || !codec->compressor || !codec->decompressor) return false;
    codec->packed = codec->plane + NG_FS_PLANE;
    /* Repeats are chance, so look for as few as zstd allows. */
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(codec->compressor, ZSTD_c_hashLog, 6);
    return true;
}

void ng_fs_codec_free(ng_fs_codec *codec) {
    ng_pages_free(codec->plane);
    ZSTD_freeCCtx(codec->compressor);
    ZSTD_freeDCtx(codec->decompressor);
}

static size_t bytes_in_plane(size_t plane) { return (NG_FS_SEGMENT_BYTES + 2 - plane) / 3; }

NG_CLONED_FOR("avx2")
static void take_plane(uint8_t *restrict plane, const uint8_t *restrict bytes, size_t size) {
    plane[NG_FS_PLANE - 1] = 0;
    for (size_t i = 0; i < size; i++) plane[i] = bytes[3 * i];
}

static void put_plane(uint8_t *restrict bytes, const uint8_t *restrict plane, size_t size) {
#pragma GCC unroll 8
    for (size_t i = 0; i < size; i++) bytes[3 * i] = plane[i];
}

size_t ng_fs_pack(const ng_fs_codec *codec, const uint64_t *words) {
    size_t size = 0;
    for (size_t j = 0; j < 3; j++) {
        take_plane(codec->plane, (const uint8_t *)words + j, bytes_in_plane(j));
        const size_t frame = ZSTD_compress2(codec->compressor, codec->packed + size,
                                            NG_FS_PACKED_ROOM - size, codec->plane, NG_FS_PLANE);
        if (ZSTD_isError(frame)) return 0;
        size += frame;
    }
    return size;
}

bool ng_fs_unpack(const ng_fs_codec *codec, const uint8_t *packed, size_t size, uint64_t *words) {
    for (size_t j = 0; j < 3; j++) {
        const size_t frame = ZSTD_findFrameCompressedSize(packed, size);
        if (ZSTD_isError(frame) || ZSTD_decompressDCtx(codec->decompressor, codec->plane,
                                                       NG_FS_PLANE, packed, frame) != NG_FS_PLANE)
            return false;
        put_plane((uint8_t *)words + j, codec->plane, bytes_in_plane(j));
        packed += frame;
        size -= frame;
    }
    return !size;
}
