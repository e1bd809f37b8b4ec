/* CPU seconds of one call of pav_dmpa_threshold, for threshold.py.
 * Usage: bench_threshold "r=... delta=1" frobenius|spectral DIGITS REPEATS */
#include <paverify/threshold.h>

#include "timing.h"

#include <stdlib.h>
#include <string.h>

int main(int count, char **arguments) {
    if (count != 5)
        return 2;
    pav_norm norm = strcmp(arguments[2], "spectral") == 0 ? PAV_SPECTRAL : PAV_FROBENIUS;
    int digits = (int)strtol(arguments[3], NULL, 10);
    pav_dmpa_params params;
    pav_dmpa_params_init(&params);
    mpq_t low, high;
    mpq_inits(low, high, NULL);
    pav_error error;
    pav_status status = pav_dmpa_params_parse(&params, arguments[1], &error);
    double best = 1e9;
    for (long repeats = strtol(arguments[4], NULL, 10); repeats > 0 && !status; repeats--) {
        bool exists = false;
        double start = cpu_seconds();
        status = pav_dmpa_threshold(&exists, low, high, &params, norm, digits, &error);
        double spent = cpu_seconds() - start;
        best = spent < best ? spent : best;
    }
    if (status)
        fprintf(stderr, "%s\n", error.message);
    else
        printf("%g\n", best);
    mpq_clears(low, high, NULL);
    pav_dmpa_params_clear(&params);
    return status ? 1 : 0;
}
