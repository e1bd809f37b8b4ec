#include "claims/search/boxes/survey.h"

#include "claims/search/boxes/slopes.h"

typedef struct {
    const pav_expr *node;
    bool *uses;         /* each variable */
    pav_slopes *slopes; /* made when first needed */
    long *effects;      /* on the last box */
    bool open;          /* on the last box */
} comparison;

struct pav_survey {
    pav_pool *pool;
    const pav_expr *const *variables;
    size_t count, condition_count;
    GArray *comparisons;
    pav_evaluator *values; /* the conditions, then the comparisons */
    pav_evaluator *logic;  /* the conditions, from a stand-in for each comparison's difference */
};

static comparison *comparison_at(const pav_survey *survey, size_t index) {
    return &g_array_index(survey->comparisons, comparison, index);
}

static void add_comparison(pav_survey *survey, const pav_expr *node) {
    comparison added = {
        .node = node, .uses = g_new(bool, survey->count), .effects = g_new(long, survey->count)};
    g_autoptr(GPtrArray) used = pav_expr_variables(&node, 1);
    for (size_t i = 0; i < survey->count; i++)
        added.uses[i] = g_ptr_array_find(used, survey->variables[i], NULL);
    g_array_append_val(survey->comparisons, added);
}

/* `roots` holds the conditions and then the comparisons. */
static pav_evaluator *new_logic(const pav_survey *survey, const pav_expr *const *roots) {
    size_t count = survey->comparisons->len;
    g_autofree const pav_expr **inputs = g_new(const pav_expr *, count);
    g_autofree const pav_expr **simple = g_new(const pav_expr *, count);
    g_autofree const pav_expr **conditions = g_new(const pav_expr *, survey->condition_count);
    for (size_t i = 0; i < count; i++) {
        inputs[i] = pav_expr_variable(survey->pool, pav_pool_variable(survey->pool, "difference"));
        simple[i] = pav_expr_compare(survey->pool, inputs[i], comparison_at(survey, i)->node->signs,
                                     pav_expr_integer(survey->pool, 0));
    }
    for (size_t i = 0; i < survey->condition_count; i++)
        conditions[i] = pav_expr_substitute(survey->pool, roots[i], roots + survey->condition_count,
                                            simple, count);
    return pav_evaluator_new(pav_arith_span(), conditions, survey->condition_count, inputs, count);
}

pav_survey *pav_survey_new(pav_pool *pool, const GPtrArray *conditions,
                           const pav_expr *const *variables, size_t count) {
    pav_survey *survey = g_new(pav_survey, 1);
    *survey = (pav_survey){.pool = pool,
                           .variables = variables,
                           .count = count,
                           .condition_count = conditions->len,
                           .comparisons = g_array_new(false, false, sizeof(comparison))};
    g_autoptr(GPtrArray) roots = g_ptr_array_copy((GPtrArray *)conditions, NULL, NULL);
    g_autoptr(GPtrArray) nodes = pav_expr_nodes((const pav_expr *const *)roots->pdata, roots->len);
    for (size_t i = 0; i < nodes->len; i++) {
        if (((const pav_expr *)nodes->pdata[i])->op != PAV_OP_COMPARE)
            continue;
        add_comparison(survey, nodes->pdata[i]);
        g_ptr_array_add(roots, nodes->pdata[i]);
    }
    const pav_expr *const *all = (const pav_expr *const *)roots->pdata;
    survey->values = pav_evaluator_new(pav_arith_span(), all, roots->len, variables, count);
    survey->logic = new_logic(survey, all);
    return survey;
}

void pav_survey_free(pav_survey *survey) {
    for (size_t i = 0; i < survey->comparisons->len; i++) {
        comparison *own = comparison_at(survey, i);
        g_clear_pointer(&own->slopes, pav_slopes_free);
        g_free(own->uses);
        g_free(own->effects);
    }
    g_array_unref(survey->comparisons);
    pav_evaluator_free(survey->values);
    pav_evaluator_free(survey->logic);
    g_free(survey);
}

