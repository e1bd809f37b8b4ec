/* A landmark lies between two inputs at which a part is of different kinds, and bisection finds it.
 * Nothing here needs to be rigorous. */
#include "numerics/accuracy/hunt/landmarks.h"

#include "base/arith/arb_arith.h"
#include "base/rational.h"

enum { BITS = 120, TRIES = 6, MOST_PARTS = 256, UNKNOWN = 2 };

typedef struct {
    const pav_expr *node;
    pav_evaluator *evaluator; /* made when first needed */
} part;

struct pav_landmarks {
    const pav_model *model;
    GArray *parts, *constants;
};

pav_landmarks *pav_landmarks_new(const pav_model *model) {
    pav_landmarks *landmarks = g_new(pav_landmarks, 1);
    *landmarks = (pav_landmarks){model, g_array_new(FALSE, FALSE, sizeof(part)),
                                 g_array_new(FALSE, FALSE, sizeof(double))};
    g_autoptr(GPtrArray) nodes = pav_expr_nodes(model->outputs, model->output_count);
    size_t stride = nodes->len / MOST_PARTS + 1;
    for (size_t k = 0; k < nodes->len; k++) {
        const pav_expr *node = nodes->pdata[nodes->len - 1 - k];
        double constant = node->value ? pav_rational_nearest_double(node->value) : 0;
        if (constant != 0)
            g_array_append_val(landmarks->constants, constant);
        else if (node->a && !node->value && k % stride == 0)
            g_array_append_val(landmarks->parts, ((part){node, NULL}));
    }
    return landmarks;
}

void pav_landmarks_free(pav_landmarks *landmarks) {
    for (size_t k = 0; k < landmarks->parts->len; k++)
        pav_evaluator_free(g_array_index(landmarks->parts, part, k).evaluator);
    g_array_unref(landmarks->parts);
    g_array_unref(landmarks->constants);
    g_free(landmarks);
}

const GArray *pav_landmarks_constants(const pav_landmarks *landmarks) {
    return landmarks->constants;
}

/* The part's sign, or for a level above 0, the side of it on which its size lies. */
static int kind_at(pav_evaluator *evaluator, size_t input, double x, double level) {
    arb_set_d(pav_evaluator_input(evaluator, input), x);
    if (pav_evaluator_run(evaluator) != PAV_DEFINED)
        return UNKNOWN;
    arb_srcptr value = pav_evaluator_root(evaluator, 0)->value;
    if (level > 0)
        return arf_cmpabs_d(arb_midref(value), level) > 0;
    return arb_is_positive(value) - arb_is_negative(value);
}

bool pav_landmarks_seek(double *point, size_t input, const pav_number_range *range,
                        pav_landmarks *landmarks, pav_random *random) {
    const pav_model *model = landmarks->model;
    const pav_floats *floats = range->floats;
    if (landmarks->parts->len == 0)
        return false;
    part *chosen =
        &g_array_index(landmarks->parts, part, pav_random_below(random, landmarks->parts->len));
    if (!chosen->evaluator)
        chosen->evaluator = pav_evaluator_new(pav_arith_arb(BITS), &chosen->node, 1, model->inputs,
                                              model->input_count);
    for (size_t i = 0; i < model->input_count; i++)
        arb_set_d(pav_evaluator_input(chosen->evaluator, i), point[i]);
    const double levels[] = {0, 0, 0, 1, floats->greatest, floats->least_normal, floats->least};
    double level = levels[pav_random_below(random, G_N_ELEMENTS(levels))];
    double here = point[input], there = here;
    int kind = kind_at(chosen->evaluator, input, here, level), tries = 0;
    do {
        if (tries++ == TRIES)
            return false;
        there = pav_number_hard(range, NULL, 0, random);
    } while (kind_at(chosen->evaluator, input, there, level) == kind);
    /* Code fails at all distances from a landmark, so most searches stop early. */
    double closeness = pav_random_below(random, 3)
                           ? ldexp(1, -(int)pav_random_below(random, (uint64_t)floats->bits))
                           : 0;
    while (fabs(here - there) > closeness * fabs(here)) {
        double middle = pav_number_between(range, here, there);
        if (middle == here || middle == there)
            break;
        *(kind_at(chosen->evaluator, input, middle, level) == kind ? &here : &there) = middle;
    }
    point[input] = pav_random_below(random, 2) ? here : there;
    return true;
}
