#include "experiments/pa/observed.h"

#include "base/rational.h"

#include <inttypes.h>
#include <string.h>

/* A formula's inputs: what is seen now, then what is seen next, then these. */
enum { INPUT_I = 2 * PAV_SEEN_COUNT, INPUT_J, INPUT_SUM, INPUT_SUM_ALL, INPUT_PARAMS };

static const char *const input_names[PAV_FORMULA_INPUTS] = {"n",
                                                            "V",
                                                            "reciprocated",
                                                            "S_j",
                                                            "Din_i",
                                                            "Dout_i",
                                                            "Din_j",
                                                            "Dout_j",
                                                            "L_ij",
                                                            "L_ji",
                                                            "n_next",
                                                            "V_next",
                                                            "reciprocated_next",
                                                            "S_j_next",
                                                            "Din_i_next",
                                                            "Dout_i_next",
                                                            "Din_j_next",
                                                            "Dout_j_next",
                                                            "L_ij_next",
                                                            "L_ji_next",
                                                            "i",
                                                            "j",
                                                            "sum",
                                                            "sum_all",
                                                            "alpha",
                                                            "beta",
                                                            "delta_in",
                                                            "delta_out"};

pav_pa_state pav_pa_state_start(uint64_t i, uint64_t j) {
    return (pav_pa_state){i,
                          j,
                          {[PAV_SEEN_NODES] = 1,
                           [PAV_SEEN_IN_I] = i == 1,
                           [PAV_SEEN_OUT_I] = i == 1,
                           [PAV_SEEN_IN_J] = j == 1,
                           [PAV_SEEN_OUT_J] = j == 1}};
}

pav_status pav_pa_state_read(pav_pa_state *state, const pav_call *call, pav_error *error) {
    uint64_t i = 1, j = 2;
    PAV_TRY(pav_call_count(&i, call, "i", 1, PAV_GRAPH_MAX, error));
    PAV_TRY(pav_call_count(&j, call, "j", 1, PAV_GRAPH_MAX, error));
    if (i == j)
        return pav_fail(error, PAV_INVALID, "i and j must be different nodes");
    *state = pav_pa_state_start(i, j);
    return PAV_OK;
}

void pav_pa_state_advance(pav_pa_state *state, const pav_graph *run, uint64_t steps) {
    uint64_t i = state->i - 1, j = state->j - 1, *seen = state->seen;
    for (uint64_t step = seen[PAV_SEEN_STEPS] + 1; step <= steps; step++) {
        pav_edge edge = run->edges[step];
        uint64_t youngest = MAX(edge.source, edge.target);
        if (seen[PAV_SEEN_NODES] == j && youngest == j)
            seen[PAV_SEEN_BIRTH_J] = step;
        seen[PAV_SEEN_NODES] = MAX(seen[PAV_SEEN_NODES], youngest + 1);
        seen[PAV_SEEN_IN_I] += edge.target == i;
        seen[PAV_SEEN_OUT_I] += edge.source == i;
        seen[PAV_SEEN_IN_J] += edge.target == j;
        seen[PAV_SEEN_OUT_J] += edge.source == j;
        seen[PAV_SEEN_EDGES_IJ] += (unsigned)(edge.source == i) & (edge.target == j);
        seen[PAV_SEEN_EDGES_JI] += (unsigned)(edge.source == j) & (edge.target == i);
    }
    seen[PAV_SEEN_STEPS] = steps;
}

static pav_status parse_roots(const pav_expr *roots[2], pav_pa_formula *formula, const char *text,
                              pav_formula_kind kind, pav_error *error) {
    bool condition = kind >= PAV_READ_CONDITION;
    g_autofree char *source =
        g_strdup_printf("use %s\n%s\n%s\n", kind == PAV_READ_CONSTANT ? "pa" : "pa_observed",
                        condition ? "claim formula show" : "let formula =", text);
    pav_document *document = NULL;
    PAV_TRY(pav_document_parse(&document, formula->key, source, error));
    formula->formulas = pav_formulas_new(document);
    const pav_statement *shown = condition ? &document->statements[0] : NULL;
    if (shown && shown->hypothesis_count)
        return pav_fail(error, PAV_INVALID, "%s cannot have a 'given' of its own", formula->key);
    if (pav_document_claim_count(document) > (size_t)condition ||
        (condition && pav_document_claim(document, 0)->has_expectation))
        return pav_fail(error, PAV_INVALID, "%s must be a formula, with no claim or expect in it",
                        formula->key);
    const pav_expr *whole = shown ? pav_formulas_conclusion(formula->formulas, "formula")
                                  : pav_formulas_find(formula->formulas, "formula");
    roots[0] = roots[1] = whole;
    if (kind != PAV_READ_COMPARISON)
        return PAV_OK;
    if (whole->op != PAV_OP_COMPARE)
        return pav_fail(error, PAV_INVALID, "%s must be one comparison", formula->key);
    formula->signs = whole->signs;
    roots[0] = whole->a;
    roots[1] = whole->b;
    return PAV_OK;
}

