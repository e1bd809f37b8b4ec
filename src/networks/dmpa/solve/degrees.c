#include "base/rational.h"
#include "networks/dmpa/solve/solver.h"
#include "networks/graph/degree_law.h"

static void get_exact_rate(fmpq_poly_t out, pav_real **generator, void *data) {
    pav_fixed_number *rate = data;
    fmpq_poly_set(out, pav_fixed_exact(generator, rate->solver, rate->point, rate->formula));
}

pav_degree_law *pav_dmpa_degree_law(pav_dmpa_solver *solver, size_t point, pav_group group,
                                    pav_direction direction) {
    const pav_dmpa_params *params = &solver->params;
    pav_fixed_number *rate = g_new(pav_fixed_number, 1);
    pav_fixed_number_init(rate, solver, point,
                          PAV_FIXED_ALPHA_IN_RED + 2 * (int)group + (int)direction);

    /* The newcomer of event 1 has in-degree 0 and out-degree 1; that of event 2, the reverse. */
    pav_scoped(mpq) first;
    pav_scoped(mpq) second;
    mpq_inits(first, second, NULL);
    mpq_set(second, params->r);
    if (group == PAV_BLUE)
        mpz_sub(mpq_numref(second), mpq_denref(second), mpq_numref(second));
    mpq_mul(first, second, params->p);
    mpq_mul(second, second, params->q);
    pav_degree_rate source = {&rate->number, get_exact_rate, g_free, rate};
    return direction == PAV_IN ? pav_degree_law_new(source, first, second, params->delta_in)
                               : pav_degree_law_new(source, second, first, params->delta_out);
}
