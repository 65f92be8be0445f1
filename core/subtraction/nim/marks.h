/* The kernel for nim-values: which values do these moves reach from each of a few heaps in a row?
 */
#ifndef NG_SUB_MARKS_H
#define NG_SUB_MARKS_H

#include <stddef.h>
#include <stdint.h>

enum { NG_SUB_TOGETHER = 32 /* heaps */ };

/* Value v reached from heap i is bit v % 64 of seen[v / 64][i]. `heaps` points at heap 0's value.
 */
typedef void ng_sub_mark_kernel(uint64_t (*seen)[NG_SUB_TOGETHER], size_t bands,
                                const uint16_t *heaps, const uint64_t *moves, size_t count);

ng_sub_mark_kernel ng_sub_mark_portable, ng_sub_mark_avx512;

#endif
