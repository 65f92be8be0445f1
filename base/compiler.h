/* What this project asks of GCC and Clang beyond C17. */
#ifndef NG_BASE_COMPILER_H
#define NG_BASE_COMPILER_H

#include <stdint.h> /* defines __GLIBC__ */

/* Compiles a function once more for each x86 feature named, and picks one when the program loads.
 */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define NG_CLONED_FOR(...) __attribute__((target_clones(__VA_ARGS__, "default")))
#else
#define NG_CLONED_FOR(...)
#endif

/* The names of two such features. GCC chooses by the level of x86-64 only from version 12 on. */
#if __GNUC__ >= 12
#define NG_X86_V3 "arch=x86-64-v3"
#define NG_X86_V4 "arch=x86-64-v4"
#else
#define NG_X86_V3 "avx2"
#define NG_X86_V4 "avx512f"
#endif

/* For functions that are only fast once their constant arguments are folded in. */
#define NG_INLINE static inline __attribute__((always_inline))

__extension__ typedef __int128 ng_wide;

#define NG_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define NG_LENGTH(array) (sizeof(array) / sizeof *(array))

/* Unless told that the processor has it, compilers fetch only a copy to read. */
static inline void ng_prefetch_to_write(const void *address) {
#ifdef __x86_64__
    __asm__ volatile("prefetchw (%0)" : : "r"(address));
#else
    __builtin_prefetch(address, 1);
#endif
}

static inline uint64_t ng_min(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t ng_max(uint64_t a, uint64_t b) { return a > b ? a : b; }

#endif
