#include <paverify/exact_law.h>
#include <paverify/moments.h>

#include "base/rational.h"
#include "networks/pa/params.h"
#include "support/test.h"

#include <math.h>

#define THETA1 "alpha=0.1 beta=0.8 delta_in=2 delta_out=1"

static const char *const models[] = {
    "alpha=1/5 beta=1/2 delta_in=2 delta_out=1/3", "alpha=0 beta=3/4 delta_in=1/2 delta_out=3",
    "alpha=2/3 beta=0 delta_in=1 delta_out=5", "alpha=1/8 gamma=0 delta_in=1e12 delta_out=1e-9",
    "alpha=1/4 beta=1/3 delta=0"};

static void read_params(pav_pa_params *params, const char *text) {
    pav_error error;
    pav_pa_params_init(params);
    assert_ok(pav_pa_params_parse(params, text, &error), &error);
}

typedef struct {
    const pav_pa_params *params;
    pav_pa_moment moments[PAV_MOMENTS_MAX_COUNT];
    mpq_t values[PAV_MOMENTS_MAX_COUNT];
    size_t count;
} moment_list;

/* Every quantity for every pair of nodes up to 3, and for a node that comes late. */
static void list_moments(moment_list *list, const pav_pa_params *params, uint64_t steps) {
    const uint64_t nodes[] = {1, 2, 3, steps / 2 + 3};
    list->params = params;
    list->count = 0;
    for (unsigned pair = 0; pair < 16; pair++)
        for (pav_pa_quantity q = 0; q <= PAV_PA_RISING; q++) {
            mpq_init(list->values[list->count]);
            list->moments[list->count++] =
                (pav_pa_moment){q, steps, nodes[pair / 4], nodes[pair % 4], pair % 5, pair % 3};
        }
}

static void clear_list(moment_list *list) {
    for (size_t m = 0; m < list->count; m++)
        mpq_clear(list->values[m]);
}

/* Multiplies by (count + delta*times), or divides. */
static void scale(mpq_ptr value, uint64_t count, mpq_srcptr delta, uint64_t times, bool divide) {
    pav_scoped(mpq) factor;
    mpq_init(factor);
    mpq_set_ui(factor, times, 1);
    mpq_mul(factor, factor, delta);
    mpz_addmul_ui(mpq_numref(factor), mpq_denref(factor), count);
    (divide ? mpq_div : mpq_mul)(value, value, factor);
}

/* The quantity in one graph, from its definition. */
static void measure(mpq_ptr value, const pav_pa_moment *moment, const pav_graph *graph,
                    const pav_pa_params *params) {
    uint64_t in = 0, out = 0, edges = 0;
    for (const pav_edge *e = graph->edges; e < graph->edges + graph->edge_count; e++) {
        in += e->target + 1 == moment->i;
        out += e->source + 1 == moment->j;
        edges += e->source + 1 == moment->i && e->target + 1 == moment->j;
    }
    const uint64_t counts[] = {in, out, 1, edges, 1};
    mpq_set_ui(value, counts[moment->quantity], 1);
    bool attachment = moment->quantity == PAV_PA_ATTACHMENT;
    if (!attachment && moment->quantity != PAV_PA_RISING)
        return;
    unsigned p = attachment ? 1 : moment->p, q = attachment ? 1 : moment->q;
    if ((p && moment->i > graph->node_count) || (q && moment->j > graph->node_count))
        mpq_set_ui(value, 0, 1);
    for (unsigned r = 0; r < p; r++)
        scale(value, in + r, params->delta_in, 1, false);
    for (unsigned r = 0; r < q; r++)
        scale(value, out + r, params->delta_out, 1, false);
    if (attachment) {
        scale(value, graph->edge_count, params->delta_in, graph->node_count, true);
        scale(value, graph->edge_count, params->delta_out, graph->node_count, true);
    }
}

static bool subtract_history(void *data, const pav_graph *history, mpq_srcptr probability) {
    moment_list *list = data;
    pav_scoped(mpq) value;
    mpq_init(value);
    for (size_t m = 0; m < list->count; m++) {
        measure(value, &list->moments[m], history, list->params);
        mpq_mul(value, value, probability);
        mpq_sub(list->values[m], list->values[m], value);
    }
    return true;
}

TEST_EACH(exact_moments_equal_sums_over_all_histories, models) {
    g_auto(pav_pa_params) params;
    read_params(&params, models[_i]);
    for (unsigned steps = 0; steps <= 4; steps++) {
        moment_list list;
        list_moments(&list, &params, steps);
        ck_assert(!pav_pa_moments_exact(list.values, list.moments, list.count, &params, 0, 0));
        ck_assert(!pav_pa_histories(&params, NULL, steps, subtract_history, &list, NULL));
        for (size_t m = 0; m < list.count; m++)
            require(mpq_sgn(list.values[m]) == 0, "moment %zu after %u steps", m, steps);
        clear_list(&list);
    }
}
END_TEST

