#include "base/system/rate.h"

bool ng_rate_add(ng_rate *rate, double time, uint64_t done) {
    const ng_rate_reading now = {time, done};
    if (!rate->has_started || done < rate->latest.done) {
        *rate = (ng_rate){true, now, now, now, now};
        return false;
    }
    if (done > rate->latest.done && time - rate->newer.time > (time - rate->first.time) / 6) {
        rate->older = rate->newer;
        rate->newer = now;
    }
    rate->latest = now;
    return true;
}

double ng_rate_per_second(const ng_rate *rate) {
    const double seconds = rate->latest.time - rate->older.time;
    return seconds > 0 ? (double)(rate->latest.done - rate->older.done) / seconds : 0;
}
