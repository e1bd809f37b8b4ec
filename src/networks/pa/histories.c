/* The three schemes of arXiv:2103.07424, Section 1.1, in exact arithmetic. */
#include "networks/graph/growth/histories.h"

#include "base/rational.h"

/* (D_v + delta)/(n + 1 + delta |V(n)|) for each node v, and then 1 for the newcomer. */
static mpq_t *attachment_chances(const pav_candidate *nodes, uint32_t count,
                                 pav_direction direction, mpq_srcptr delta) {
    mpq_t *chances = g_new(mpq_t, (size_t)count + 1);
    mpq_ptr total = chances[count];
    mpq_init(total);
    for (uint32_t v = 0; v < count; v++) {
        mpq_init(chances[v]);
        pav_candidate_weight(chances[v], &nodes[v], direction, delta);
        mpq_add(total, total, chances[v]);
    }
    for (uint32_t v = 0; v <= count; v++)
        mpq_div(chances[v], chances[v], total);
    return chances;
}

static void exact_step(const void *parameters, const pav_candidate *nodes, uint32_t count,
                       pav_branch_visitor visit, void *data) {
    const pav_pa_params *params = parameters;
    g_autofree mpq_t *in = attachment_chances(nodes, count, PAV_IN, params->delta_in);
    g_autofree mpq_t *out = attachment_chances(nodes, count, PAV_OUT, params->delta_out);
    pav_scoped(mpq) chance;
    mpq_init(chance);
    for (uint32_t w = 0; w <= count; w++)
        for (uint32_t v = 0; v < count + (w < count); v++) {
            mpq_srcptr scheme = w == count   ? params->alpha
                                : v == count ? params->gamma
                                             : params->beta;
            mpq_mul(chance, scheme, out[w]);
            mpq_mul(chance, chance, in[v]);
            if (mpq_sgn(chance) > 0)
                visit(data, &(pav_branch){.edge = {w, v}, .chance = chance});
        }
    for (uint32_t v = 0; v <= count; v++)
        mpq_clears(in[v], out[v], NULL);
}

pav_status pav_pa_histories(const pav_pa_params *params, const pav_graph *initial, unsigned steps,
                            pav_history_visitor visit, void *data, pav_error *error) {
    g_autoptr(pav_process) process = NULL;
    PAV_TRY(pav_pa_process_new(&process, params, initial, error));
    return pav_walk_histories(process, exact_step, params, steps, visit, data, error);
}
