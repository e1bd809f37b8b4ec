#include "report/solution.h"

#include <paverify/formulas.h>

#include "base/rational.h"
#include "networks/graph/degree_law.h"
#include "networks/pa/reference.h"

#define set json_object_set_new_nocheck

/* Takes over a number's text. */
static json_t *number(char *text) {
    json_t *value = text ? json_string_nocheck(text) : json_null();
    g_free(text);
    return value;
}

json_t *pav_solution_new(const pav_sweep_point *point, const pav_solution_options *options) {
    json_t *record = json_object();
    if (point->line)
        set(record, "line", json_integer((json_int_t)point->line));
    for (guint i = 0; i < point->others->len; i++)
        set(record, options->other_keys[i], pav_json_text(point->others->pdata[i]));
    for (guint i = 0; i < point->settings->len; i++) {
        const pav_setting *setting = pav_settings_data(point->settings) + i;
        set(record, setting->name,
            number(i < point->unread ? NULL : pav_rational_decimal_text(setting->value)));
    }
    return record;
}

static json_t *law_value(pav_degree_law *law, pav_degree_quantity quantity, unsigned long k,
                         const pav_solution_options *options) {
    char *text = NULL;
    if (law)
        pav_degree_law_text(&text, law, quantity, k, options->digits, NULL);
    return number(text);
}

/* Takes over the law. */
static void add_law(json_t *record, const char *suffix, pav_degree_law *law,
                    const pav_solution_options *options) {
    json_t *values[] = {json_array(), json_array(), NULL};
    for (unsigned long k = 0; law && k <= options->last_degree; k++) {
        json_array_append_new(values[0], law_value(law, PAV_DEGREE_MASS, k, options));
        json_array_append_new(values[1], law_value(law, PAV_DEGREE_TAIL, k, options));
    }
    values[2] = law_value(law, PAV_DEGREE_CONSTANT, 0, options);
    static const char *const names[] = {"mass_", "tail_", "tail_constant_"};
    for (int i = 0; i < 3; i++) {
        g_autofree char *key = g_strconcat(names[i], suffix, NULL);
        set(record, key, values[i]);
    }
    pav_degree_law_free(law);
}

static json_t *quantity(pav_dmpa_solver *solver, size_t point, int which,
                        const pav_solution_options *options) {
    return number(
        solver ? pav_fixed_point_text(solver, point, (pav_fixed_quantity)which, options->digits)
               : NULL);
}

static void add_quantities(json_t *record, pav_dmpa_solver *solver, size_t point, int first,
                           int last, const pav_solution_options *options) {
    for (int which = first; which <= last; which++)
        set(record, pav_fixed_quantity_name((pav_fixed_quantity)which),
            quantity(solver, point, which, options));
}

static json_t *jacobian(pav_dmpa_solver *solver, size_t point,
                        const pav_solution_options *options) {
    json_t *rows = json_array();
    for (int row = 0; row < 2; row++) {
        json_t *entries = json_array();
        for (int entry = 2 * row; entry < 2 * row + 2; entry++)
            json_array_append_new(entries,
                                  quantity(solver, point, PAV_FIXED_J_IN_IN + entry, options));
        json_array_append_new(rows, entries);
    }
    return rows;
}

static json_t *fixed_point(pav_dmpa_solver *solver, size_t point,
                           const pav_solution_options *options) {
    json_t *record = json_object();
    /* Asked for first, the Jacobian brings all the rest with it. */
    json_t *derivatives = solver ? jacobian(solver, point, options) : json_null();
    add_quantities(record, solver, point, PAV_FIXED_THETA_IN, PAV_FIXED_THETA_OUT, options);
    set(record, "jacobian", derivatives);
    add_quantities(record, solver, point, PAV_FIXED_LEADING_EIGENVALUE, PAV_FIXED_SECOND_EIGENVALUE,
                   options);
    set(record, "stability",
        pav_json_text(solver ? pav_stability_name(pav_fixed_point_stability(solver, point))
                             : NULL));
    add_quantities(record, solver, point, PAV_FIXED_ALPHA_IN_RED, PAV_FIXED_EXPONENT_OUT_BLUE,
                   options);
    set(record, "glass_ceiling",
        pav_json_text(solver ? pav_ceiling_name(pav_fixed_point_ceiling(solver, point)) : NULL));
    set(record, "glass_ceiling_margin",
        number(solver ? pav_fixed_point_ceiling_margin(solver, point, options->digits) : NULL));
    static const char *const suffixes[] = {"in_red", "out_red", "in_blue", "out_blue"};
    for (int i = 0; options->degrees && i < 4; i++)
        add_law(record, suffixes[i],
                solver
                    ? pav_dmpa_degree_law(solver, point, (pav_group)(i / 2), (pav_direction)(i % 2))
                    : NULL,
                options);
    return record;
}

