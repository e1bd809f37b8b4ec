#include "networks/dmpa/exact_step.h"

#include "base/rational.h"

/* One event, after the newcomer's colour is known. */
typedef struct {
    const pav_dmpa_params *params;
    const pav_candidate *candidates;
    uint32_t count;
    int number; /* 1 to 3 */
    pav_group newcomer;
} event;

/* Multiplies by the weight with which an end is proposed, and gives its group. */
static pav_group propose(mpq_ptr product, const event *drawn, uint32_t end,
                         pav_direction direction) {
    if (end == drawn->count)
        return drawn->newcomer;
    pav_scoped(mpq) weight;
    mpq_init(weight);
    pav_candidate_weight(weight, &drawn->candidates[end], direction,
                         direction == PAV_IN ? drawn->params->delta_in : drawn->params->delta_out);
    mpq_mul(product, product, weight);
    return drawn->candidates[end].group;
}

/* Up to a common factor, the chance that one round of the loop proposes an edge and accepts it. */
static void chance_in_one_round(mpq_ptr chance, const event *drawn, pav_edge edge) {
    mpq_set_ui(chance, 1, 1);
    pav_group followed = propose(chance, drawn, edge.source, PAV_OUT);
    pav_group follower = propose(chance, drawn, edge.target, PAV_IN);
    const mpq_t *rho = follower == PAV_RED ? drawn->params->rho_red : drawn->params->rho_blue;
    pav_scoped(mpq) alike;
    mpq_init(alike);
    mpq_mul(alike, chance, rho[drawn->number - 1]);
    if (follower == followed)
        mpq_set(chance, alike);
    else
        mpq_sub(chance, chance, alike);
}

static pav_edge proposal(const event *drawn, uint64_t index) {
    uint32_t first = (uint32_t)(index % drawn->count), second = (uint32_t)(index / drawn->count);
    return drawn->number == 1   ? (pav_edge){drawn->count, first}
           : drawn->number == 2 ? (pav_edge){first, drawn->count}
                                : (pav_edge){second, first};
}

/* Rounds are independent, so the loop ends on an edge in proportion to its chance in one round. */
static void visit_event(const event *drawn, mpq_srcptr event_chance, pav_branch_visitor visit,
                        void *data) {
    if (mpq_sgn(event_chance) == 0)
        return;
    uint64_t proposals = (uint64_t)drawn->count * (drawn->number == 3 ? drawn->count : 1);
    pav_scoped(mpq) chance;
    pav_scoped(mpq) scale;
    mpq_inits(chance, scale, NULL);
    for (uint64_t i = 0; i < proposals; i++) {
        chance_in_one_round(chance, drawn, proposal(drawn, i));
        mpq_add(scale, scale, chance);
    }
    mpq_div(scale, event_chance, scale);
    for (uint64_t i = 0; i < proposals; i++) {
        chance_in_one_round(chance, drawn, proposal(drawn, i));
        mpq_mul(chance, chance, scale);
        if (mpq_sgn(chance) > 0)
            visit(data, &(pav_branch){proposal(drawn, i), drawn->newcomer, chance});
    }
}

void pav_dmpa_exact_step(const void *params, const pav_candidate *candidates, uint32_t count,
                         pav_branch_visitor visit, void *data) {
    const pav_dmpa_params *model = params;
    pav_scoped(mpq) chance;
    pav_scoped(mpq) no_birth;
    mpq_inits(chance, no_birth, NULL);
    mpq_set_ui(no_birth, 1, 1);
    for (int number = 1; number <= 2; number++) {
        mpq_srcptr birth = number == 1 ? model->p : model->q;
        mpq_mul(chance, birth, model->r);
        visit_event(&(event){model, candidates, count, number, PAV_RED}, chance, visit, data);
        mpq_sub(chance, birth, chance);
        visit_event(&(event){model, candidates, count, number, PAV_BLUE}, chance, visit, data);
        mpq_sub(no_birth, no_birth, birth);
    }
    visit_event(&(event){model, candidates, count, 3, PAV_RED}, no_birth, visit, data);
}

pav_status pav_dmpa_histories(const pav_dmpa_params *params, const pav_graph *initial,
                              unsigned steps, pav_history_visitor visit, void *data,
                              pav_error *error) {
    g_autoptr(pav_process) process = NULL;
    PAV_TRY(pav_dmpa_process_new(&process, params, initial, error));
    return pav_walk_histories(process, pav_dmpa_exact_step, params, steps, visit, data, error);
}
