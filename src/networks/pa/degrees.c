#include "base/rational.h"
#include "networks/graph/degree_law.h"
#include "networks/pa/reference.h"

typedef struct {
    mpq_t c[2];
    pav_enclosed_rational enclosed;
    pav_real rationals; /* 0, which generates them */
} rate;

static void get_exact_rate(fmpq_poly_t out, pav_real **generator, void *data) {
    rate *a = data;
    *generator = &a->rationals;
    pav_arith field = pav_arith_field(*generator);
    field.methods->set_rational(out, a->enclosed.value, &field);
}

static void free_rate(void *data) {
    rate *a = data;
    pav_real_clear(&a->rationals);
    pav_enclosed_rational_clear(&a->enclosed);
    mpq_clears(a->c[0], a->c[1], NULL);
    g_free(a);
}

pav_degree_law *pav_pa_degree_law(const pav_pa_params *params, pav_direction direction) {
    rate *a = g_new(rate, 1);
    mpq_inits(a->c[0], a->c[1], NULL);
    pav_enclosed_rational_init(&a->enclosed, a->c[direction]);
    pav_real_init(&a->rationals);
    if (pav_pa_rates_exact(a->c[PAV_IN], a->c[PAV_OUT], params, NULL) != PAV_OK) {
        free_rate(a);
        return NULL;
    }
    /* The new node of an alpha step has in-degree 0 and out-degree 1; of a gamma step, the reverse.
     */
    pav_degree_rate source = {&a->enclosed.number, get_exact_rate, free_rate, a};
    return direction == PAV_IN
               ? pav_degree_law_new(source, params->alpha, params->gamma, params->delta_in)
               : pav_degree_law_new(source, params->gamma, params->alpha, params->delta_out);
}
