/* How the library reports failure. It prints nothing, and does not exit. GMP and OpenMP do end the
 * process if the system refuses them memory or a thread, so the library plans for their needs
 * first. */
#ifndef NUMGAMES_STATUS_H
#define NUMGAMES_STATUS_H

/* What is declared between these is all that the library exports. */
#ifdef __cplusplus
#define NG_BEGIN_API                                                                               \
    extern "C" {                                                                                   \
    _Pragma("GCC visibility push(default)")
#define NG_END_API                                                                                 \
    _Pragma("GCC visibility pop")                                                                  \
    }
#else
#define NG_BEGIN_API _Pragma("GCC visibility push(default)")
#define NG_END_API _Pragma("GCC visibility pop")
#endif

typedef enum {
    NG_OK,
    NG_STOPPED,   /* a stop request or the time limit; what was done is still valid */
    NG_BAD_INPUT, /* an argument or a file makes no sense */
    NG_TOO_LARGE, /* refused before starting: a stated limit, memory or disk space */
    NG_NO_MEMORY,
    NG_IO_ERROR,
    NG_DAMAGED,  /* stored data fails its checksum */
    NG_MISMATCH, /* two ways of computing something disagree */
} ng_status;

/* A pointer that is NULL where its function does not say that it may be is NG_BAD_INPUT. */

/* Filled in whenever a function returns anything but NG_OK. Callers may pass NULL. */
typedef struct {
    char message[1024];
} ng_error;

#endif
