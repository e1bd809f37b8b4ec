/* Rounds DMPA's parameters for simulation, and refuses a process that may never end. */
#include "base/arith/enclosed.h"
#include "base/rational.h"
#include "networks/dmpa/simulator/graph.h"

static const char *const colours[] = {"red", "blue"};

static pav_status set_acceptance(pav_dmpa_law *law, const pav_dmpa_params *params,
                                 pav_error *error) {
    pav_scoped(mpq) rest;
    mpq_init(rest);
    for (int event = 0; event < 3; event++)
        for (int follower = 0; follower < 2; follower++) {
            mpq_srcptr rho = follower == PAV_RED ? params->rho_red[event] : params->rho_blue[event];
            mpq_set_ui(rest, 1, 1);
            mpq_sub(rest, rest, rho);
            g_autofree char *name = g_strdup_printf("1 - rho_%s%d", colours[follower], event + 1);
            double *accept = law->accept[event][follower];
            PAV_TRY(pav_round_factor(&accept[follower], name + sizeof "1 -", rho, error));
            PAV_TRY(pav_round_factor(&accept[!follower], name, rest, error));
        }
    return PAV_OK;
}

/* Also says which cases are possible, as one of tiny chance may round to nothing. */
static void set_cases(pav_dmpa_law *law, bool possible[PAV_CASES], const pav_dmpa_params *params) {
    mpq_t starts[PAV_CASES + 1];
    for (int i = 0; i <= PAV_CASES; i++)
        mpq_init(starts[i]);
    mpq_mul(starts[PAV_EVENT1_BLUE], params->p, params->r);
    mpq_set(starts[PAV_EVENT2_RED], params->p);
    mpq_mul(starts[PAV_EVENT2_BLUE], params->q, params->r);
    mpq_add(starts[PAV_EVENT2_BLUE], starts[PAV_EVENT2_BLUE], params->p);
    mpq_add(starts[PAV_EVENT3], params->p, params->q);
    mpq_set_ui(starts[PAV_CASES], 1, 1);
    for (int i = 0; i < PAV_CASES; i++) {
        possible[i] = !mpq_equal(starts[i], starts[i + 1]);
        law->case_start[i] = pav_round_chance(starts[i]);
        law->case_stretch[i] = pav_stretch(law->case_start[i], pav_round_chance(starts[i + 1]));
    }
    for (int i = 0; i <= PAV_CASES; i++)
        mpq_clear(starts[i]);
}

static bool has_weight(const pav_process *process, int group, pav_direction direction) {
    const pav_counts *start = &process->start;
    uint64_t red = start->red_degree[direction];
    return (group == PAV_RED ? red : start->edges - red) > 0 ||
           (start->nodes[group] && process->delta[direction] > 0);
}

/* Whether a case can accept some pair at the first step. */
static bool can_end(const pav_process *process, int event, int newcomer) {
    for (int follower = 0; follower < 2; follower++)
        for (int followed = 0; followed < 2; followed++)
            if ((event == 1 ? follower == newcomer : has_weight(process, follower, PAV_IN)) &&
                (event == 0 ? followed == newcomer : has_weight(process, followed, PAV_OUT)) &&
                pav_dmpa_law_of(process)->accept[event][follower][followed] > 0)
                return true;
    return false;
}

static pav_status refuse_endless(const pav_process *process, int event, int newcomer,
                                 pav_error *error) {
    g_autoptr(GString) cause = g_string_new(NULL);
    for (int follower = 0; follower < 2; follower++)
        if (event == 1 ? follower == newcomer : has_weight(process, follower, PAV_IN))
            g_string_append_printf(cause, "%srho_%s%d = %g", cause->len ? " and " : "",
                                   colours[follower], event + 1,
                                   pav_dmpa_law_of(process)->accept[event][follower][follower]);
    for (int group = 0; group < 2; group++)
        if (!has_weight(process, group, PAV_IN) || !has_weight(process, group, PAV_OUT))
            g_string_append_printf(cause, " and no %s node%s at the start", colours[group],
                                   process->start.nodes[group] ? " of positive weight" : "");
    if (event == 2)
        return pav_fail(error, PAV_UNDEFINED,
                        "event 3 would never end: with %s, no node follows another", cause->str);
    return pav_fail(error, PAV_UNDEFINED, "event %d would never end: with %s, %s %s newcomer%s",
                    event + 1, cause->str, event == 0 ? "nobody follows a" : "a", colours[newcomer],
                    event == 0 ? "" : " follows nobody");
}