void pav_solution_add_dmpa(json_t *record, pav_dmpa_solver *solver,
                           const pav_solution_options *options) {
    size_t count = solver ? pav_fixed_point_count(solver) : 0;
    json_t *points = json_array();
    for (size_t point = 0; point < count; point++)
        json_array_append_new(points, fixed_point(solver, point, options));
    /* A table needs its columns even where there is nothing to put in them. */
    if (!count && options->format != PAV_FORMAT_JSON)
        json_array_append_new(points, fixed_point(NULL, 0, options));
    set(record, "count", solver ? json_integer((json_int_t)count) : json_null());
    set(record, "fixed_points", points);
}

void pav_solution_add_contraction(json_t *record, pav_norm norm, pav_contracts answer) {
    set(record, norm == PAV_FROBENIUS ? "contraction" : "contraction_spectral",
        answer == PAV_CONTRACTS_UNDECIDED ? json_null()
                                          : json_boolean(answer == PAV_CONTRACTS_YES));
}

static json_t *rounded(mpq_srcptr value, size_t digits) {
    g_auto(pav_enclosed_rational) x;
    pav_enclosed_rational_init(&x, value);
    return number(pav_enclosed_text(&x.number, digits));
}

static json_t *exponent_of(mpq_srcptr rate, size_t digits) {
    if (mpq_sgn(rate) == 0)
        return json_string("inf");
    pav_scoped(mpq) exponent;
    mpq_init(exponent);
    mpq_inv(exponent, rate);
    mpz_add(mpq_numref(exponent), mpq_numref(exponent), mpq_denref(exponent));
    return rounded(exponent, digits);
}

static void add_pa_rates(json_t *record, const pav_pa_params *params, size_t digits) {
    pav_scoped(mpq) c1;
    pav_scoped(mpq) c2;
    mpq_inits(c1, c2, NULL);
    pav_pa_regime regime = {0};
    bool known = params && pav_pa_rates_exact(c1, c2, params, NULL) == PAV_OK &&
                 pav_pa_classify(&regime, params, NULL) == PAV_OK;
    set(record, "c1", known ? rounded(c1, digits) : json_null());
    set(record, "c2", known ? rounded(c2, digits) : json_null());
    set(record, "c1_exact", known ? pav_json_rational(c1) : json_null());
    set(record, "c2_exact", known ? pav_json_rational(c2) : json_null());
    set(record, "exponent_in", known ? exponent_of(c1, digits) : json_null());
    set(record, "exponent_out", known ? exponent_of(c2, digits) : json_null());
    set(record, "pair_regime", pav_json_text(known ? pav_pair_regime_name(regime.pair) : NULL));
    set(record, "below_five_thirds", known ? json_boolean(regime.below_five_thirds) : json_null());
}

void pav_solution_add_pa(json_t *record, const pav_pa_params *params,
                         const pav_solution_options *options) {
    static const char *const events[] = {"alpha", "beta", "gamma"};
    for (int i = 0; i < 3; i++) {
        if (params)
            set(record, events[i],
                number(pav_rational_decimal_text(
                    (mpq_srcptr[]){params->alpha, params->beta, params->gamma}[i])));
        else if (!json_object_get(record, events[i]))
            set(record, events[i], json_null());
    }
    set(record, "adjusted", pav_json_text(params ? params->adjusted : NULL));
    add_pa_rates(record, params, options->digits);
    if (options->degrees) {
        add_law(record, "in", params ? pav_pa_degree_law(params, PAV_IN) : NULL, options);
        add_law(record, "out", params ? pav_pa_degree_law(params, PAV_OUT) : NULL, options);
    }
}
