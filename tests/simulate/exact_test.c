/* The exact laws of short runs. */
#include "base/rational.h"
#include "claims/document/model.h"
#include "models.h"

#define REFERENCE_DMPA "r=0.3 p=0.1 q=0.2 rho_red=0.7 rho_blue=0.9 delta=3"

typedef struct {
    mpq_t total;
    double sum[2], squares[2];
} moments;

static void add_values(moments *sums, const double values[2], mpq_srcptr probability) {
    mpq_add(sums->total, sums->total, probability);
    for (int i = 0; i < 2; i++) {
        sums->sum[i] += mpq_get_d(probability) * values[i];
        sums->squares[i] += mpq_get_d(probability) * values[i] * values[i];
    }
}

static void assert_moments(const moments *sums, int i, double mean, double variance) {
    assert_rational(sums->total, "1");
    ck_assert_double_eq_tol(sums->sum[i], mean, 1e-13);
    ck_assert_double_eq_tol(sums->squares[i] - sums->sum[i] * sums->sum[i], variance, 1e-13);
}

static bool add_theta(void *sums, const pav_counts *counts, mpq_srcptr probability) {
    double edges = (double)counts->edges;
    add_values(
        sums,
        (double[]){(double)counts->red_degree[0] / edges, (double)counts->red_degree[1] / edges},
        probability);
    return true;
}

/* The figures of this test and the next were computed independently. */
TEST(theta_has_the_reference_moments) {
    g_auto(pav_dmpa_params) params;
    parse_dmpa(&params, REFERENCE_DMPA);
    moments sums = {.sum = {0}};
    mpq_init(sums.total);
    ck_assert_int_eq(pav_dmpa_count_law(&params, NULL, 6, add_theta, &sums, NULL), PAV_OK);
    assert_moments(&sums, PAV_IN, 0.43166613362491085, 0.04157819540335394);
    assert_moments(&sums, PAV_OUT, 0.36624898700458697, 0.03750286830390132);
    mpq_clear(sums.total);
}
END_TEST

static bool add_reciprocity(void *sums, const pav_graph *history, mpq_srcptr probability) {
    uint64_t reciprocated = 0;
    require(pav_graph_reciprocated(&reciprocated, history, NULL) == PAV_OK, "a bad graph");
    add_values(sums, (double[]){(double)reciprocated / (double)history->edge_count, 0},
               probability);
    return true;
}

TEST(reciprocity_has_the_reference_moments) {
    moments sums = {.sum = {0}};
    mpq_init(sums.total);
    ck_assert_int_eq(visit_histories("alpha=0.1 beta=0.8 delta_in=2 delta_out=1", NULL, 4,
                                     add_reciprocity, &sums, NULL),
                     PAV_OK);
    assert_moments(&sums, 0, 0.04295162029478458, 0.01610445659069664);
    mpq_clear(sums.total);
}
END_TEST

/* By red nodes, blue nodes and the two red degrees, each below 8. */
enum { STATES = 1 << 12 };

static mpq_ptr cell_of(mpq_t *law, const pav_counts *counts) {
    return law[counts->nodes[0] << 9 | counts->nodes[1] << 6 | counts->red_degree[0] << 3 |
               counts->red_degree[1]];
}

static bool add_history(void *law, const pav_graph *history, mpq_srcptr probability) {
    pav_counts counts = counts_of(history);
    mpq_add(cell_of(law, &counts), cell_of(law, &counts), probability);
    return true;
}

static bool remove_state(void *law, const pav_counts *counts, mpq_srcptr probability) {
    require(mpq_equal(cell_of(law, counts), probability), "the chance of a state differs");
    mpq_set_ui(cell_of(law, counts), 0, 1);
    return true;
}

TEST(the_counts_of_the_graph_are_a_markov_chain) {
    g_autofree mpq_t *law = g_new(mpq_t, STATES);
    for (int i = 0; i < STATES; i++)
        mpq_init(law[i]);
    g_auto(pav_dmpa_params) params;
    parse_dmpa(&params, DMPA);
    const pav_counts start = {.edges = 3, .nodes = {1, 2}, .red_degree = {3, 1}};
    ck_assert_int_eq(pav_dmpa_histories(&params, &lopsided_graph, 3, add_history, law, NULL),
                     PAV_OK);
    ck_assert_int_eq(pav_dmpa_count_law(&params, &start, 3, remove_state, law, NULL), PAV_OK);
    for (int i = 0; i < STATES; i++) {
        require(mpq_sgn(law[i]) == 0, "state %o is missing", (unsigned)i);
        mpq_clear(law[i]);
    }
}
END_TEST