/* Weights never fall, so a loop that can end at the first step can end at every later one. */
static pav_status set_law(pav_process *process, const pav_dmpa_params *params, pav_error *error) {
    PAV_DEFAULT_MPFR;
    pav_dmpa_law *law = &((pav_dmpa_process *)process)->law;
    bool possible[PAV_CASES];
    PAV_TRY(pav_dmpa_params_check(params, error));
    PAV_TRY(pav_process_set_deltas(process, params->delta_in, params->delta_out, error));
    PAV_TRY(set_acceptance(law, params, error));
    set_cases(law, possible, params);
    law->delta[PAV_IN] = process->delta[PAV_IN];
    law->delta[PAV_OUT] = process->delta[PAV_OUT];
    process->birth_chance = law->case_start[PAV_EVENT3];
    for (int i = 0; i < PAV_CASES; i++)
        if (possible[i] && !can_end(process, i / 2, i % 2))
            return refuse_endless(process, i / 2, i % 2, error);
    return PAV_OK;
}

static pav_process *blank_process(void) {
    static const pav_growth_rules rules = {.has_groups = true,
                                           .own_bytes = sizeof(pav_walker),
                                           .add_block = pav_dmpa_add_block,
                                           .order_edges = pav_dmpa_order_edges};
    pav_dmpa_process *model = g_new0(pav_dmpa_process, 1);
    model->process.rules = &rules;
    return &model->process;
}

pav_status pav_dmpa_process_new(pav_process **process, const pav_dmpa_params *params,
                                const pav_graph *initial, pav_error *error) {
    static const pav_edge loops[] = {{0, 0}, {1, 1}};
    static const uint8_t groups[] = {PAV_RED, PAV_BLUE};
    static const pav_graph two_loops = {
        .edges = loops, .edge_count = 2, .node_count = 2, .groups = groups};
    g_autoptr(pav_process) made = blank_process();
    PAV_TRY(pav_process_set_initial(made, initial ? initial : &two_loops, error));
    PAV_TRY(set_law(made, params, error));
    *process = g_steal_pointer(&made);
    return PAV_OK;
}

static pav_status check_counts(const pav_counts *counts, pav_error *error) {
    const uint64_t *nodes = counts->nodes;
    if (counts->edges > PAV_CHAIN_MAX_STEPS || MAX(nodes[0], nodes[1]) > PAV_CHAIN_MAX_STEPS)
        return pav_fail(error, PAV_LIMIT, "a starting count is above %g",
                        (double)PAV_CHAIN_MAX_STEPS);
    for (int direction = 0; direction < 2; direction++) {
        uint64_t red = counts->red_degree[direction];
        if (!counts->edges || red > counts->edges || (red && !nodes[PAV_RED]) ||
            (red < counts->edges && !nodes[PAV_BLUE]))
            return pav_fail(error, PAV_INVALID, "no graph with an edge has these starting counts");
    }
    return PAV_OK;
}

pav_status pav_dmpa_process_from_counts(pav_process **process, const pav_dmpa_params *params,
                                        const pav_counts *start, pav_error *error) {
    PAV_TRY(check_counts(start, error));
    g_autoptr(pav_process) made = blank_process();
    made->start = *start;
    PAV_TRY(set_law(made, params, error));
    *process = g_steal_pointer(&made);
    return PAV_OK;
}