pav_status pav_pa_formula_read(pav_pa_formula *formula, const pav_call *call, const char *key,
                               const char *fallback, pav_formula_kind kind, pav_arith arith,
                               const pav_pa_params *params, pav_error *error) {
    const char *text = fallback;
    const pav_expr *roots[2], *inputs[PAV_FORMULA_INPUTS];
    formula->key = key;
    PAV_TRY(pav_call_text(&text, call, key, error));
    PAV_TRY(parse_roots(roots, formula, text, kind, error));
    g_autoptr(GPtrArray) used = pav_expr_variables(roots, 2);
    size_t count = 0;
    for (size_t v = kind == PAV_READ_CONSTANT ? INPUT_PARAMS : 0; v < PAV_FORMULA_INPUTS; v++) {
        inputs[count] = pav_formulas_find(formula->formulas, input_names[v]);
        formula->uses[v] = g_ptr_array_find(used, inputs[count++], NULL);
    }
    if (kind != PAV_READ_COMPARISON && (formula->uses[INPUT_SUM] || formula->uses[INPUT_SUM_ALL]))
        return pav_fail(error, PAV_INVALID, "%s cannot use sum or sum_all", key);
    formula->evaluator = pav_evaluator_new(arith, roots, 2, inputs, count);
    const mpq_srcptr values[] = {params->alpha, params->beta, params->delta_in, params->delta_out};
    for (size_t p = 0; p < G_N_ELEMENTS(values); p++)
        pav_evaluator_set_rational(formula->evaluator, count - G_N_ELEMENTS(values) + p, values[p]);
    return PAV_OK;
}

void pav_pa_formula_clear(pav_pa_formula *formula) {
    g_clear_pointer(&formula->evaluator, pav_evaluator_free);
    g_clear_pointer(&formula->formulas, pav_formulas_free);
}

bool pav_pa_formula_sees(const pav_pa_formula *formula, pav_seen seen) {
    return formula->uses[seen] || formula->uses[PAV_SEEN_COUNT + seen];
}

bool pav_pa_formula_looks_ahead(const pav_pa_formula *formula) {
    bool ahead = false;
    for (size_t seen = 0; seen < PAV_SEEN_COUNT; seen++)
        ahead |= formula->uses[PAV_SEEN_COUNT + seen];
    return ahead;
}

void *pav_pa_formula_sum(pav_pa_formula *formula, bool all_pairs) {
    size_t input = all_pairs ? INPUT_SUM_ALL : INPUT_SUM;
    return formula->uses[input] ? pav_evaluator_input(formula->evaluator, input) : NULL;
}

pav_status pav_pa_formula_run(pav_pa_formula *formula, const pav_pa_state *now,
                              const pav_pa_state *next, pav_error *error) {
    uint64_t values[INPUT_SUM] = {[INPUT_I] = now->i, [INPUT_J] = now->j};
    memcpy(values, now->seen, sizeof now->seen);
    memcpy(values + PAV_SEEN_COUNT, next->seen, sizeof next->seen);
    pav_scoped(mpq) value;
    mpq_init(value);
    for (size_t v = 0; v < INPUT_SUM; v++)
        if (formula->uses[v]) {
            mpq_set_ui(value, values[v], 1);
            pav_evaluator_set_rational(formula->evaluator, v, value);
        }
    if (pav_evaluator_run(formula->evaluator) == PAV_DEFINED)
        return PAV_OK;
    return pav_fail(error, PAV_INVALID,
                    "%s is undefined, or not rational where it must be, at n = %" PRIu64,
                    formula->key, now->seen[PAV_SEEN_STEPS]);
}

bool pav_pa_formula_holds(const pav_pa_formula *formula) {
    return pav_evaluator_root(formula->evaluator, 0)->truth == PAV_TRUE;
}

double pav_pa_formula_double(const pav_pa_formula *formula) {
    mpfr_srcptr value = pav_evaluator_root(formula->evaluator, 0)->value;
    return mpfr_get_d(value, MPFR_RNDN);
}

pav_status pav_pa_constant(double *value, const pav_call *call, const char *key,
                           const pav_pa_params *params, pav_error *error) {
    g_auto(pav_pa_formula) formula = {0};
    PAV_TRY(pav_pa_formula_read(&formula, call, key, NULL, PAV_READ_CONSTANT,
                                pav_arith_float(PAV_FORMULA_PRECISION), params, error));
    if (pav_evaluator_run(formula.evaluator) != PAV_DEFINED)
        return pav_fail(error, PAV_INVALID, "%s is undefined at these parameters", key);
    *value = pav_pa_formula_double(&formula);
    return PAV_OK;
}
