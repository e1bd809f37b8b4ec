#ifndef PAV_BENCH_TIMING_H
#define PAV_BENCH_TIMING_H

#include <time.h>

/* CPU time of the whole process, which other load on the machine disturbs least. */
static inline double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

#endif
