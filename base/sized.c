#include "base/sized.h"

#include <stdint.h>
#include <string.h>

enum { LARGEST_STRUCT = 4096 };

ng_status ng_copy_sized(void *own, size_t own_size, const void *given, ng_error *error) {
    const size_t size = *(const size_t *)given;
    if (size <= sizeof size || size > LARGEST_STRUCT)
        return NG_FAIL(error, NG_BAD_INPUT, "a struct's `size` must be set to its sizeof");
    for (size_t i = own_size; i < size; i++)
        if (((const uint8_t *)given)[i])
            return NG_FAIL(error, NG_BAD_INPUT,
                           "a struct has a setting that needs a newer numgames");
    memset(own, 0, own_size);
    memcpy(own, given, size < own_size ? size : own_size);
    return NG_OK;
}