typedef struct {
    const pav_counts *start;
    mpq_t gain[2];
} red_gains;

static bool add_gain(void *data, const pav_counts *counts, mpq_srcptr probability) {
    red_gains *sums = data;
    for (int direction = 0; direction < 2; direction++)
        if (counts->red_degree[direction] > sums->start->red_degree[direction])
            mpq_add(sums->gain[direction], sums->gain[direction], probability);
    return true;
}

TEST(a_step_agrees_with_the_reference_model) {
    static pav_model_source source = {.path = "verify/models/dmpa_events.claims",
                                      .inputs = "r p q rho_red1 rho_red2 rho_red3 rho_blue1 "
                                                "rho_blue2 rho_blue3 x_red x_blue y_red y_blue",
                                      .outputs = "gain_in gain_out"};
    const pav_counts start = {.edges = 11, .nodes = {2, 5}, .red_degree = {7, 3}};
    const char *const inputs[] = {"0.3",  "0.25", "0.35", "0.9", "0.2", "0.65", "0.4",
                                  "0.75", "0.15", "11",   "14",  "3.6", "9.5"};
    const pav_model *model = pav_model_load(&source);
    g_autoptr(pav_evaluator) evaluator = pav_model_evaluator(model, pav_arith_rational());
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++)
        pav_rational_parse(pav_evaluator_input(evaluator, i), inputs[i], NULL);
    pav_evaluator_run(evaluator);

    g_auto(pav_dmpa_params) params;
    parse_dmpa(&params, DMPA);
    red_gains sums = {.start = &start};
    mpq_inits(sums.gain[0], sums.gain[1], NULL);
    ck_assert_int_eq(pav_dmpa_count_law(&params, &start, 1, add_gain, &sums, NULL), PAV_OK);
    for (size_t direction = 0; direction < 2; direction++)
        ck_assert(mpq_equal(sums.gain[direction], pav_evaluator_root(evaluator, direction)->value));
    mpq_clears(sums.gain[0], sums.gain[1], NULL);
}
END_TEST

static bool count_down(void *left, const pav_graph *history, mpq_srcptr probability) {
    require(history->edge_count && mpq_sgn(probability) > 0, "an empty history");
    return --*(int *)left > 0;
}

static bool refuse_state(void *calls, const pav_counts *counts, mpq_srcptr probability) {
    require(counts->edges && mpq_sgn(probability) > 0, "an empty state");
    ++*(int *)calls;
    return false;
}

TEST(histories_are_counted_and_can_be_stopped) {
    int left = 1000;
    ck_assert_int_eq(visit_histories(PA, NULL, 2, count_down, &left, NULL), PAV_OK);
    ck_assert_int_eq(1000 - left, 3 + 8 + 8);
    left = 5;
    ck_assert_int_eq(visit_histories(DMPA, NULL, 3, count_down, &left, NULL), PAV_STOPPED);
    ck_assert_int_eq(left, 0);
    g_auto(pav_dmpa_params) params;
    parse_dmpa(&params, DMPA);
    ck_assert_int_eq(pav_dmpa_count_law(&params, NULL, 1, refuse_state, &left, NULL), PAV_STOPPED);
    ck_assert_int_eq(left, 1);
}
END_TEST

TEST(too_long_or_endless_runs_are_refused) {
    pav_error error;
    ck_assert_int_eq(visit_histories(PA, NULL, 9, NULL, NULL, &error), PAV_LIMIT);
    assert_contains(error.message, "9 steps may have more than");
    ck_assert_int_eq(visit_histories(DMPA, NULL, UINT_MAX, NULL, NULL, NULL), PAV_LIMIT);
    ck_assert_int_eq(visit_histories("alpha=1 beta=0 delta=1e99", NULL, 1, NULL, NULL, NULL),
                     PAV_LIMIT);
    g_auto(pav_dmpa_params) params;
    parse_dmpa(&params, "r=0.5 p=0.5 q=0.5 rho_red=1 rho_blue=0 delta=1");
    ck_assert_int_eq(pav_dmpa_histories(&params, NULL, 1, NULL, NULL, NULL), PAV_UNDEFINED);
    ck_assert_int_eq(pav_dmpa_count_law(&params, NULL, 1, NULL, NULL, NULL), PAV_UNDEFINED);
    ck_assert_int_eq(
        pav_dmpa_count_law(&params, NULL, PAV_MAX_EXACT_COUNT_STEPS + 1, NULL, NULL, NULL),
        PAV_LIMIT);
}
END_TEST
