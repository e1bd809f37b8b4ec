/* Rounding of the parameters is allowed for by Krawczyk's operator K = theta + C (F - theta), with
 * C near the inverse of I - J. Over a box of parameters and theta, every fixed point is in K's
 * range: so there is none if that range misses the box, and there is one if it lies inside. */
#include "numerics/accuracy/fixed.h"

#include <paverify/solve.h>

#include "networks/dmpa/kernel.h"
#include "networks/dmpa/reference.h"

#include <math.h>
#include <string.h>

enum {
    MATRIX = PAV_DMPA_INPUT_COUNT, /* C follows the model's inputs */
    OPERATOR_INPUTS = MATRIX + 4,
    THETA_BITS = 128,
    MOST_INFLATIONS = 8,
    MOST_OUTPUTS = 16,
    KEPT_SOLUTIONS = 16
};
#define INFLATION 1.125
#define LEAST_DELTA 0x1p-70 /* stands for one that was printed as 0 */
#define UNCLAIMED SIZE_MAX

/* The outputs at some parameters, kept because the outputs of a row ask for the same ones. */
typedef struct {
    pav_ball parameters[PAV_DMPA_PARAM_COUNT];
    pav_exact outputs[MOST_OUTPUTS];
} solution;

struct pav_fixed_judge {
    const pav_binding *binding;
    size_t claimed[2]; /* the output that is each theta */
    pav_dmpa_solver *solver;
    pav_dmpa_params params;
    pav_oracle *oracle;
    pav_pool *pool;
    const pav_expr *operator_inputs[OPERATOR_INPUTS], *operator_outputs[2];
    pav_model krawczyk;
    pav_spread *spread; /* of the operator */
    const pav_expr *residuals[2];
    double values[MOST_OUTPUTS]; /* of the row in hand */
    solution kept[KEPT_SOLUTIONS];
    size_t solved;
};

static void build_operator(pav_fixed_judge *judge) {
    const pav_model *model = pav_dmpa_reference();
    pav_pool *pool = judge->pool = pav_pool_new(judge->binding->model.pool);
    const pav_expr **inputs = judge->operator_inputs;
    for (size_t i = 0; i < OPERATOR_INPUTS; i++)
        inputs[i] =
            i < MATRIX ? model->inputs[i] : pav_expr_variable(pool, pav_pool_variable(pool, "C"));
    for (size_t d = 0; d < 2; d++)
        judge->residuals[d] = pav_expr_binary(
            pool, PAV_OP_SUB, pav_binding_tie(judge->binding, pool, model->outputs[PAV_DMPA_F + d]),
            inputs[PAV_DMPA_THETA + d]);
    for (size_t row = 0; row < 2; row++) {
        const pav_expr *sum = inputs[PAV_DMPA_THETA + row];
        for (size_t d = 0; d < 2; d++)
            sum = pav_expr_binary(pool, PAV_OP_ADD, sum,
                                  pav_expr_binary(pool, PAV_OP_MUL, inputs[MATRIX + 2 * row + d],
                                                  judge->residuals[d]));
        judge->operator_outputs[row] = sum;
    }
    judge->krawczyk = (pav_model){.pool = pool,
                                  .inputs = inputs,
                                  .input_count = OPERATOR_INPUTS,
                                  .outputs = judge->operator_outputs,
                                  .output_count = 2};
    judge->spread = pav_spread_new(&judge->krawczyk);
}

pav_fixed_judge *pav_fixed_judge_new(const pav_binding *binding) {
    pav_fixed_judge *judge = g_new0(pav_fixed_judge, 1);
    judge->binding = binding;
    for (size_t d = 0; d < 2; d++) {
        judge->claimed[d] = UNCLAIMED;
        for (size_t o = 0; o < binding->model.output_count; o++)
            if (binding->outputs[o] == binding->inputs[PAV_DMPA_THETA + d])
                judge->claimed[d] = o;
    }
    judge->solver = pav_dmpa_solver_new();
    pav_dmpa_params_init(&judge->params);
    judge->oracle = pav_oracle_new(&binding->model);
    build_operator(judge);
    return judge;
}

void pav_fixed_judge_free(pav_fixed_judge *judge) {
    pav_dmpa_solver_free(judge->solver);
    pav_dmpa_params_clear(&judge->params);
    pav_oracle_free(judge->oracle);
    pav_spread_free(judge->spread);
    pav_pool_free(judge->pool);
    g_free(judge);
}

/* In theta where the table claims it, and otherwise in all that it claims. */
static double distance(const pav_fixed_judge *judge, const double *values, const pav_exact *exact) {
    bool has_theta = judge->claimed[0] != UNCLAIMED || judge->claimed[1] != UNCLAIMED;
    double length = 0;
    for (size_t o = 0; o < judge->binding->model.output_count; o++)
        if (!has_theta || o == judge->claimed[0] || o == judge->claimed[1])
            length =
                hypot(length, pav_miss_of(values[o], &exact[o], PAV_ACCURACY_FLOAT64).absolute);
    return length;
}

