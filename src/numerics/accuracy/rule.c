#include "numerics/accuracy/rule.h"

#include "claims/terms/walk.h"
#include "numerics/accuracy/domain.h"
#include "numerics/accuracy/reach.h"
#include "numerics/accuracy/witness.h"

#include <string.h>

enum { MOST_DENOMINATORS = 16 };
/* In the units of pav_spread_narrow. */
#define QUICK_BUDGET 2e2
#define FULL_BUDGET 1e6

/* One formula, with what it takes to search it. Of a fixed point, the residuals come with it. */
typedef struct {
    const pav_expr *formulas[3];
    pav_model model;
    pav_oracle *oracle;
    pav_spread *spread;
    int bits;
    pav_fixed_judge *fixed;
    pav_domain *domain;
    size_t output;
} subformula;

struct pav_pass_rule {
    const pav_binding *binding;
    const pav_floats *floats;
    pav_fixed_judge *fixed;
    pav_reacher *reach;
    pav_domain *domain;
    GHashTable *subformulas; /* by their nodes */
};

/* The box stops short of 0, where a formula is often undefined. */
double pav_input_leeway(double input, const pav_variable *variable, double ulp,
                        const pav_floats *floats) {
    double spacing = pav_floats_spacing(floats, input);
    return variable->integer && spacing <= 1
               ? 0
               : MIN(MAX(ulp * spacing, DBL_TRUE_MIN), fabs(input) / 2);
}

/* ULP stop shrinking below the normal range, and so does this. */
double pav_value_leeway(double value, const pav_floats *floats) {
    double size = fmin(fmax(fabs(value), floats->least_normal), floats->greatest);
    return pav_half_unit(size, floats->digits_judged);
}

bool pav_is_plainly_right(const pav_answer *answer, const pav_floats *floats) {
    double least_ulp = floats->bits == DBL_MANT_DIG ? 1e6 : 1e2; /* below any value's leeway */
    return answer->miss.ulp < least_ulp ||
           pav_target_is_hit(&(pav_target){answer->value, pav_value_leeway(answer->value, floats),
                                           floats->greatest},
                             &answer->exact);
}

static void subformula_free(void *data) {
    subformula *old = data;
    pav_oracle_free(old->oracle);
    pav_spread_free(old->spread);
    g_free(old);
}

pav_pass_rule *pav_rule_new(const pav_binding *binding, const pav_floats *floats,
                            pav_fixed_judge *fixed) {
    pav_pass_rule *rule = g_new(pav_pass_rule, 1);
    *rule = (pav_pass_rule){binding,
                            floats,
                            fixed,
                            pav_reach_new(&binding->model),
                            pav_domain_new(&binding->model),
                            g_hash_table_new_full(NULL, NULL, NULL, subformula_free)};
    return rule;
}

void pav_rule_free(pav_pass_rule *rule) {
    if (!rule)
        return;
    pav_reach_free(rule->reach);
    pav_domain_free(rule->domain);
    g_hash_table_unref(rule->subformulas);
    g_free(rule);
}

static subformula *subformula_of(pav_pass_rule *rule, const pav_expr *formula, int bits) {
    subformula *found = g_hash_table_lookup(rule->subformulas, formula);
    if (!found) {
        found = g_new(subformula, 1);
        *found = (subformula){
            {formula}, rule->binding->model, .fixed = rule->fixed, .domain = rule->domain};
        found->model.outputs = found->formulas;
        found->model.output_count = rule->fixed ? 3 : 1;
        for (size_t d = 0; d < 2 && rule->fixed; d++)
            found->formulas[1 + d] = pav_fixed_residuals(rule->fixed)[d];
        found->oracle = pav_oracle_new(&found->model);
        found->spread = pav_spread_new(&found->model);
        g_hash_table_insert(rule->subformulas, (void *)formula, found);
    }
    found->bits = bits;
    return found;
}

static pav_exact value_at(void *data, const pav_ball *point) {
    subformula *f = data;
    if (f->fixed)
        return pav_fixed_at(f->fixed, f->output, point);
    pav_exact exact;
    pav_oracle_run(&exact, f->oracle, point);
    /* A formula is often undefined just outside its domain, which is no excuse for NaN inside. */
    if (pav_exact_is_undefined(&exact) && pav_domain_is_overstepped(f->domain, point))
        exact.outcome = PAV_UNABLE;
    f->bits = exact.outcome == PAV_DEFINED ? MAX(f->bits, exact.bits) : f->bits;
    return exact;
}

