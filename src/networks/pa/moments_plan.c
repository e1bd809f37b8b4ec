#include "networks/pa/moments_plan.h"

#include <inttypes.h>

static pav_moment_factor factor_of(uint64_t node, unsigned order) {
    return (pav_moment_factor){order ? node : 1, order};
}

static pav_moment_product product_of(const pav_pa_moment *moment) {
    bool rising = moment->quantity == PAV_PA_RISING;
    unsigned p = rising ? moment->p : moment->quantity != PAV_PA_OUT_DEGREE;
    unsigned q = rising ? moment->q : moment->quantity != PAV_PA_IN_DEGREE;
    /* An edge from i to j draws on the in-degree of j: (3.11). */
    if (moment->quantity == PAV_PA_EDGES)
        return (pav_moment_product){factor_of(moment->j, p), factor_of(moment->i, q)};
    return (pav_moment_product){factor_of(moment->i, p), factor_of(moment->j, q)};
}

static pav_status check_moment(const pav_pa_moment *moment, uint64_t max_steps, pav_error *error) {
    if ((unsigned)moment->quantity > PAV_PA_RISING)
        return pav_fail(error, PAV_INVALID, "unknown quantity %d", (int)moment->quantity);
    pav_moment_product product = product_of(moment);
    if (MIN(product.in.node, product.out.node) == 0)
        return pav_fail(error, PAV_INVALID, "there is no node 0: nodes count from 1");
    if (MAX(product.in.order, product.out.order) > PAV_MOMENTS_MAX_ORDER)
        return pav_fail(error, PAV_LIMIT, "a rising moment's orders are at most %d",
                        PAV_MOMENTS_MAX_ORDER);
    if (moment->steps > max_steps)
        return pav_fail(error, PAV_LIMIT,
                        "%" PRIu64 " steps are past the limit of %" PRIu64 " for these moments",
                        moment->steps, max_steps);
    return PAV_OK;
}

static bool same_factor(pav_moment_factor a, pav_moment_factor b) {
    return a.node == b.node && a.order == b.order;
}

static size_t find_or_add(pav_moments_plan *plan, pav_moment_product product) {
    for (size_t i = 0; i < plan->product_count; i++)
        if (same_factor(plan->products[i].in, product.in) &&
            same_factor(plan->products[i].out, product.out))
            return i;
    plan->products[plan->product_count] = product;
    return plan->product_count++;
}

pav_status pav_moments_plan_init(pav_moments_plan *plan, const pav_pa_moment *moments, size_t count,
                                 const pav_pa_params *params, uint64_t max_steps,
                                 pav_error *error) {
    PAV_TRY(pav_pa_params_check(params, error));
    if (count > PAV_MOMENTS_MAX_COUNT)
        return pav_fail(error, PAV_LIMIT, "one call gives at most %d moments",
                        PAV_MOMENTS_MAX_COUNT);
    *plan = (pav_moments_plan){.params = params, .moments = moments, .moment_count = count};
    find_or_add(plan, (pav_moment_product){factor_of(1, 0), factor_of(1, 0)});
    for (size_t i = 0; i < count; i++) {
        PAV_TRY(check_moment(&moments[i], max_steps, error));
        plan->product_of[i] = find_or_add(plan, product_of(&moments[i]));
        plan->steps = MAX(plan->steps, moments[i].steps);
    }
    return PAV_OK;
}

/* Multiplies by (degree + delta)^(order). */
static void multiply_rising(mpq_ptr value, uint64_t degree, mpq_srcptr delta, unsigned order) {
    mpq_t term;
    mpq_init(term);
    for (unsigned r = 0; r < order; r++) {
        mpq_set_ui(term, degree + r, 1);
        mpq_add(term, term, delta);
        mpq_mul(value, value, term);
    }
    mpq_clear(term);
}

void pav_moment_value(mpq_ptr value, pav_moment_product product, uint64_t last_node,
                      uint64_t degree, const pav_pa_params *params) {
    mpq_set_ui(value, 1, 1);
    if (product.in.node <= last_node)
        multiply_rising(value, degree, params->delta_in, product.in.order);
    if (product.out.node <= last_node)
        multiply_rising(value, degree, params->delta_out, product.out.order);
}

/* Whether an end of the next edge, at a node in the phase `needed`, can count for the factor. */
static bool can_be_end(pav_moment_factor factor, pav_node_phase phase, pav_node_phase needed) {
    return factor.order == 0 || phase == needed;
}

void pav_moment_rule(mpq_t rule[PAV_RULE_SIZE], pav_moment_product product, pav_node_phase in,
                     pav_node_phase out, const pav_pa_params *params) {
    const struct {
        mpq_ptr weight;
        mpq_srcptr chance;
        pav_node_phase target, source;
    } events[] = {{rule[PAV_RULE_ALPHA], params->alpha, PAV_NODE_BORN, PAV_NODE_NEXT},
                  {rule[PAV_RULE_BETA], params->beta, PAV_NODE_BORN, PAV_NODE_BORN},
                  {rule[PAV_RULE_GAMMA], params->gamma, PAV_NODE_NEXT, PAV_NODE_BORN}};
    mpq_set_ui(rule[PAV_RULE_P], in == PAV_NODE_BORN ? product.in.order : 0, 1);
    mpq_set_ui(rule[PAV_RULE_Q], out == PAV_NODE_BORN ? product.out.order : 0, 1);
    mpq_set_ui(rule[PAV_RULE_GAIN], 0, 1);
    for (size_t e = 0; e < G_N_ELEMENTS(events); e++) {
        bool new_target = events[e].target == PAV_NODE_NEXT;
        bool new_source = events[e].source == PAV_NODE_NEXT;
        bool birth = new_target || new_source;
        mpq_set(events[e].weight, events[e].chance);
        if (birth && in == PAV_NODE_NEXT)
            multiply_rising(events[e].weight, new_target, params->delta_in, product.in.order);
        if (birth && out == PAV_NODE_NEXT)
            multiply_rising(events[e].weight, new_source, params->delta_out, product.out.order);
        if (can_be_end(product.in, in, events[e].target) &&
            can_be_end(product.out, out, events[e].source))
            mpq_add(rule[PAV_RULE_GAIN], rule[PAV_RULE_GAIN], events[e].chance);
    }
}