/* Truths come from `truths`; whether things are defined, from the values. */
static pav_box_answer verdict(const pav_survey *survey, const pav_evaluator *truths) {
    size_t last = survey->condition_count - 1;
    bool all_hold = true, all_defined = true;
    for (size_t i = 0; i < last; i++) {
        pav_truth truth = pav_evaluator_root(truths, i)->truth;
        if (truth == PAV_FALSE)
            return PAV_BOX_HOLDS;
        all_hold = all_hold && truth == PAV_TRUE;
        if (truth != PAV_TRUE && pav_evaluator_root(survey->values, i)->outcome != PAV_DEFINED)
            all_defined = false;
    }
    pav_truth truth = pav_evaluator_root(truths, last)->truth;
    if (truth == PAV_TRUE)
        return all_defined ? PAV_BOX_HOLDS : PAV_BOX_UNKNOWN;
    bool outside = pav_evaluator_root(survey->values, last)->outcome == PAV_OUTSIDE;
    return all_hold && (truth == PAV_FALSE || outside) ? PAV_BOX_FAILS : PAV_BOX_UNKNOWN;
}

static pav_signs sharpen(pav_survey *survey, size_t index, const pav_range *box, int64_t *work) {
    comparison *own = comparison_at(survey, index);
    const pav_expr *node = own->node;
    const pav_result *result = pav_evaluator_root(survey->values, survey->condition_count + index);
    for (size_t i = 0; i < survey->count; i++)
        own->effects[i] = PAV_UNBOUNDED_EFFECT;
    if (result->outcome != PAV_DEFINED)
        return PAV_ANY_SIGN;
    pav_signs signs = pav_span_signs(result->value);
    if (result->truth != PAV_UNKNOWN)
        return signs;
    if (!own->slopes)
        own->slopes = pav_slopes_new(survey->pool,
                                     pav_expr_binary(survey->pool, PAV_OP_SUB, node->a, node->b),
                                     survey->variables, survey->count);
    return pav_slopes_signs(own->effects, own->slopes, box, signs, node->signs, work);
}

pav_box_answer pav_survey_box(pav_survey *survey, const pav_range *box, bool with_slopes,
                              int64_t *work) {
    pav_span_run(survey->values, box, survey->count, work);
    pav_box_answer answer = verdict(survey, survey->values);
    if (answer != PAV_BOX_UNKNOWN || !with_slopes)
        return answer;
    for (size_t i = 0; i < survey->comparisons->len; i++) {
        comparison *own = comparison_at(survey, i);
        pav_signs signs = sharpen(survey, i, box, work);
        own->open = signs & own->node->signs && signs & ~own->node->signs;
        pav_span *difference = pav_evaluator_input(survey->logic, i);
        pav_span_set_range(difference, &(pav_range){0});
        pav_span_keep_signs(difference, signs);
    }
    pav_span_run(survey->logic, NULL, 0, work);
    return verdict(survey, survey->logic);
}

/* The side with the greatest effect, or the least cut one while some effect is unbounded. */
static bool best_side(size_t *side, const comparison *own, const pav_box_cell *cell) {
    bool bounded = true, found = false;
    for (size_t i = 0; i < cell->count; i++)
        if (own->uses[i] && !pav_range_is_point(&cell->ranges[i]) &&
            own->effects[i] == PAV_UNBOUNDED_EFFECT)
            bounded = false;
    for (size_t i = 0; i < cell->count; i++) {
        if (!own->uses[i] || pav_range_is_point(&cell->ranges[i]))
            continue;
        bool by_effect = found && bounded && own->effects[i] != own->effects[*side];
        if (!found ||
            (by_effect ? own->effects[i] > own->effects[*side] : cell->cuts[i] < cell->cuts[*side]))
            *side = i;
        found = true;
    }
    return found;
}

/* The open comparisons take turns. */
bool pav_survey_advise(size_t *side, const pav_survey *survey, const pav_box_cell *cell) {
    g_autofree size_t *sides = g_new(size_t, survey->comparisons->len);
    size_t count = 0;
    for (size_t i = 0; i < survey->comparisons->len; i++)
        if (comparison_at(survey, i)->open &&
            best_side(&sides[count], comparison_at(survey, i), cell))
            count++;
    if (count > 0)
        *side = sides[cell->depth % count];
    return count > 0;
}