static bool is_continuous(void *data, const pav_input_box *box) {
    subformula *f = data;
    pav_extent extent = {0};
    for (int method = PAV_BY_ENDS; method <= PAV_BY_TAYLOR + 1 && !extent.continuous; method++)
        pav_spread_narrow(&extent, f->spread, box, method, f->bits);
    return extent.continuous;
}

static pav_probe probe_of(const pav_pass_rule *rule, subformula *f) {
    return (pav_probe){rule->binding->given_count, f, value_at, f->fixed ? NULL : is_continuous};
}

static bool has_zero(pav_pass_rule *rule, const pav_expr *formula, const pav_input_box *box) {
    const pav_probe probe = probe_of(rule, subformula_of(rule, formula, 0));
    double weights[PAV_ACCURACY_MAX_INPUTS];
    return pav_witness_nearby(weights, &probe, box, &(pav_target){0, 0, DBL_MAX}, NULL);
}

static void skip_branches(const pav_expr *operands[PAV_MAX_ARITY], const pav_expr *e,
                          G_GNUC_UNUSED const void *data) {
    if (e->op == PAV_OP_IF)
        operands[1] = operands[2] = NULL;
}

/* Some values are taken only where a part of the formula is exactly 0, which no search can hit. */
static bool is_taken_at_a_zero(pav_pass_rule *rule, const pav_expr *formula, double value,
                               const pav_input_box *box) {
    if (isfinite(value))
        return value == 0 && formula->op == PAV_OP_SQRT && has_zero(rule, formula->a, box);
    g_autoptr(GPtrArray) nodes = pav_expr_walk(&formula, 1, skip_branches, NULL);
    for (size_t k = 0, tried = 0; k < nodes->len && tried < MOST_DENOMINATORS; k++) {
        const pav_expr *node = nodes->pdata[k], *base = node->b;
        if (node->op != PAV_OP_DIV || base->value)
            continue;
        long power = 0;
        while (base->op == PAV_OP_ABS ||
               (base->op == PAV_OP_POW && pav_expr_get_long(&power, base->b) && power > 0))
            base = base->a;
        tried++;
        if (has_zero(rule, base, box))
            return true;
    }
    return false;
}

/* One value under the rule. */
typedef struct {
    pav_pass_rule *rule;
    const pav_result_row *row;
    const pav_allowance *allowance;
    size_t output;
    subformula *f;
    pav_input_box boxes[2];
    pav_target targets[2];
    double weights[PAV_ACCURACY_MAX_INPUTS];
} trial;

static void set_box(pav_input_box *box, const pav_binding *binding, const double *centre,
                    const double *given_radii, bool open_zeros) {
    double radii[PAV_ACCURACY_MAX_INPUTS];
    for (size_t i = 0; i < binding->model.input_count; i++)
        radii[i] = i >= binding->given_count                ? 0
                   : pav_binding_repeats_column(binding, i) ? 0
                   : open_zeros && centre[i] == 0 && !binding->inputs[i]->variable->integer
                       ? MAX(given_radii[i], DBL_TRUE_MIN)
                       : given_radii[i];
    pav_input_box_set(box, &binding->model, centre, radii);
}

/* Lets theta range over where the fixed point may be. False if it is not where the row says. */
static bool place_fixed_point(trial *t) {
    const pav_binding *binding = t->rule->binding;
    pav_input_box *box = &t->boxes[PAV_POSSIBLE];
    double centre[PAV_ACCURACY_MAX_INPUTS], radii[PAV_ACCURACY_MAX_INPUTS];
    for (size_t i = 0; i < binding->model.input_count; i++) {
        centre[i] = box->centre[i];
        radii[i] = MAX(-box->low[i], box->high[i]);
        t->weights[i] = i < binding->given_count ? MIN(t->weights[i], 1) : 1;
    }
    bool placed =
        pav_fixed_locate(centre, radii, t->rule->fixed, t->allowance->tolerances[PAV_POSSIBLE]);
    pav_input_box_set(box, &binding->model, centre, radii);
    return placed || t->f->formulas[0]->op != PAV_OP_VARIABLE;
}