static size_t choose_nearest(pav_exact *exact, double *place, pav_fixed_judge *judge,
                             pav_ball *point) {
    size_t nearest = 0;
    double least = INFINITY;
    for (size_t k = 0; k < pav_fixed_point_count(judge->solver); k++) {
        MPFR_DECL_INIT(theta, THETA_BITS);
        for (size_t d = 0; d < 2; d++) {
            pav_fixed_point_get(theta, judge->solver, k,
                                d ? PAV_FIXED_THETA_OUT : PAV_FIXED_THETA_IN, MPFR_RNDN);
            point[PAV_DMPA_THETA + d] = pav_ball_nearest(theta);
        }
        pav_exact there[MOST_OUTPUTS];
        pav_oracle_run(there, judge->oracle, point);
        double apart = distance(judge, judge->values, there);
        if (k > 0 && apart >= least)
            continue;
        nearest = k;
        least = apart;
        memcpy(exact, there, judge->binding->model.output_count * sizeof *exact);
        for (size_t d = 0; d < 2; d++)
            place[d] = point[PAV_DMPA_THETA + d].high;
    }
    return nearest;
}

/* Returns the number of fixed points. */
static size_t solve(pav_status *status, pav_fixed_judge *judge, pav_ball *point, pav_error *error) {
    pav_param_slot slots[PAV_DMPA_PARAM_COUNT];
    pav_dmpa_slots(slots, &judge->params);
    for (size_t i = 0; i < PAV_DMPA_PARAM_COUNT; i++) {
        point[i] = pav_binding_repeats_column(judge->binding, i) ? point[i - 1] : point[i];
        point[i].high = i >= PAV_DMPA_DELTA && point[i].high == 0 ? LEAST_DELTA : point[i].high;
        pav_ball_get_rational(slots[i].value, &point[i]);
    }
    *status = pav_dmpa_solve(judge->solver, &judge->params, error);
    return *status == PAV_OK ? pav_fixed_point_count(judge->solver) : 0;
}

void pav_fixed_take_row(pav_fixed_judge *judge, const pav_result_row *row) {
    for (size_t o = 0; o < judge->binding->model.output_count; o++)
        judge->values[o] = row->answers[o].value;
    judge->solved = 0;
}

pav_status pav_fixed_nearest(pav_exact *exact, pav_fixed_judge *judge, const pav_result_row *row,
                             pav_error *error) {
    pav_fixed_take_row(judge, row);
    pav_ball point[PAV_DMPA_INPUT_COUNT];
    pav_oracle_point(point, row->inputs, PAV_DMPA_PARAM_COUNT, &judge->binding->shares);
    pav_status status = PAV_OK;
    size_t count = solve(&status, judge, point, error);
    double *theta = row->inputs + PAV_DMPA_THETA;
    if (count == 0) {
        row->head->marks |= PAV_ROW_NO_FIXED_POINT;
        theta[PAV_IN] = theta[PAV_OUT] = NAN;
        for (size_t o = 0; o < judge->binding->model.output_count; o++)
            exact[o] = (pav_exact){.high = NAN,
                                   .outcome = isfinite(judge->values[o]) ? PAV_UNABLE : PAV_POLE};
        /* A row outside the domain is refused by the caller, once its rounding is known. */
        return status == PAV_UNDEFINED || status == PAV_INVALID ? PAV_OK : status;
    }
    size_t nearest = choose_nearest(exact, theta, judge, point);
    row->head->marks |= count > 1 ? PAV_ROW_SEVERAL_FIXED_POINTS : 0U;
    if (pav_fixed_point_stability(judge->solver, nearest) != PAV_STABLE)
        row->head->marks |= PAV_ROW_NOT_STABLE;
    return PAV_OK;
}

static bool is_at(const solution *kept, const pav_ball *parameters) {
    bool same = true;
    for (size_t i = 0; i < PAV_DMPA_PARAM_COUNT; i++)
        same &= kept->parameters[i].high == parameters[i].high &&
                kept->parameters[i].low == parameters[i].low;
    return same;
}

pav_exact pav_fixed_at(pav_fixed_judge *judge, size_t output, const pav_ball *parameters) {
    for (size_t k = 0; k < MIN(judge->solved, KEPT_SOLUTIONS); k++)
        if (is_at(&judge->kept[k], parameters))
            return judge->kept[k].outputs[output];
    solution *made = &judge->kept[MIN(judge->solved, KEPT_SOLUTIONS - 1)];
    judge->solved++;
    pav_ball point[PAV_DMPA_INPUT_COUNT];
    memcpy(point, memcpy(made->parameters, parameters, sizeof made->parameters),
           sizeof made->parameters);
    for (size_t o = 0; o < MOST_OUTPUTS; o++)
        made->outputs[o] = (pav_exact){.high = NAN, .outcome = PAV_UNABLE};
    pav_status status = PAV_OK;
    if (solve(&status, judge, point, NULL) > 0)
        choose_nearest(made->outputs, (double[2]){0}, judge, point);
    return made->outputs[output];
}

