/* A public struct that starts with its own size can grow. A caller from an older release leaves the
 * new fields 0, and one from a newer release is refused only if it uses a field that is unknown
 * here. */
#ifndef NG_BASE_SIZED_H
#define NG_BASE_SIZED_H

#include "base/error.h"
#include <stddef.h>

ng_status ng_copy_sized(void *own, size_t own_size, const void *given, ng_error *error);

#endif
