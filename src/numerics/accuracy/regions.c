#include "numerics/accuracy/regions.h"

#include <paverify/accuracy.h>

#include <math.h>
#include <string.h>

typedef enum { INSIDE, NEAR_LOW, NEAR_HIGH, ANY_CORNER, ANY_END } style;

typedef struct {
    const char *name;
    style bounded, dependent, unbounded; /* as r; as q, with its end 1 - p; as delta */
} recipe;

static const recipe recipes[PAV_REGION_COUNT] = {
    {"ordinary", INSIDE, INSIDE, INSIDE},
    {"near_zero", NEAR_LOW, NEAR_LOW, INSIDE},
    {"near_one", NEAR_HIGH, NEAR_HIGH, INSIDE},
    {"small_delta", INSIDE, INSIDE, NEAR_LOW},
    {"large_delta", INSIDE, INSIDE, NEAR_HIGH},
    {"sum_near_one", INSIDE, NEAR_HIGH, INSIDE},
    {"corners", ANY_CORNER, ANY_CORNER, ANY_CORNER},
    {"rho_sum_near_one", INSIDE, INSIDE, INSIDE},
    {"bifurcation", INSIDE, INSIDE, INSIDE},
    {"edges", ANY_END, ANY_END, ANY_CORNER},
};

const char *pav_region_name(pav_region region) {
    return recipes[region].name;
}

static const char *input_name(const pav_model *model, size_t input) {
    return model->inputs[input]->variable->name;
}

/* The first input whose name is `stem` and then `suffix`; or the number of inputs. */
static size_t find_input(const pav_model *model, const char *stem, const char *suffix) {
    size_t i = 0;
    while (i < model->input_count && !(g_str_has_prefix(input_name(model, i), stem) &&
                                       strcmp(input_name(model, i) + strlen(stem), suffix) == 0))
        i++;
    return i;
}

bool pav_region_applies(pav_region region, const pav_model *model) {
    return (region != PAV_REGION_RHO_SUM_NEAR_ONE && region != PAV_REGION_BIFURCATION) ||
           find_input(model, "theta_in", "") < model->input_count;
}

/* With all 53 bits random even when small, so that 1 - x is not always exact. */
static double unit(pav_random *random) {
    return (double)pav_random_bits(random) * 0x1p-64;
}

/* Spread evenly over the binades from 2^least to 2^most. */
static double magnitude(int least, int most, pav_random *random) {
    int binade = least + (int)pav_random_below(random, (uint64_t)(most - least));
    return ldexp(1 + unit(random), binade);
}

static double either_sign(double value, pav_random *random) {
    return pav_random_below(random, 2) ? value : -value;
}

static double draw_bounded(const double ends[2], style where, pav_random *random) {
    if (where == ANY_END && pav_random_below(random, 2))
        return ends[pav_random_below(random, 2)];
    /* A corner is hardest when some of the inputs stay away from it. */
    where = where >= ANY_CORNER           ? (style)pav_random_below(random, ANY_CORNER)
            : pav_random_below(random, 4) ? where
                                          : INSIDE;
    double step = where == INSIDE ? unit(random) : magnitude(-42, -7, random);
    step *= ends[1] - ends[0];
    return where == NEAR_HIGH ? ends[1] - step : ends[0] + step;
}

static double draw_unbounded(double low, style where, pav_random *random) {
    static const int binades[][2] = {
        [INSIDE] = {-3, 6}, [NEAR_LOW] = {-30, -7}, [NEAR_HIGH] = {10, 40}};
    where = where == ANY_CORNER ? (style)pav_random_below(random, ANY_CORNER) : where;
    return low + magnitude(binades[where][0], binades[where][1], random);
}

/* Makes event 3's matrix nearly singular, where the Jacobian's entries off the diagonal vanish. */
static void balance_rho(double *point, const pav_model *model, pav_random *random) {
    for (size_t i = 0; i < model->input_count; i++) {
        if (!g_str_has_prefix(input_name(model, i), "rho_blue"))
            continue;
        size_t red = find_input(model, "rho_red", input_name(model, i) + strlen("rho_blue"));
        if (red < model->input_count)
            point[i] = (1 - point[red]) *
                       (1 + either_sign(magnitude(-54, -10, random) * point[red], random));
    }
}

/* Next to the pitchfork at r = 1/2, p = 1/10, q = 1/5, rho = 1, delta = 4/3, theta = 1/2. */
static void approach_bifurcation(double *point, const pav_model *model, pav_random *random) {
    static const struct {
        const char *stem;
        double value;
    } pitchfork[] = {{"r", 0.5}, {"p", 0.1},         {"q", 0.2},
                     {"rho", 1}, {"delta", 4.0 / 3}, {"theta", 0.5}};
    for (size_t i = 0; i < model->input_count; i++)
        for (size_t k = 0; k < G_N_ELEMENTS(pitchfork); k++)
            if (g_str_has_prefix(input_name(model, i), pitchfork[k].stem)) {
                double shift = either_sign(magnitude(-42, -7, random), random);
                point[i] =
                    pitchfork[k].value == 1 ? 1 - fabs(shift) : pitchfork[k].value + shift / 2;
            }
}

void pav_region_draw(double *point, pav_region region, const pav_model *model, pav_domain *domain,
                     pav_random *random) {
    const recipe *how = &recipes[region];
    memset(point, 0, model->input_count * sizeof *point);
    for (size_t k = 0; k < model->input_count; k++) {
        size_t i = pav_domain_order(domain)[k];
        const pav_variable *variable = model->inputs[i]->variable;
        double ends[2];
        pav_domain_ends(ends, domain, i, point);
        double drawn =
            isfinite(ends[1] - ends[0])
                ? draw_bounded(ends, variable->high.at->value ? how->bounded : how->dependent,
                               random)
                : draw_unbounded(ends[0], how->unbounded, random);
        point[i] = drawn;
    }
    if (region == PAV_REGION_BIFURCATION)
        approach_bifurcation(point, model, random);
    else if (region == PAV_REGION_RHO_SUM_NEAR_ONE ||
             (region == PAV_REGION_CORNERS && pav_random_below(random, 4) == 0))
        balance_rho(point, model, random);
}

void pav_region_step(double *point, pav_region region, const pav_model *model, pav_domain *domain,
                     pav_random *random) {
    size_t moved = pav_random_below(random, model->input_count);
    if (pav_random_below(random, 4)) {
        point[moved] += point[moved] * either_sign(magnitude(-53, -3, random), random);
        return;
    }
    double other[PAV_ACCURACY_MAX_INPUTS];
    pav_region_draw(other, region, model, domain, random);
    point[moved] = other[moved];
}
