#include "numerics/accuracy/hunt/draws.h"

#include "numerics/accuracy/hunt/landmarks.h"
#include "numerics/accuracy/regions.h"

#include <string.h>

struct pav_draws {
    const pav_model *model;
    const pav_floats *floats;
    bool by_region;
    pav_domain *domain;
    pav_landmarks *landmarks;
};

pav_draws *pav_draws_new(const pav_model *model, const pav_floats *floats, bool by_region) {
    pav_draws *draws = g_new(pav_draws, 1);
    *draws = (pav_draws){model, floats, by_region, pav_domain_new(model), pav_landmarks_new(model)};
    return draws;
}

void pav_draws_free(pav_draws *draws) {
    if (!draws)
        return;
    pav_domain_free(draws->domain);
    pav_landmarks_free(draws->landmarks);
    g_free(draws);
}

/* The first value from an end of the domain inwards, which is upwards for a `direction` of 1. */
static double first_inside(const pav_number_range *range, double end, bool open, int direction) {
    double most = range->whole ? ldexp(1, range->floats->bits) : range->floats->greatest;
    double x =
        pav_floats_nearest(range->floats, isnan(end) ? -direction * most : CLAMP(end, -most, most));
    x = range->whole ? direction * ceil(direction * x) : x;
    if (!(direction * (x - end) < 0 || (open && x == end)))
        return x;
    return range->whole ? x + direction : pav_floats_step(range->floats, x, direction);
}

/* The inputs that come before it in the domain's order must be set, and the others finite. */
static pav_number_range range_of(const pav_draws *draws, size_t input, const double *point) {
    const pav_variable *variable = draws->model->inputs[input]->variable;
    double ends[2];
    pav_domain_ends(ends, draws->domain, input, point);
    pav_number_range range = {.floats = draws->floats, .whole = variable->integer};
    range.low = first_inside(&range, ends[0], variable->low.open, 1);
    range.high = MAX(range.low, first_inside(&range, ends[1], variable->high.open, -1));
    return range;
}

static bool is_inside(const pav_draws *draws, const double *point) {
    return pav_domain_outsider(draws->domain, point, NULL) == PAV_ALL_INSIDE;
}

/* Moves each input to the nearest value that the inputs before it allow. */
static bool fit(double *point, const pav_draws *draws) {
    for (size_t k = 0; k < draws->model->input_count; k++) {
        size_t i = pav_domain_order(draws->domain)[k];
        const pav_number_range range = range_of(draws, i, point);
        point[i] = pav_number_fit(&range, point[i]);
    }
    return is_inside(draws, point);
}

/* Terms cancel next to another input, or to a constant. Only the first `known` in order count. */
static double draw_hard(const pav_draws *draws, size_t input, const double *point, size_t known,
                        pav_random *random) {
    const pav_number_range range = range_of(draws, input, point);
    const GArray *constants = pav_landmarks_constants(draws->landmarks);
    double marks[3];
    size_t count = 0;
    while (known && count < 2)
        marks[count++] = point[pav_domain_order(draws->domain)[pav_random_below(random, known)]];
    if (constants->len)
        marks[count++] = g_array_index(constants, double, pav_random_below(random, constants->len));
    return pav_number_hard(&range, marks, count, random);
}

static pav_region some_region(const pav_draws *draws, uint64_t index) {
    pav_region region = (pav_region)(index % PAV_REGION_EDGES);
    return pav_region_applies(region, draws->model) ? region : PAV_REGION_CORNERS;
}

static bool round_to_type(double *point, const pav_draws *draws) {
    for (size_t i = 0; i < draws->model->input_count; i++)
        point[i] = pav_floats_nearest(draws->floats, point[i]);
    return is_inside(draws, point);
}

bool pav_draw_fresh(double *point, pav_draws *draws, uint64_t index, pav_random *random) {
    size_t count = draws->model->input_count;
    if (draws->by_region) {
        pav_region_draw(point, some_region(draws, index), draws->model, draws->domain, random);
        return round_to_type(point, draws);
    }
    memset(point, 0, count * sizeof *point);
    /* Some faults show only while most inputs are ordinary, and others only when none is. */
    uint64_t hard_of_count =
        pav_random_below(random, 2) ? count : 1 + pav_random_below(random, count);
    bool special = false;
    for (size_t k = 0; k < count; k++) {
        size_t i = pav_domain_order(draws->domain)[k];
        const pav_number_range range = range_of(draws, i, point);
        double x = pav_number_special(&range, index);
        special |= !isnan(x);
        point[i] = !isnan(x) ? x
                   : pav_random_below(random, count) < hard_of_count && pav_random_below(random, 8)
                       ? draw_hard(draws, i, point, k, random)
                       : pav_number_ordinary(&range, random);
    }
    if (!special && pav_random_below(random, 3) == 0) {
        size_t i = pav_random_below(random, count);
        const pav_number_range range = range_of(draws, i, point);
        if (pav_landmarks_seek(point, i, &range, draws->landmarks, random))
            return fit(point, draws);
    }
    return is_inside(draws, point);
}

bool pav_draw_step(double *point, pav_draws *draws, pav_random *random) {
    size_t count = draws->model->input_count, chosen = pav_random_below(random, count);
    if (draws->by_region) {
        pav_region_step(point, PAV_REGION_CORNERS, draws->model, draws->domain, random);
        return round_to_type(point, draws);
    }
    uint64_t move = pav_random_below(random, 8);
    int bits = draws->floats->bits;
    int size = (int)pav_random_below(random, 7);
    double factor = exp2(ldexp(2 * pav_random_unit(random) - 1, size));
    for (size_t i = 0; i < count; i++) {
        if (move > 1 && i != chosen)
            continue;
        const pav_number_range range = range_of(draws, i, point);
        point[i] = move == 0   ? pav_number_fit(&range, point[i] * factor)
                   : move == 2 ? draw_hard(draws, i, point, count, random)
                   : move < 5  ? pav_number_moved(&range, point[i], 0, bits, random)
                               : pav_number_moved(&range, point[i], bits - 8, bits + 3, random);
    }
    return fit(point, draws);
}

bool pav_draw_rest(double *point, pav_draws *draws, pav_random *random) {
    double given[PAV_ACCURACY_MAX_INPUTS];
    size_t count = draws->model->input_count;
    memcpy(given, point, count * sizeof *point);
    memset(point, 0, count * sizeof *point);
    for (size_t k = 0; k < count; k++) {
        size_t i = pav_domain_order(draws->domain)[k];
        const pav_number_range range = range_of(draws, i, point);
        point[i] = isfinite(given[i]) ? given[i] : pav_number_ordinary(&range, random);
    }
    return round_to_type(point, draws);
}
