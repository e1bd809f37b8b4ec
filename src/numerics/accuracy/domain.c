#include "numerics/accuracy/domain.h"

#include <paverify/accuracy.h>

#include "base/rational.h"
#include "numerics/accuracy/oracle.h"
#include "numerics/accuracy/spread.h"

#include <float.h>
#include <math.h>

enum { LOW, HIGH, MOST_BOUNDS = 2 * PAV_ACCURACY_MAX_INPUTS };

typedef struct {
    size_t input;
    int side;
} bound_place;

struct pav_domain {
    const pav_model *model;
    size_t order[PAV_ACCURACY_MAX_INPUTS];
    double constant[PAV_ACCURACY_MAX_INPUTS][2]; /* infinite where there is none */
    /* The other bounds, as a model of their own. */
    pav_model moving;
    const pav_expr *formulas[MOST_BOUNDS];
    bound_place places[MOST_BOUNDS];
    pav_oracle *oracle;
    pav_spread *spread;
};

static const pav_bound *bound_of(const pav_model *model, size_t input, int side) {
    const pav_variable *variable = model->inputs[input]->variable;
    return side == LOW ? &variable->low : &variable->high;
}

static bool uses_only_inputs(const pav_model *model, const pav_expr *formula) {
    g_autoptr(GPtrArray) used = pav_expr_variables(&formula, 1);
    for (size_t i = 0; i < model->input_count; i++)
        g_ptr_array_remove(used, (void *)model->inputs[i]);
    return used->len == 0;
}

double pav_constant_end(const pav_bound *bound, double absent) {
    return bound->at && bound->at->value ? pav_rational_nearest_double(bound->at->value) : absent;
}

static void add_bound(pav_domain *domain, size_t input, int side) {
    const pav_bound *bound = bound_of(domain->model, input, side);
    const pav_expr *at = bound->at;
    domain->constant[input][side] = pav_constant_end(bound, side == LOW ? -INFINITY : INFINITY);
    if (at && !at->value && uses_only_inputs(domain->model, at)) {
        domain->places[domain->moving.output_count] = (bound_place){input, side};
        domain->formulas[domain->moving.output_count++] = at;
    }
}

pav_domain *pav_domain_new(const pav_model *model) {
    pav_domain *domain = g_new0(pav_domain, 1);
    domain->model = model;
    domain->moving = *model;
    domain->moving.outputs = domain->formulas;
    domain->moving.output_count = 0;
    for (size_t i = 0; i < model->input_count; i++) {
        add_bound(domain, i, LOW);
        add_bound(domain, i, HIGH);
        size_t place = i;
        for (; place > 0 && model->inputs[domain->order[place - 1]]->variable->rank >
                                model->inputs[i]->variable->rank;
             place--)
            domain->order[place] = domain->order[place - 1];
        domain->order[place] = i;
    }
    domain->oracle = pav_oracle_new(&domain->moving);
    domain->spread = pav_spread_new(&domain->moving);
    return domain;
}

void pav_domain_free(pav_domain *domain) {
    if (!domain)
        return;
    pav_oracle_free(domain->oracle);
    pav_spread_free(domain->spread);
    g_free(domain);
}

const size_t *pav_domain_order(const pav_domain *domain) {
    return domain->order;
}

static void moving_bounds(pav_exact *bounds, pav_domain *domain, const double *point) {
    pav_ball balls[PAV_ACCURACY_MAX_INPUTS];
    pav_oracle_point(balls, point, domain->model->input_count, NULL);
    pav_oracle_run(bounds, domain->oracle, balls);
}

void pav_domain_ends(double ends[2], pav_domain *domain, size_t input, const double *point) {
    ends[LOW] = domain->constant[input][LOW];
    ends[HIGH] = domain->constant[input][HIGH];
    for (size_t k = 0; k < domain->moving.output_count; k++)
        if (domain->places[k].input == input) {
            pav_exact bounds[MOST_BOUNDS];
            moving_bounds(bounds, domain, point);
            ends[domain->places[k].side] = bounds[k].high;
        }
}

/* `above` is the value minus the bound. A bound that is not a number stops nothing. */
static bool breaks(const pav_model *model, size_t input, int side, double above) {
    return (side == LOW ? above < 0 : above > 0) ||
           (above == 0 && bound_of(model, input, side)->open);
}

static bool may_be_met(pav_domain *domain, size_t k, const double *point, const double *radii) {
    pav_extent bounds[MOST_BOUNDS];
    pav_input_box box;
    pav_input_box_set(&box, domain->model, point, radii);
    pav_spread_run(bounds, domain->spread, &box, 0);
    size_t i = domain->places[k].input;
    return domain->places[k].side == LOW ? point[i] + radii[i] >= bounds[k].low
                                         : point[i] - radii[i] <= bounds[k].high;
}

size_t pav_domain_outsider(pav_domain *domain, const double *point, const double *radii) {
    const pav_model *model = domain->model;
    for (size_t i = 0; i < model->input_count; i++) {
        /* Printing can carry a value to an open end. A double that is there was there before. */
        double slack = radii && radii[i] > DBL_EPSILON * fabs(point[i]) ? radii[i] : 0;
        if (!isfinite(point[i]) ||
            breaks(model, i, LOW, point[i] - domain->constant[i][LOW] + slack) ||
            breaks(model, i, HIGH, point[i] - domain->constant[i][HIGH] - slack) ||
            (model->inputs[i]->variable->integer && point[i] != floor(point[i])))
            return i;
    }
    pav_exact bounds[MOST_BOUNDS];
    moving_bounds(bounds, domain, point);
    for (size_t k = 0; k < domain->moving.output_count; k++) {
        size_t i = domain->places[k].input;
        double doubt = 0, below = pav_exact_minus(&doubt, &bounds[k], point[i], DBL_TRUE_MIN);
        if (breaks(model, i, domain->places[k].side, -below) &&
            !(radii && may_be_met(domain, k, point, radii)))
            return i;
    }
    return PAV_ALL_INSIDE;
}

bool pav_domain_is_overstepped(pav_domain *domain, const pav_ball *point) {
    pav_exact bounds[MOST_BOUNDS];
    pav_oracle_run(bounds, domain->oracle, point);
    bool beyond = false;
    for (size_t k = 0; k < domain->moving.output_count; k++) {
        const bound_place *place = &domain->places[k];
        double doubt = 0, below = pav_exact_minus(&doubt, &bounds[k], point[place->input].high, 1);
        beyond |= breaks(domain->model, place->input, place->side, point[place->input].low - below);
    }
    return beyond;
}
