/* How fast theta nears its fixed point, against the rates of proofs-notes/convergence.md. */
#include "base/stats/stats.h"
#include "report/figures/common.h"

enum { DELTA, EIGENVALUE, EDGES, SIMULATED, STANDARD_ERROR, PREDICTED };
enum { START_EDGES = 10 };
static const char *const columns[] = {"delta",          "leading_eigenvalue", "t", "rms_distance",
                                      "standard_error", "predicted",          NULL};
static const struct {
    double delta;
    const char *rate;
} cases[] = {{20.5, "t^{−1/2}"}, {7.75, "(log(t/10)/t)^{1/2}"}, {3.5, "t^{L − 1}"}};

typedef struct {
    double theta[2];
    pav_sample *squares; /* of the distance, by checkpoint */
    size_t taken, checkpoint_count;
} tally;

static bool take(void *data, const pav_snapshot *snapshot) {
    tally *t = data;
    double square = 0;
    for (int d = 0; d < 2; d++) {
        double gap = pav_counts_theta(&snapshot->counts, d) - t->theta[d];
        square += gap * gap;
    }
    pav_sample_add(&t->squares[t->taken++ % t->checkpoint_count], square);
    return true;
}

/* The spread of theta, up to a factor. */
static double predicted_spread(double eigenvalue, double edges) {
    return eigenvalue == 0.5 ? sqrt(log(edges / START_EDGES) / edges)
                             : pow(edges, fmax(eigenvalue, 0.5) - 1);
}

static void add_rows(pav_series *curve, pav_plot_row row, const tally *t,
                     const pav_simulation *plan) {
    size_t last = plan->checkpoint_count - 1;
    double runs = (double)plan->runs;
    double factor =
        sqrt(t->squares[last].mean) /
        predicted_spread(row.at[EIGENVALUE], (double)plan->checkpoints[last] + START_EDGES);
    for (size_t i = 0; i <= last; i++) {
        double mean = t->squares[i].mean, variance = pav_sample_variance(&t->squares[i]);
        row.at[EDGES] = (double)plan->checkpoints[i] + START_EDGES;
        row.at[SIMULATED] = sqrt(mean);
        row.at[STANDARD_ERROR] = sqrt(variance / runs) / (2 * sqrt(mean));
        row.at[PREDICTED] = factor * predicted_spread(row.at[EIGENVALUE], row.at[EDGES]);
        pav_series_add(curve, row);
    }
}

static pav_status measure(pav_series *curve, double delta, pav_simulation plan,
                          const pav_control *control, pav_error *error) {
    g_auto(pav_dmpa_params) params;
    pav_dmpa_params_init(&params);
    PAV_TRY(pav_dmpa_params_printf(&params, error,
                                   "r=0.5 p=0.1 q=0.1 rho_red=0.25 rho_blue=0.25 delta=%g", delta));
    g_autoptr(pav_dmpa_solver) solver = pav_dmpa_solver_new();
    PAV_TRY(pav_solve_unique(solver, &params, error));
    const pav_counts start = {START_EDGES, {1, 1}, {START_EDGES / 2, START_EDGES / 2}};
    g_autoptr(pav_process) process = NULL;
    PAV_TRY(pav_dmpa_process_from_counts(&process, &params, &start, error));
    g_autofree pav_sample *squares = g_new0(pav_sample, plan.checkpoint_count);
    tally t = {{pav_fixed_point_d(solver, 0, PAV_FIXED_THETA_IN),
                pav_fixed_point_d(solver, 0, PAV_FIXED_THETA_OUT)},
               squares,
               .checkpoint_count = plan.checkpoint_count};
    plan.data = &t;
    PAV_TRY(pav_simulate(process, &plan, control, error));
    add_rows(curve,
             (pav_plot_row){{delta, pav_fixed_point_d(solver, 0, PAV_FIXED_LEADING_EIGENVALUE)}},
             &t, &plan);
    return PAV_OK;
}

static pav_status compute(pav_plot *plot, const pav_figure_request *request, pav_error *error) {
    plot->layout = (pav_plot_layout){.columns = columns, .across = 1, .height = 320};
    pav_panel *panel =
        pav_plot_panel(plot, (pav_plot_axis){.label = "edges t", .log = true},
                       (pav_plot_axis){.label = "root mean square of |θ_{t} − θ*|", .log = true},
                       "Simulated distance (points) and predicted rate (lines)");
    uint64_t steps = 1000 * (uint64_t)pav_side_size(request, 100);
    g_autoptr(GArray) times = pav_log_spaced(100, steps, 4);
    pav_simulation plan = {.seed = request->seed,
                           .runs = (uint64_t)pav_side_size(request, 256),
                           .checkpoints = &g_array_index(times, uint64_t, 0),
                           .checkpoint_count = times->len,
                           .counts_only = true,
                           .take = take};
    for (pav_ink i = 0; i < G_N_ELEMENTS(cases); i++, plan.first_run += plan.runs) {
        pav_series *curve = pav_plot_series(plot, "count chain");
        PAV_TRY(measure(curve, cases[i].delta, plan, request->control, error));
        pav_panel_draw(panel, curve, (pav_mark){PAV_DRAW_SOLID, i, .x = EDGES, .y = PREDICTED});
        pav_panel_draw(panel, curve,
                       (pav_mark){PAV_DRAW_ERRORS, i, EDGES, SIMULATED, .z = STANDARD_ERROR});
        pav_plot_key(plot, PAV_DRAW_SOLID, i, "δ = %g, L = %g: %s", cases[i].delta,
                     pav_series_row(curve, 0)[EIGENVALUE], cases[i].rate);
    }
    g_string_append_printf(
        plot->caption,
        "The leading eigenvalue L of the Jacobian sets the rate, which the paper does not state. "
        "Here r = 0.5, p = q = 0.1 and ρ_{R} = ρ_{B} = 0.25. Each δ has %" PRIu64
        " runs of %" PRIu64
        " steps, started at the fixed point with %d edges; bars are one standard error. A line's "
        "slope is predicted, and only its height is fitted, to the last point.",
        plan.runs, steps, START_EDGES);
    return PAV_OK;
}

const pav_figure pav_figure_convergence = {"convergence", "DMPA: rates of convergence",
                                           PAV_PAPER_DMPA, compute};
