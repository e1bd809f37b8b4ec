/* The ledger's transcriptions are the source: each says `reference = formula as printed`. The right
 * side is evaluated in the paper's order of operations, rounding each to 53 bits. */
#include "numerics/accuracy/printed.h"

#include "networks/dmpa/reference.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { FILE_COUNT = 2, INPUT_COUNT = 8 };
#define INPUTS "r p q rho_red rho_blue delta theta_in theta_out"

/* A file's two formulas, for the directions in and out. */
typedef struct {
    size_t first_output; /* in dmpa/reference.h */
    const pav_expr *references[2];
    pav_model model;
    pav_oracle *oracle;
    pav_evaluator *typed;
} formula_pair;

struct pav_printed {
    formula_pair pairs[FILE_COUNT];
};

static void pair_init(formula_pair *pair, const pav_model *file, size_t first_output,
                      const pav_expr *in, const pav_expr *out) {
    *pair = (formula_pair){first_output, {in->a, out->a}, *file, NULL, NULL};
    pair->model.outputs = pair->references;
    pair->model.output_count = 2;
    pair->oracle = pav_oracle_new(&pair->model);
    const pav_expr *printed[] = {in->b, out->b};
    pair->typed =
        pav_evaluator_new(pav_arith_float(DBL_MANT_DIG), printed, 2, file->inputs, INPUT_COUNT);
}

pav_printed *pav_printed_new(void) {
    static pav_model_source sources[FILE_COUNT] = {
        {.path = "verify/claims/dmpa/2_theorem1.claims", .inputs = INPUTS, .outputs = ""},
        {.path = "verify/claims/dmpa/6_proof_shares.claims", .inputs = INPUTS, .outputs = ""},
    };
    const pav_model *rates = pav_model_load(&sources[0]), *map = pav_model_load(&sources[1]);
    pav_printed *printed = g_new(pav_printed, 1);
    pair_init(&printed->pairs[0], rates, PAV_DMPA_ALPHA,
              pav_formulas_conclusion(rates->formulas, "dmpa.eq7"),
              pav_formulas_conclusion(rates->formulas, "dmpa.eq8"));
    const pav_expr *both = pav_formulas_conclusion(map->formulas, "dmpa.eq55");
    pair_init(&printed->pairs[1], map, PAV_DMPA_F, both->a, both->b);
    return printed;
}

void pav_printed_free(pav_printed *printed) {
    for (size_t k = 0; k < FILE_COUNT; k++) {
        pav_oracle_free(printed->pairs[k].oracle);
        pav_evaluator_free(printed->pairs[k].typed);
    }
    g_free(printed);
}

void pav_printed_measure(double *max_ulp, pav_printed *printed, const double *inputs) {
    static const size_t taken[INPUT_COUNT] = {PAV_DMPA_R,
                                              PAV_DMPA_P,
                                              PAV_DMPA_Q,
                                              PAV_DMPA_RHO_RED + 2,
                                              PAV_DMPA_RHO_BLUE + 2,
                                              PAV_DMPA_DELTA,
                                              PAV_DMPA_THETA + PAV_IN,
                                              PAV_DMPA_THETA + PAV_OUT};
    pav_ball point[INPUT_COUNT];
    for (size_t i = 0; i < INPUT_COUNT; i++)
        point[i] = (pav_ball){inputs[taken[i]], 0, 0};
    for (formula_pair *pair = printed->pairs; pair < printed->pairs + FILE_COUNT; pair++) {
        pav_exact exact[2];
        pav_oracle_run(exact, pair->oracle, point);
        for (size_t i = 0; i < INPUT_COUNT; i++)
            mpfr_set_d(pav_evaluator_input(pair->typed, i), point[i].high, MPFR_RNDN);
        pav_evaluator_run(pair->typed);
        for (size_t d = 0; d < 2; d++) {
            const pav_result *result = pav_evaluator_root(pair->typed, d);
            double value =
                result->outcome == PAV_DEFINED ? mpfr_get_d(result->value, MPFR_RNDN) : NAN;
            double *most = &max_ulp[pair->first_output + d];
            *most = fmax(*most, pav_miss_of(value, &exact[d], PAV_ACCURACY_FLOAT64).ulp);
        }
    }
}