const pav_expr *const *pav_fixed_residuals(const pav_fixed_judge *judge) {
    return judge->residuals;
}

typedef struct {
    double centre[OPERATOR_INPUTS], radii[OPERATOR_INPUTS];
} box;

/* Any C is sound, so the double kernel may supply it, at a point that it accepts. */
static void apply_operator(pav_extent image[2], pav_fixed_judge *judge, box *over) {
    pav_dmpa_values_d at = {0};
    double inverse[2][2], inside[PAV_DMPA_INPUT_COUNT];
    memcpy(inside, over->centre, sizeof inside);
    inside[PAV_DMPA_Q] = MIN(inside[PAV_DMPA_Q], 1 - inside[PAV_DMPA_P]);
    for (size_t i = PAV_DMPA_DELTA; i < PAV_DMPA_THETA; i++)
        inside[i] = MAX(inside[i], LEAST_DELTA);
    pav_dmpa_evaluate_at(&at, inside);
    pav_dmpa_newton_matrix(inverse, &at);
    bool usable = isfinite(inverse[0][0] + inverse[0][1] + inverse[1][0] + inverse[1][1]);
    for (size_t k = 0; k < 4; k++)
        over->centre[MATRIX + k] = usable ? inverse[k / 2][k % 2] : k / 2 == k % 2 ? 1 : 0;
    pav_input_box inputs;
    pav_input_box_set(&inputs, &judge->krawczyk, over->centre, over->radii);
    pav_spread_run(image, judge->spread, &inputs, 0);
}

/* Grows theta's radii until the box is proved to hold a fixed point for all of its parameters. */
static bool enclose(box *around, pav_fixed_judge *judge) {
    double *theta = around->centre + PAV_DMPA_THETA, *radii = around->radii + PAV_DMPA_THETA;
    for (int round = 0; round < MOST_INFLATIONS && radii[0] + radii[1] < 1; round++) {
        pav_extent image[2];
        apply_operator(image, judge, around);
        bool inside = true;
        for (size_t d = 0; d < 2; d++) {
            double reach = MAX(image[d].high - theta[d], theta[d] - image[d].low);
            inside &= image[d].total && reach <= radii[d];
            radii[d] = MAX(radii[d], reach * INFLATION);
        }
        if (inside)
            return true;
    }
    return false;
}

static bool meet(const box *a, const box *b) {
    bool overlap = true;
    for (size_t i = PAV_DMPA_THETA; i < MATRIX; i++)
        overlap &= fabs(a->centre[i] - b->centre[i]) <= a->radii[i] + b->radii[i];
    return overlap;
}

/* A zero of F - theta beyond the edge of the square is no fixed point. */
static bool may_hold_fixed_point(box *claim, pav_fixed_judge *judge) {
    pav_extent image[2];
    apply_operator(image, judge, claim);
    bool overlap = true;
    for (size_t d = 0; d < 2; d++) {
        double theta = claim->centre[PAV_DMPA_THETA + d], radius = claim->radii[PAV_DMPA_THETA + d];
        overlap &=
            image[d].low <= MIN(theta + radius, 1) && image[d].high >= MAX(theta - radius, 0);
    }
    return overlap;
}

/* False unless the row claims two finite values of theta. */
static bool read_claim(box *claim, const pav_fixed_judge *judge, const double *tolerances) {
    const double *values = judge->values;
    for (size_t d = 0; d < 2; d++) {
        size_t o = judge->claimed[d];
        if (o == UNCLAIMED || !isfinite(values[o]))
            return false;
        claim->centre[PAV_DMPA_THETA + d] = CLAMP(values[o], 0, 1);
        claim->radii[PAV_DMPA_THETA + d] = tolerances[o];
    }
    return true;
}

bool pav_fixed_locate(double *centre, double *radii, pav_fixed_judge *judge,
                      const double *tolerances) {
    box truth = {0};
    memcpy(truth.centre, centre, PAV_DMPA_INPUT_COUNT * sizeof *centre);
    memcpy(truth.radii, radii, PAV_DMPA_PARAM_COUNT * sizeof *radii);
    box claim = truth, anywhere = truth;
    bool claimed = read_claim(&claim, judge, tolerances);
    bool enclosed = enclose(&truth, judge);
    /* Next to a bifurcation, rounding can make a fixed point that the parameters as read lack. */
    bool other =
        claimed && !(enclosed && meet(&truth, &claim)) && may_hold_fixed_point(&claim, judge);
    for (size_t i = PAV_DMPA_THETA; i < MATRIX; i++)
        anywhere.centre[i] = anywhere.radii[i] = 0.5;
    const box *found = other ? &claim : enclosed ? &truth : &anywhere;
    memcpy(centre, found->centre, PAV_DMPA_INPUT_COUNT * sizeof *centre);
    memcpy(radii, found->radii, PAV_DMPA_INPUT_COUNT * sizeof *radii);
    return !claimed || other || enclosed;
}