static void assert_enclosed(mpq_srcptr exact, pav_pa_expectation result) {
    pav_scoped(mpq) gap;
    mpq_init(gap);
    mpq_set_d(gap, result.value);
    mpq_sub(gap, gap, exact);
    require(fabs(mpq_get_d(gap)) <= result.error, "%a is not within %a of %a", result.value,
            result.error, mpq_get_d(exact));
}

TEST_EACH(doubles_are_within_their_small_bound, models) {
    g_auto(pav_pa_params) params;
    read_params(&params, models[_i]);
    moment_list list;
    list_moments(&list, &params, 14);
    pav_pa_expectation results[PAV_MOMENTS_MAX_COUNT];
    ck_assert(!pav_pa_moments_exact(list.values, list.moments, list.count, &params, NULL, NULL));
    ck_assert(!pav_pa_moments(results, list.moments, list.count, &params, NULL, NULL));
    for (size_t m = 0; m < list.count; m++) {
        assert_enclosed(list.values[m], results[m]);
        require(results[m].error <= 1e-13 * results[m].value || mpq_sgn(list.values[m]) == 0,
                "moment %zu has the bound %g", m, results[m].error);
    }
    clear_list(&list);
}
END_TEST

TEST(what_is_dropped_is_within_the_bound) {
    g_auto(pav_pa_params) params;
    read_params(&params, "alpha=1/1024 gamma=1/1024 delta=1");
    for (pav_pa_quantity quantity = 0; quantity <= PAV_PA_RISING; quantity++) {
        const pav_pa_moment moment = {quantity, 20, 19, 18, 1, 1};
        pav_scoped(mpq) exact;
        mpq_init(exact);
        pav_pa_expectation result;
        ck_assert(!pav_pa_moments_exact(&exact, &moment, 1, &params, NULL, NULL));
        ck_assert(!pav_pa_moments(&result, &moment, 1, &params, NULL, NULL));
        ck_assert(result.value == 0 && mpq_sgn(exact) > 0);
        assert_enclosed(exact, result);
        ck_assert_double_lt(result.error, 1e-17);
    }
}
END_TEST

/* The figures of proofs-notes/moments.md. Only one of the n + 1 node counts can occur here. */
TEST(the_bound_is_the_roundings_and_the_truncation) {
    g_auto(pav_pa_params) params;
    read_params(&params, "alpha=1 beta=0 delta_in=1 delta_out=2");
    const struct {
        pav_pa_moment moment;
        double cutoff, greatest;
    } cases[] = {{{PAV_PA_ATTACHMENT, 9, 50, 1, 0, 0}, 1e-3, 1},
                 {{PAV_PA_IN_DEGREE, 9, 50, 1, 0, 0}, 1e-3, 10},
                 {{PAV_PA_RISING, 9, 50, 1, 1, 2}, 1e-4, 11 * 12 * 13},
                 {{PAV_PA_IN_DEGREE, 9, 1, 1, 0, 0}, 1e-3, 10}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        pav_pa_expectation result;
        ck_assert(!pav_pa_moments(&result, &cases[i].moment, 1, &params, NULL, NULL));
        double bound = (19 * 9 + 32) * 0x1p-53 * result.value +
                       9 * 0x1p-60 * cases[i].cutoff * cases[i].greatest;
        ck_assert_double_eq_tol(result.error / bound, 1.001, 1e-12);
    }
}
END_TEST

/* The law of the node count is widest here. */
TEST(the_widest_law_loses_no_mass) {
    g_auto(pav_pa_params) params;
    read_params(&params, "alpha=1/4 beta=1/2 delta=1");
    const pav_pa_moment moments[] = {{PAV_PA_RISING, 3000, 1, 1, 0, 0},
                                     {PAV_PA_RISING, 3000, 1, 1, 4, 4}};
    pav_pa_expectation results[2];
    for (size_t count = 1; count <= 2; count++) {
        ck_assert(!pav_pa_moments(results, moments, count, &params, NULL, NULL));
        ck_assert_double_eq_tol(results[0].value, 1, results[0].error);
    }
}
END_TEST

TEST(the_ends_of_the_range_are_accepted) {
    g_auto(pav_pa_params) params;
    read_params(&params, "alpha=1e-30 gamma=1/2 delta_in=1e30 delta_out=1e-30");
    const pav_pa_moment moment = {PAV_PA_RISING, 5, 2, 3, 4, 4};
    pav_scoped(mpq) exact;
    mpq_init(exact);
    pav_pa_expectation result;
    ck_assert(!pav_pa_moments_exact(&exact, &moment, 1, &params, NULL, NULL));
    ck_assert(!pav_pa_moments(&result, &moment, 1, &params, NULL, NULL));
    assert_enclosed(exact, result);
}
END_TEST

