/* Grows the graph of arXiv:2103.07424, Section 1.1. See proofs-notes/simulators.md. */
#include "base/arith/enclosed.h"
#include "base/rational.h"
#include "networks/graph/growth/growth.h"

/* The first draw of a step gives its scheme: alpha, gamma and beta, in that order. Its place within
 * the part of gamma or of beta is uniform again, and picks the source. */
typedef struct {
    double alpha, alpha_and_gamma, gamma_stretch, beta_stretch;
} scheme_cuts;

typedef struct {
    pav_process process;
    scheme_cuts cuts;
} pa_process;

typedef struct {
    _Alignas(PAV_CACHE_LINE) uint64_t draws[2][PAV_BLOCK];
    double source_draws[PAV_BLOCK], aims[2][PAV_BLOCK];
    int32_t new_source[PAV_BLOCK];
    pav_gain gains[PAV_BLOCK];
    uint32_t places[2][PAV_BLOCK];
} block;

PAV_LANE void draw_scheme(block *steps, const scheme_cuts *cuts, size_t i) {
    double unit = pav_bits_to_unit(steps->draws[PAV_OUT][i]);
    pav_mask birth = pav_less(unit, cuts->alpha_and_gamma);
    double within = unit - pav_select(birth, cuts->alpha, cuts->alpha_and_gamma);
    steps->new_source[i] = -(int32_t)(pav_bits_of(within) >> 63);
    steps->source_draws[i] =
        pav_select(pav_less(within, 0), 0,
                   within * pav_select(birth, cuts->gamma_stretch, cuts->beta_stretch));
    steps->gains[i] = ((pav_gain)birth & 1) << PAV_GAIN_RED_NODES | 1U << PAV_GAIN_RED_IN |
                      1U << PAV_GAIN_RED_OUT;
}

/* What a block starts from. */
typedef struct {
    double delta[2], inverse_delta[2];
    int32_t nodes, edges;
} setting;

PAV_LANE void aim_ends(block *steps, const setting *at, pav_gain gained, int32_t i) {
    int32_t nodes = at->nodes + pav_gain_of(gained, PAV_GAIN_RED_NODES), edges = at->edges + i;
    steps->aims[PAV_OUT][i] = pav_aim_end(steps->source_draws[i], edges, nodes, at->delta[PAV_OUT],
                                          at->inverse_delta[PAV_OUT]);
    steps->aims[PAV_IN][i] = pav_aim_end(pav_bits_to_unit(steps->draws[PAV_IN][i]), edges, nodes,
                                         at->delta[PAV_IN], at->inverse_delta[PAV_IN]);
}

PAV_LANE void pick_ends(pav_edge *edge, block *steps, const setting *at, pav_gain gained,
                        int32_t i) {
    int32_t new_target = -pav_gain_of(steps->gains[i], PAV_GAIN_RED_NODES) - steps->new_source[i];
    int32_t nodes = at->nodes + pav_gain_of(gained, PAV_GAIN_RED_NODES), edges = at->edges + i;
    int32_t source = pav_pick_end(steps->aims[PAV_OUT][i], steps->new_source[i], edges, nodes);
    int32_t target = pav_pick_end(steps->aims[PAV_IN][i], new_target, edges, nodes);
    edge->source = (uint32_t)source;
    edge->target = (uint32_t)target;
    steps->places[PAV_OUT][i] = (uint32_t)(edges + MIN(source, 0));
    steps->places[PAV_IN][i] = (uint32_t)(edges + MIN(target, 0));
}

/* The schemes come first, as they alone decide how many nodes each step finds. */
PAV_VECTOR_CLONES static void plan_pa_block(pav_growth *growth, block *steps, size_t length) {
    const pav_process *process = growth->process;
    const scheme_cuts cuts = ((const pa_process *)process)->cuts;
    pav_draw_ends(steps->draws, growth, length);
#pragma omp simd
    for (size_t i = 0; i < length; i++)
        draw_scheme(steps, &cuts, i);
    pav_gain sum = 0;
    for (size_t i = 0; i < length; i += PAV_DRAW_LANES)
        for (size_t k = 0; k < PAV_DRAW_LANES; k++)
            (growth->gained + i + 1)[k] = sum += (steps->gains + i)[k];

    const setting at = {
        .delta = {process->delta[0], process->delta[1]},
        .inverse_delta = {pav_inverse_delta(process, 0), pav_inverse_delta(process, 1)},
        .nodes = (int32_t)growth->grown.nodes[PAV_RED],
        .edges = (int32_t)growth->grown.edges};
    pav_edge *added = growth->edges + growth->grown.edges;
#pragma omp simd
    for (int32_t i = 0; i < (int32_t)length; i++)
        aim_ends(steps, &at, growth->gained[i], i);
#pragma omp simd
    for (int32_t i = 0; i < (int32_t)length; i++)
        pick_ends(&added[i], steps, &at, growth->gained[i], i);
}

/* Every place is known before any is read, so the cache misses of a block overlap. */
static void add_block(pav_growth *growth, size_t length) {
    block steps;
    plan_pa_block(growth, &steps, length);
    pav_edge *edges = growth->edges, *added = edges + growth->grown.edges;
#pragma GCC unroll 4
    for (size_t i = 0; i < length; i++) {
        added[i].source = edges[steps.places[PAV_OUT][i]].source;
        added[i].target = edges[steps.places[PAV_IN][i]].target;
    }
}

pav_status pav_pa_process_new(pav_process **process, const pav_pa_params *params,
                              const pav_graph *initial, pav_error *error) {
    static const pav_growth_rules rules = {.add_block = add_block};
    static const pav_edge loop = {0, 0};
    static const pav_graph one_loop = {.edges = &loop, .edge_count = 1, .node_count = 1};
    PAV_DEFAULT_MPFR;
    PAV_TRY(pav_pa_params_check(params, error));
    pa_process *model = g_new0(pa_process, 1);
    g_autoptr(pav_process) made = &model->process;
    made->rules = &rules;
    PAV_TRY(pav_process_set_deltas(made, params->delta_in, params->delta_out, error));
    PAV_TRY(pav_process_set_initial(made, initial ? initial : &one_loop, error));
    pav_scoped(mpq) births;
    mpq_init(births);
    mpq_add(births, params->alpha, params->gamma);
    double alpha = pav_round_chance(params->alpha);
    made->birth_chance = pav_round_chance(births);
    model->cuts = (scheme_cuts){alpha, made->birth_chance, pav_stretch(alpha, made->birth_chance),
                                pav_stretch(made->birth_chance, 1)};
    *process = g_steal_pointer(&made);
    return PAV_OK;
}
