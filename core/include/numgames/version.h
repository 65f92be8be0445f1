/* The version of these headers. ng_version() gives that of the library. */
#ifndef NUMGAMES_VERSION_H
#define NUMGAMES_VERSION_H

#define NG_VERSION_MAJOR 0
#define NG_VERSION_MINOR 3
#define NG_VERSION_PATCH 0

/* For #if. */
#define NG_VERSION_AT_LEAST(major, minor)                                                          \
    (NG_VERSION_MAJOR > (major) || (NG_VERSION_MAJOR == (major) && NG_VERSION_MINOR >= (minor)))

#endif
