#ifndef NG_BASE_ERROR_H
#define NG_BASE_ERROR_H

#include "numgames/status.h"

__attribute__((format(printf, 2, 3))) void ng_describe(ng_error *error, const char *format, ...);

/* Fills in the message, and yields `status`. */
#define NG_FAIL(error, status, ...) (ng_describe(error, __VA_ARGS__), (ng_status)(status))
#define NG_OUT_OF_MEMORY(error) NG_FAIL(error, NG_NO_MEMORY, "out of memory")

/* Refuses a call to a public function whose pointers are not as its header says. */
#define NG_REQUIRE(condition, error)                                                               \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return NG_FAIL(error, NG_BAD_INPUT, "%s was given NULL where it needs a value",        \
                           __func__);                                                              \
    } while (0)

/* Returns from the calling function unless `call` succeeds. */
#define NG_TRY(call)                                                                               \
    do {                                                                                           \
        const ng_status tried = (call);                                                            \
        if (tried != NG_OK) return tried;                                                          \
    } while (0)

#endif
