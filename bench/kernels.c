/* The cost of one call of each formula, in double precision and correctly rounded. */
#include <paverify/formulas_d.h>

#include "timing.h"

enum { QUICK_CALLS = 2000000, SOLVES = 200000, ROUNDED_CALLS = 2000 };

static void show(const char *name, double start, int calls) {
    printf("%-36s %10.0f ns\n", name, 1e9 * (cpu_seconds() - start) / calls);
}

static void time_doubles(const pav_dmpa_params *exact) {
    pav_dmpa_params_d params;
    pav_dmpa_params_get_d(&params, exact);
    pav_dmpa_values_d values;
    double start = cpu_seconds();
    for (int k = 0; k < QUICK_CALLS; k++)
        pav_dmpa_evaluate_d(&values, &params, (double[]){(double)k / QUICK_CALLS, 0.5}, NULL);
    show("F, J and the rates in doubles", start, QUICK_CALLS);
    pav_dmpa_solution_d solution;
    start = cpu_seconds();
    for (int k = 0; k < SOLVES; k++)
        pav_dmpa_solve_d(&solution, &params, NULL, PAV_SOLVE_NEWTON, 100, NULL);
    show("a fixed point in doubles", start, SOLVES);
}

static void time_rounded(const pav_dmpa_params *params, mpfr_prec_t bits) {
    mpfr_t out;
    mpfr_init2(out, bits);
    printf("%ld bits:\n", (long)bits);
    double start = cpu_seconds();
    for (int k = 0; k < ROUNDED_CALLS; k++)
        pav_dmpa_map(out, PAV_IN, params, params->r, params->q, MPFR_RNDN);
    show("  F_in", start, ROUNDED_CALLS);
    start = cpu_seconds();
    for (int k = 0; k < ROUNDED_CALLS; k++)
        pav_dmpa_jacobian(out, PAV_IN, PAV_IN, params, params->r, params->q, MPFR_RNDN);
    show("  J_in_in", start, ROUNDED_CALLS);
    mpfr_clear(out);
}

int main(void) {
    pav_dmpa_params params;
    pav_dmpa_params_init(&params);
    pav_dmpa_params_parse(&params, "r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9 delta=3", NULL);
    time_doubles(&params);
    time_rounded(&params, 170);
    time_rounded(&params, 33220);
    pav_dmpa_params_clear(&params);
    return 0;
}
