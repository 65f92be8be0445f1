#include "base/system/duration.h"

#include <stdio.h>

ng_duration_text ng_format_duration(double seconds) {
    const double minutes = seconds / 60;
    const double hours = minutes / 60;
    ng_duration_text result;
    if (seconds < 100) snprintf(result.text, sizeof result.text, "%.0f s", seconds);
    else if (minutes < 100) snprintf(result.text, sizeof result.text, "%.0f min", minutes);
    else if (hours < 1000) snprintf(result.text, sizeof result.text, "%.1f h", hours);
    else snprintf(result.text, sizeof result.text, "%.3g days", hours / 24);
    return result;
}