static bool is_excluded(trial *t, double budget) {
    const pav_exclusion how = {t->f->spread, &t->f->model, t->f->bits, t->weights, budget};
    return pav_exclude(&how, &t->boxes[PAV_POSSIBLE], &t->targets[PAV_POSSIBLE]);
}

/* The steps are in order of cost. */
static pav_value_standing decide(trial *t, bool quick) {
    pav_pass_rule *rule = t->rule;
    const pav_answer *answer = &t->row->answers[t->output];
    const pav_input_box *sure = &t->boxes[PAV_SURE];
    const pav_probe probe = probe_of(rule, t->f);
    bool moved = rule->binding->shares.count > 0;
    if (pav_witness_nearby(t->weights, &probe, sure, &t->targets[PAV_SURE],
                           moved ? NULL : &answer->exact))
        return PAV_VALUE_PASSES;
    /* No failure can be shown of a value that a coarser reading of the table allows. */
    bool may_fail = !pav_target_is_hit(&t->targets[PAV_POSSIBLE], &answer->exact);
    if (may_fail && ((rule->fixed && !place_fixed_point(t)) || is_excluded(t, QUICK_BUDGET)))
        return PAV_VALUE_FAILS;
    if (quick || (rule->fixed && !may_fail))
        return PAV_VALUE_UNDECIDED;
    if ((!rule->fixed && is_taken_at_a_zero(rule, t->f->formulas[0], answer->value, sure)) ||
        pav_witness_anywhere(&probe, sure, &t->targets[PAV_SURE]))
        return PAV_VALUE_PASSES;
    t->f->bits = MAX(t->f->bits, 256);
    return may_fail && is_excluded(t, FULL_BUDGET) ? PAV_VALUE_FAILS : PAV_VALUE_UNDECIDED;
}

static pav_value_standing try_value(pav_pass_rule *rule, const pav_result_row *row,
                                    const pav_allowance *allowance, size_t o, bool quick) {
    const pav_answer *answer = &row->answers[o];
    trial t;
    t.rule = rule;
    t.row = row;
    t.allowance = allowance;
    t.output = o;
    t.f = subformula_of(rule, rule->binding->outputs[o], answer->exact.bits);
    t.f->output = o;
    for (int margin = PAV_SURE; margin <= PAV_POSSIBLE; margin++) {
        /* Code may give the limit of a formula that is undefined at 0. */
        set_box(&t.boxes[margin], rule->binding, row->inputs, allowance->radii[margin],
                pav_exact_is_undefined(&answer->exact));
        t.targets[margin] =
            (pav_target){answer->value, allowance->tolerances[margin][o], rule->floats->greatest};
    }
    return decide(&t, quick);
}

void pav_rule_apply(pav_pass_rule *rule, const pav_result_row *row, const pav_allowance *allowance,
                    bool quick) {
    pav_reached reached[PAV_ACCURACY_MAX_OUTPUTS];
    bool has_reached = false;
    if (rule->fixed)
        pav_fixed_take_row(rule->fixed, row);
    for (size_t o = 0; o < rule->binding->model.output_count; o++) {
        pav_answer *answer = &row->answers[o];
        double value = answer->value, tolerance = allowance->tolerances[PAV_SURE][o];
        if (answer->standing != PAV_VALUE_WAITS)
            continue;
        answer->standing = PAV_VALUE_PASSES;
        answer->excused = !(answer->miss.relative < 1);
        if (pav_target_is_hit(&(pav_target){value, tolerance, rule->floats->greatest},
                              &answer->exact))
            continue;
        if (!rule->fixed && !has_reached)
            pav_reach_run(reached, rule->reach, row->inputs, allowance->radii[PAV_SURE]);
        has_reached = !rule->fixed;
        if (!has_reached || reached[o].outcome != PAV_DEFINED ||
            !(value + tolerance >= reached[o].low && value - tolerance <= reached[o].high))
            answer->standing = try_value(rule, row, allowance, o, quick);
        answer->excused &= answer->standing == PAV_VALUE_PASSES;
    }
}
