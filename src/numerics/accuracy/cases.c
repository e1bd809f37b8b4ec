/* Hard inputs for users to run through their own code. */
#include <paverify/accuracy.h>

#include "base/arith/enclosed.h"
#include "numerics/accuracy/regions.h"
#include "numerics/accuracy/subject.h"

enum { MOST_ATTEMPTS = 1000 };

/* The regions in turn, but for the edges, where a model may be undefined. */
static bool draw_inside(double *point, int *region, const pav_model *model, pav_domain *domain,
                        pav_random *random) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        *region = (*region + 1) % PAV_REGION_EDGES;
        if (!pav_region_applies((pav_region)*region, model))
            continue;
        pav_region_draw(point, (pav_region)*region, model, domain, random);
        if (pav_domain_outsider(domain, point, NULL) == PAV_ALL_INSIDE)
            return true;
    }
    return false;
}

pav_status pav_accuracy_hard_cases(const char *model, uint64_t count, uint64_t seed,
                                   pav_accuracy_sink *sink, void *data, pav_error *error) {
    PAV_DEFAULT_MPFR;
    g_autoptr(pav_subject) subject = NULL;
    PAV_TRY(pav_subject_open(&subject, model, error));
    const pav_model inputs = {.pool = pav_document_pool(subject->document),
                              .inputs = (const pav_expr *const *)subject->variables->pdata,
                              .input_count = subject->variables->len};
    if (inputs.input_count == 0 || inputs.input_count > PAV_ACCURACY_MAX_INPUTS)
        return pav_fail(error, PAV_INVALID, "%s has %zu variables; hard cases need from 1 to %d",
                        model, inputs.input_count, PAV_ACCURACY_MAX_INPUTS);
    const char *names[PAV_ACCURACY_MAX_INPUTS + 1] = {0};
    for (size_t i = 0; i < inputs.input_count; i++)
        names[i] = inputs.inputs[i]->variable->name;
    g_autoptr(pav_domain) domain = pav_domain_new(&inputs);
    pav_random random = pav_random_stream(seed, 0);
    int region = PAV_REGION_ORDINARY;
    for (uint64_t k = 0; k < count; k++) {
        double point[PAV_ACCURACY_MAX_INPUTS];
        if (!draw_inside(point, &region, &inputs, domain, &random))
            return pav_fail(error, PAV_UNDEFINED, "found no doubles inside the domains of %s",
                            model);
        if (!sink(data, names, point))
            return pav_fail(error, PAV_STOPPED, "stopped");
    }
    return PAV_OK;
}
