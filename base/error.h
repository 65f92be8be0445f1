#ifndef NG_BASE_ERROR_H
#define NG_BASE_ERROR_H

#include "numgames/status.h"

__attribute__((format(printf, 2, 3))) void ng_describe(ng_error *error, const char *format, ...);

/* Fills in the message, and yields `status`. */
#define NG_FAIL(error, status, ...) (ng_describe(error, __VA_ARGS__), (ng_status)(status))
#define NG_OUT_OF_MEMORY(error) NG_FAIL(error, NG_NO_MEMORY, "out of memory")

/* The format, which is a literal, says what about. */
#define NG_DISAGREE(error, format, ...)                                                            \
    NG_FAIL(error, NG_MISMATCH,                                                                    \
            "the double check disagrees about " format ".\nThat is a fault in the hardware or in " \
            "numgames. Run it again; if this recurs, please report it.",                           \
            __VA_ARGS__)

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
