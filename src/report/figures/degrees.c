/* The limiting degree laws of both models, against simulated graphs. */
#include "networks/graph/degree_law.h"
#include "report/figures/common.h"

enum { DEGREE, LIMIT, SIMULATED };
enum { RUNS = 4, FEWEST_NODES = 20 };
static const char *const columns[] = {"k", "limit", "simulated", NULL};
static const char *const directions[] = {"In-degrees", "Out-degrees"};

/* The degree counts of every run, one after another. */
typedef struct {
    pav_simulation plan;
    uint64_t steps;
    GArray *counts;
    double edges;
} sample;

static void clear_sample(sample *s) {
    g_array_unref(s->counts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sample, clear_sample)

static bool take(void *data, const pav_snapshot *snapshot) {
    sample *s = data;
    g_array_append_vals(s->counts, snapshot->degrees.items, (guint)snapshot->degrees.count);
    s->edges += (double)snapshot->counts.edges;
    return true;
}

static void start(sample *s, pav_plot *plot, const pav_figure_request *request) {
    s->steps = pav_sample_size(request, 250000);
    s->counts = g_array_new(FALSE, FALSE, sizeof(pav_degree_count));
    s->edges = 0;
    s->plan = (pav_simulation){.seed = request->seed,
                               .runs = RUNS,
                               .checkpoints = &s->steps,
                               .checkpoint_count = 1,
                               .degrees = true,
                               .take = take,
                               .data = s};
    plot->layout =
        (pav_plot_layout){.columns = columns, .across = 2, .height = 280, .shared = true};
    for (int d = 0; d < 2; d++)
        pav_plot_panel(plot, (pav_plot_axis){.label = "degree k", .log = true},
                       (pav_plot_axis){.label = "nodes of degree k or more, per edge", .log = true},
                       "%s", directions[d]);
    g_string_append_printf(
        plot->caption,
        "Lines are the limiting law, with nothing fitted. Points pool %d runs of "
        "%" PRIu64 " steps, as far as the law expects %d nodes. ",
        RUNS, s->steps, FEWEST_NODES);
}

static double nodes_from(const sample *s, uint64_t degree, pav_direction direction,
                         pav_group group) {
    uint64_t nodes = 0;
    for (guint i = 0; i < s->counts->len; i++) {
        const pav_degree_count *count = &g_array_index(s->counts, pav_degree_count, i);
        nodes += count->degree >= degree ? count->nodes[direction][group] : 0;
    }
    return (double)nodes;
}

static pav_status compare(pav_plot *plot, const char *name, pav_ink ink, pav_degree_law *law,
                          const sample *s, pav_direction direction, pav_group group,
                          pav_error *error) {
    pav_series *curve = pav_plot_series(plot, "%s %s", name, direction == PAV_IN ? "in" : "out");
    g_autoptr(GArray) degrees = pav_log_spaced(1, 1000000, 5);
    MPFR_DECL_INIT(tail, 53);
    for (guint i = 0; i < degrees->len; i++) {
        uint64_t k = g_array_index(degrees, uint64_t, i);
        PAV_TRY(pav_degree_law_get(tail, law, PAV_DEGREE_TAIL, k, MPFR_RNDN, error));
        double limit = mpfr_get_d(tail, MPFR_RNDN);
        if (limit * s->edges < FEWEST_NODES)
            break;
        pav_series_add(curve, (pav_plot_row){{(double)k, limit,
                                              nodes_from(s, k, direction, group) / s->edges}});
    }
    pav_panel *panel = plot->panels->pdata[direction];
    pav_panel_draw(panel, curve, (pav_mark){PAV_DRAW_SOLID, ink, .x = DEGREE, .y = LIMIT});
    pav_panel_draw(panel, curve,
                   (pav_mark){ink == PAV_INK_BLUE ? PAV_DRAW_POINTS : PAV_DRAW_RINGS, ink,
                              .x = DEGREE, .y = SIMULATED});
    return PAV_OK;
}

static pav_status of_dmpa(pav_plot *plot, const pav_figure_request *request, pav_error *error) {
    g_auto(sample) s;
    start(&s, plot, request);
    g_auto(pav_dmpa_params) params;
    pav_dmpa_params_init(&params);
    PAV_TRY(pav_dmpa_params_parse(&params, "r=0.3 p=0.2 q=0.3 rho_red=0.7 rho_blue=0.4 delta=1",
                                  error));
    g_string_append(plot->caption, "Here r = 0.3, p = 0.2, q = 0.3, ρ_{R} = 0.7, ρ_{B} = 0.4 and "
                                   "δ = 1, where the fixed point is proved to be the only one.");
    g_autoptr(pav_dmpa_solver) solver = pav_dmpa_solver_new();
    PAV_TRY(pav_solve_unique(solver, &params, error));
    g_autoptr(pav_process) process = NULL;
    PAV_TRY(pav_dmpa_process_new(&process, &params, NULL, error));
    PAV_TRY(pav_simulate(process, &s.plan, request->control, error));
    for (pav_direction d = PAV_IN; d <= PAV_OUT; d++) {
        g_autoptr(pav_degree_law) red = pav_dmpa_degree_law(solver, 0, PAV_RED, d);
        g_autoptr(pav_degree_law) blue = pav_dmpa_degree_law(solver, 0, PAV_BLUE, d);
        PAV_TRY(compare(plot, "red", PAV_INK_VERMILION, red, &s, d, PAV_RED, error));
        PAV_TRY(compare(plot, "blue", PAV_INK_BLUE, blue, &s, d, PAV_BLUE, error));
    }
    pav_plot_key(plot, PAV_DRAW_RINGS, PAV_INK_VERMILION, "red, simulated");
    pav_plot_key(plot, PAV_DRAW_POINTS, PAV_INK_BLUE, "blue, simulated");
    pav_plot_key(plot, PAV_DRAW_SOLID, PAV_INK_BLACK, "limiting law");
    return PAV_OK;
}

static pav_status of_pa(pav_plot *plot, const pav_figure_request *request, pav_error *error) {
    g_auto(sample) s;
    start(&s, plot, request);
    g_string_append(plot->caption, "The parameters are the paper's θ_{1}: α = γ = 0.1, β = 0.8, "
                                   "δ_{in} = 2 and δ_{out} = 1.");
    g_auto(pav_pa_params) params;
    pav_pa_params_init(&params);
    PAV_TRY(pav_pa_params_parse(&params, pav_paper_sets[0], error));
    PAV_TRY(pav_simulate_pa_text(pav_paper_sets[0], &s.plan, request->control, error));
    for (pav_direction d = PAV_IN; d <= PAV_OUT; d++) {
        g_autoptr(pav_degree_law) law = pav_pa_degree_law(&params, d);
        PAV_TRY(compare(plot, "all", PAV_INK_BLUE, law, &s, d, PAV_RED, error));
    }
    pav_plot_key(plot, PAV_DRAW_POINTS, PAV_INK_BLUE, "simulated");
    pav_plot_key(plot, PAV_DRAW_SOLID, PAV_INK_BLUE, "limiting law");
    return PAV_OK;
}

const pav_figure pav_figure_dmpa_degrees = {"dmpa-degrees", "DMPA: degree laws against simulation",
                                            PAV_PAPER_DMPA, of_dmpa};
const pav_figure pav_figure_pa_degrees = {
    "pa-degrees", "Reciprocity paper: degree laws against simulation", PAV_PAPER_PA, of_pa};
