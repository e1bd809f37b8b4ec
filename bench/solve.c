/* Seconds for one certified solve through the C API, from parameters to every fixed point and its
 * rates, over a sweep of delta. bench/solve.py runs this beside the peers.
 *
 * Usage: bench_solve [DIGITS COUNT "PARAMETERS"] */
#include <paverify/solve.h>

#include "timing.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    bool given = argc == 4;
    long digits = given ? strtol(argv[1], NULL, 10) : 50;
    unsigned long count = given ? strtoul(argv[2], NULL, 10) : 1000;
    pav_dmpa_params params;
    pav_dmpa_params_init(&params);
    pav_error error;
    pav_status status = pav_dmpa_params_parse(
        &params, given ? argv[3] : "r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9 delta=3", &error);
    mpq_t step;
    mpq_init(step);
    mpq_set_ui(step, 1, 1000);
    mpfr_t value;
    mpfr_init2(value, digits * 3322 / 1000 + 1);

    double start = cpu_seconds();
    pav_dmpa_solver *solver = pav_dmpa_solver_new();
    for (unsigned long i = 0; status == PAV_OK && i < count; i++) {
        status = pav_dmpa_solve(solver, &params, &error);
        for (size_t point = 0; point < pav_fixed_point_count(solver); point++) {
            for (int which = PAV_FIXED_THETA_IN; which <= PAV_FIXED_THETA_OUT; which++)
                pav_fixed_point_get(value, solver, point, (pav_fixed_quantity)which, MPFR_RNDN);
            for (int which = PAV_FIXED_ALPHA_IN_RED; which <= PAV_FIXED_ALPHA_OUT_BLUE; which++)
                pav_fixed_point_get(value, solver, point, (pav_fixed_quantity)which, MPFR_RNDN);
        }
        mpq_add(params.delta_in, params.delta_in, step);
        mpq_set(params.delta_out, params.delta_in);
    }
    pav_dmpa_solver_free(solver);
    if (status == PAV_OK)
        printf("%g\n", (cpu_seconds() - start) / (double)count);
    else
        fprintf(stderr, "%s\n", error.message);
    mpfr_clear(value);
    mpq_clear(step);
    pav_dmpa_params_clear(&params);
    return status != PAV_OK;
}
