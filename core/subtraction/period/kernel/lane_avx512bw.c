#define LANES 16
#include "core/subtraction/period/kernel/lane_body.h"

void ng_sub_step_avx512(const ng_sub_lane_step *step) { step_lanes(step); }
