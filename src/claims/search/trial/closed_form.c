/* Guesses an exact value from its digits: a short rational r, perhaps combined with one constant c
 * of the statement. A guess is only a candidate. */
#include "claims/search/trial/trial.h"

#include "base/rational.h"
#include "claims/syntax/source.h"

#include <string.h>

enum { PRECISION = 256, WORK = 20000, MAX_HEIGHT = 24, MAX_CONSTANTS = 16 };
enum { TOLERANCE_BITS = PAV_RADIUS_BITS - 30 };

/* With t for r, the value; and with t for the value, r. */
static const struct {
    const char *value, *rational;
} forms[] = {
    {"t", "t"},
    {"sqrt(t)", "sqrt(t)^4"},
    {"-sqrt(t)", "t^2"},
    {"exp(t)", "log(t)"},
    {"log(t)", "exp(t)"},
    {"t*c", "t/c"},
    {"t/c", "t*c"},
    {"t + c", "t - c"},
    {"t - c", "t + c"},
    {"t*c^2", "t/c^2"},
    {"t*sqrt(c)", "t/sqrt(c)"},
    {"exp(t*c)", "log(t)/c"},
    {"log(t*c)", "exp(t)/c"},
};

/* The form with its parameters put in. A factor 1 is left out. */
static const pav_node *filled(pav_tree *tree, const pav_node *form, const pav_node *const *values) {
    if (form->kind == PAV_NODE_PARAMETER)
        return values[form->variable->rank];
    const pav_node *operands[2] = {NULL};
    for (size_t i = 0; i < form->count; i++)
        operands[i] = filled(tree, form->operands[i], values);
    if (form->kind == PAV_NODE_MUL && operands[0] && g_strcmp0(operands[0]->text, "1") == 0)
        return operands[1];
    pav_node shape = *form;
    shape.operands = operands;
    return pav_node_make(tree, shape);
}

/* The short rational that the formula is very near, if there is one. */
static bool get_short_rational(mpq_ptr out, const pav_node *formula) {
    pav_evaluation e = {.germs.numbers = {.precision = PRECISION, .work = WORK}};
    const pav_germ *value = pav_evaluate(&e, formula, false).value;
    pav_scoped(arb) ball;
    pav_scoped(fmpq) low, high;
    arb_init(ball);
    fmpq_init(low);
    fmpq_init(high);
    if (value)
        pav_number_enclose(ball, &e.germs.numbers, value->number);
    pav_evaluation_reset(&e);
    arb_get_mid_arb(ball, ball);
    if (!value || !pav_arb_get_rational(low, ball))
        return false;
    fmpq_div_2exp(high, low, TOLERANCE_BITS);
    fmpq_sub(low, low, high);
    fmpq_mul_2exp(high, high, 1);
    fmpq_add(high, high, low);
    fmpq_simplest_between(low, low, high);
    fmpq_get_mpq(out, low);
    return fmpq_height_bits(low) <= MAX_HEIGHT;
}

static void constant_parts(GPtrArray *parts, const pav_node *node, void *data) {
    if (!node->binds)
        pav_value_parts(parts, node, data);
}

/* Pi, and the statement's own irrational constants, the largest first. */
static GPtrArray *constants_of(pav_trial *trial) {
    const pav_statement *statement = trial->auditor->statement;
    g_autoptr(GPtrArray) nodes =
        pav_node_walk(statement->conditions, statement->hypothesis_count + 1, constant_parts, NULL);
    GPtrArray *found = g_ptr_array_new();
    g_ptr_array_add(found, (void *)pav_node_make(trial->tree, (pav_node){.kind = PAV_NODE_PI}));
    pav_scoped(mpq) unused;
    mpq_init(unused);
    for (guint i = nodes->len; i-- > 0 && found->len < MAX_CONSTANTS;) {
        const pav_node *node = nodes->pdata[i];
        if (node->count && !pav_node_holds(node, PAV_NODE_VARIABLE) && !node->body &&
            !pav_node_holds(node, PAV_NODE_COMPARE) && !pav_node_is_condition(node) &&
            !get_short_rational(unused, node))
            g_ptr_array_add(found, (void *)node);
    }
    return found;
}

static bool guess(pav_trial *trial, pav_point *point, size_t index, const GPtrArray *constants) {
    pav_tree *tree = trial->tree;
    pav_scoped(mpq) r;
    mpq_init(r);
    pav_field_get_rational(r, point->coordinates + index);
    if (mpz_sizeinbase(mpq_numref(r), 2) + TOLERANCE_BITS < mpz_sizeinbase(mpq_denref(r), 2))
        mpq_set_ui(r, 0, 1);
    const pav_node *near = pav_node_rational(tree, r);
    for (size_t k = 0; k < G_N_ELEMENTS(forms); k++) {
        const pav_node *solved = pav_parse_alone(tree, "t, c", forms[k].rational, NULL);
        for (guint i = 0; i < (strchr(forms[k].value, 'c') ? constants->len : 1); i++) {
            const pav_node *values[] = {near, constants->pdata[i]};
            if (!get_short_rational(r, filled(tree, solved, values)))
                continue;
            values[0] = pav_node_rational(tree, r);
            if (k == 0)
                pav_point_set(point, index, r);
            else
                point->formulas[index] =
                    filled(tree, pav_parse_alone(tree, "t, c", forms[k].value, NULL), values);
            return true;
        }
    }
    return false;
}

bool pav_trial_guess_closed_forms(pav_trial *trial, pav_point *point) {
    if (!trial->auditor)
        return false;
    g_autoptr(GPtrArray) constants = constants_of(trial);
    for (size_t i = 0; i < point->count; i++)
        if (pav_point_is_enclosed(point, i) && !guess(trial, point, i, constants))
            return false;
    point->enclosed = 0;
    point->equations[0] = NULL;
    return true;
}
