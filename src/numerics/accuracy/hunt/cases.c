#include "numerics/accuracy/hunt/cases.h"

#include "base/arith/enclosed.h"
#include "numerics/accuracy/condition.h"
#include "numerics/accuracy/hunt/draws.h"
#include "numerics/accuracy/rule.h"

enum { CHOOSY_ATTEMPTS = 50, MOST_ATTEMPTS = 1000, CAREFUL_ULP = 4 };

typedef struct {
    pav_model model;
    const pav_floats *floats;
    pav_draws *draws;
    pav_oracle *oracle;
    pav_condition *condition;
    pav_random random;
    uint64_t drawn;
} source;

static void source_clear(source *s) {
    pav_draws_free(s->draws);
    pav_oracle_free(s->oracle);
    pav_condition_free(s->condition);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(source, source_clear)

/* Whether every output has a value that careful code can get. It can at a zero in one input, by
 * expanding around that point. Zeros in several lie on a surface, next to which no code does. */
static bool is_fair(source *s, const double *inputs) {
    pav_ball point[PAV_ACCURACY_MAX_INPUTS];
    pav_exact exact[PAV_ACCURACY_MAX_OUTPUTS];
    pav_oracle_point(point, inputs, s->model.input_count, NULL);
    pav_oracle_run(exact, s->oracle, point);
    for (size_t o = 0; o < s->model.output_count; o++) {
        double size = fabs(exact[o].high), epsilon = pav_floats_spacing(s->floats, 1);
        if (exact[o].outcome != PAV_DEFINED ||
            (s->model.input_count > 1 && size > 0 && size <= s->floats->greatest &&
             CAREFUL_ULP * epsilon * pav_condition_at(s->condition, o, point) >
                 pav_value_leeway(size, s->floats) / size))
            return false;
    }
    return true;
}

/* Where fair inputs are too rare to find, any in the domain will do. */
static bool draw_case(double *point, source *s) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        s->model.output_count = attempt < CHOOSY_ATTEMPTS ? s->model.output_count : 0;
        if (pav_draw_fresh(point, s->draws, s->drawn++, &s->random) &&
            (s->model.output_count == 0 || is_fair(s, point)))
            return true;
    }
    return false;
}

pav_status pav_subject_cases(const pav_subject *subject, pav_accuracy_type type, uint64_t count,
                             uint64_t seed, pav_accuracy_sink *sink, void *data, pav_error *error) {
    pav_model space = pav_subject_space(subject);
    if (space.input_count == 0 || space.input_count > PAV_ACCURACY_MAX_INPUTS)
        return pav_fail(error, PAV_INVALID,
                        "the model has %zu variables; hard cases need from 1 to %d",
                        space.input_count, PAV_ACCURACY_MAX_INPUTS);
    const char *names[PAV_ACCURACY_MAX_INPUTS + 1] = {0};
    for (size_t i = 0; i < space.input_count; i++)
        names[i] = space.inputs[i]->variable->name;
    bool built_in = subject->kind != PAV_SUBJECT_CLAIMS;
    space.outputs = (const pav_expr *const *)subject->outputs->pdata;
    space.output_count = built_in ? 0 : MIN(subject->outputs->len, PAV_ACCURACY_MAX_OUTPUTS);
    const pav_floats *floats = pav_floats_of(type);
    g_auto(source) s = {space,
                        floats,
                        pav_draws_new(&space, floats, built_in),
                        pav_oracle_new(&space),
                        pav_condition_new(&space),
                        pav_random_stream(seed, 0),
                        0};
    for (uint64_t k = 0; k < count; k++) {
        double point[PAV_ACCURACY_MAX_INPUTS];
        if (!draw_case(point, &s))
            return pav_fail(error, PAV_UNDEFINED, "found no %s inside the model's domains",
                            floats->plural);
        if (!sink(data, names, point))
            return pav_fail(error, PAV_STOPPED, "stopped");
    }
    return PAV_OK;
}

pav_status pav_accuracy_hard_cases_of(const char *model, pav_accuracy_type type, uint64_t count,
                                      uint64_t seed, pav_accuracy_sink *sink, void *data,
                                      pav_error *error) {
    PAV_DEFAULT_MPFR;
    g_autoptr(pav_subject) subject = NULL;
    PAV_TRY(pav_subject_open(&subject, model, error));
    return pav_subject_cases(subject, type, count, seed, sink, data, error);
}

pav_status pav_accuracy_hard_cases(const char *model, uint64_t count, uint64_t seed,
                                   pav_accuracy_sink *sink, void *data, pav_error *error) {
    return pav_accuracy_hard_cases_of(model, PAV_ACCURACY_FLOAT64, count, seed, sink, data, error);
}
