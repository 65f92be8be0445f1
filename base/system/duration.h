/* Times as people read them. */
#ifndef NG_BASE_DURATION_H
#define NG_BASE_DURATION_H

typedef struct {
    char text[24];
} ng_duration_text;

/* Such as "40 s", "12 min", "2.5 h" or "3e+04 days". */
ng_duration_text ng_format_duration(double seconds);

#endif