/* With alpha = delta = 1, E D_in + 1 = 2 Gamma(n + 3/2)/(Gamma(3/2) n!) for the first node. */
TEST(a_million_steps_match_a_closed_form) {
    g_auto(pav_pa_params) params;
    read_params(&params, "alpha=1 beta=0 delta=1");
    const pav_pa_moment moment = {PAV_PA_IN_DEGREE, 1000000, 1, 1, 0, 0};
    pav_pa_expectation result;
    ck_assert(!pav_pa_moments(&result, &moment, 1, &params, NULL, NULL));
    double expected = 4 * sqrt(1e6 / G_PI) * (1 + 3 / 8e6 - 7 / 128e12) - 1;
    ck_assert_double_eq_tol(result.value, expected, result.error);
    ck_assert_double_lt(result.error, 1e-5);
}
END_TEST

TEST(a_long_run_keeps_its_mass_and_its_checkpoints) {
    g_auto(pav_pa_params) params;
    read_params(&params, THETA1);
    const pav_pa_moment moments[] = {{PAV_PA_RISING, 5000, 9, 9, 0, 0},
                                     {PAV_PA_EDGES, 700, 1, 2, 0, 0},
                                     {PAV_PA_IN_DEGREE, 5000, 4, 0, 0, 0},
                                     {PAV_PA_RISING, 5000, 4, 0, 1, 0}};
    pav_pa_expectation all[4], alone;
    ck_assert(!pav_pa_moments(all, moments, 4, &params, NULL, NULL));
    ck_assert(!pav_pa_moments(&alone, &moments[1], 1, &params, NULL, NULL));
    ck_assert_double_eq_tol(all[0].value, 1, all[0].error);
    ck_assert_double_eq_tol(all[1].value, alone.value, all[1].error + alone.error);
    ck_assert_double_eq_tol(all[2].value + 2, all[3].value, all[2].error + all[3].error);
}
END_TEST

static bool stop_past_half(void *data, double done) {
    *(double *)data = done;
    return done < 0.5;
}

TEST(progress_can_stop_the_work) {
    g_auto(pav_pa_params) params;
    read_params(&params, THETA1);
    double done = 0;
    const pav_control control = {.progress = stop_past_half, .data = &done};
    const pav_pa_moment moment = {PAV_PA_EDGES, 3000, 1, 2, 0, 0};
    pav_pa_expectation result;
    pav_error error;
    ck_assert_int_eq(pav_pa_moments(&result, &moment, 1, &params, &control, &error), PAV_STOPPED);
    /* It asks every 256 steps, and the work grows like their power 1.5. */
    assert_contains(error.message, "after 2047 steps");
    ck_assert_double_eq_tol(done, pow(2047.0 / 3000, 1.5), 1e-12);
}
END_TEST

static const struct {
    const char *params, *message;
    pav_pa_moment moment;
    size_t count;
    pav_status status;
} refusals[] = {
    {THETA1, "no node 0", {PAV_PA_EDGES, 5, 0, 1, 0, 0}, 1, PAV_INVALID},
    {THETA1, "unknown quantity", {(pav_pa_quantity)7, 5, 1, 1, 0, 0}, 1, PAV_INVALID},
    {THETA1, "at most 4", {PAV_PA_RISING, 5, 1, 1, 0, 5}, 1, PAV_LIMIT},
    {THETA1, "limit of 10000000", {PAV_PA_EDGES, 10000001, 1, 1, 0, 0}, 1, PAV_LIMIT},
    {THETA1, "at most 256", {PAV_PA_EDGES, 5, 1, 1, 0, 0}, 257, PAV_LIMIT},
    {"alpha=1e-400 beta=0 delta=1", "alpha is out", {PAV_PA_EDGES, 5, 1, 1, 0, 0}, 1, PAV_LIMIT},
    {"alpha=0.9e-30 beta=0 delta=1", "alpha is out", {PAV_PA_EDGES, 5, 1, 1, 0, 0}, 1, PAV_LIMIT},
    {"alpha=1 beta=0 delta_in=1 delta_out=1.1e30",
     "delta_out is out",
     {PAV_PA_EDGES, 5, 1, 1, 0, 0},
     1,
     PAV_LIMIT},
    {"alpha=1 beta=0 delta=1e31", "delta_in is out", {PAV_PA_EDGES, 5, 1, 1, 0, 0}, 1, PAV_LIMIT}};

TEST_EACH(refusals_name_their_cause, refusals) {
    g_auto(pav_pa_params) params;
    read_params(&params, refusals[_i].params);
    pav_pa_expectation result;
    pav_error error;
    ck_assert_int_eq(
        pav_pa_moments(&result, &refusals[_i].moment, refusals[_i].count, &params, NULL, &error),
        refusals[_i].status);
    assert_contains(error.message, refusals[_i].message);
}
END_TEST
