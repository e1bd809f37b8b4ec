/* Figure 3.2 of arXiv:2103.07424, and the same three parameter sets as the graph grows. */
#include "base/stats/stats.h"
#include "report/figures/common.h"

enum { SET, EDGES, RECIPROCITY, STANDARD_ERROR };
static const char *const set_names[] = {"θ_{1}: c_{1} + c_{2} = 1.393",
                                        "θ_{2}: c_{1} + c_{2} = 5/3",
                                        "θ_{3}: c_{1} + c_{2} = 1.727", NULL};

typedef struct {
    pav_series *runs;
    double set;
} taker;

static bool take(void *data, const pav_snapshot *snapshot) {
    const taker *t = data;
    double edges = (double)snapshot->counts.edges;
    pav_series_add(t->runs,
                   (pav_plot_row){{t->set, edges, (double)snapshot->reciprocated / edges, NAN}});
    return true;
}

/* Adds a series of every run at each of `sizes`, and gives one of their means. */
static pav_status run_set(pav_series **runs, pav_series **means, pav_plot *plot, size_t set,
                          const GArray *sizes, uint64_t run_count,
                          const pav_figure_request *request, pav_error *error) {
    *runs = pav_plot_series(plot, "run");
    *means = pav_plot_series(plot, "mean");
    g_autofree uint64_t *steps = g_new(uint64_t, sizes->len);
    for (guint i = 0; i < sizes->len; i++)
        steps[i] = g_array_index(sizes, uint64_t, i) - 1;
    pav_simulation plan = {.seed = request->seed,
                           .first_run = set * run_count,
                           .runs = run_count,
                           .checkpoints = steps,
                           .checkpoint_count = sizes->len,
                           .reciprocity = true,
                           .take = take,
                           .data = &(taker){*runs, (double)set + 1}};
    PAV_TRY(pav_simulate_pa_text(pav_paper_sets[set], &plan, request->control, error));
    for (guint i = 0; i < sizes->len; i++) {
        pav_sample sample = {0};
        for (uint64_t run = 0; run < run_count; run++)
            pav_sample_add(&sample, pav_series_row(*runs, run * sizes->len + i)[RECIPROCITY]);
        double standard_error = sqrt(pav_sample_variance(&sample) / (double)run_count);
        pav_series_add(*means, (pav_plot_row){{(double)set + 1, (double)steps[i] + 1, sample.mean,
                                               standard_error}});
    }
    return PAV_OK;
}

static const char *const columns[] = {"theta", "edges", "reciprocity", "standard_error", NULL};

static pav_status boxes(pav_plot *plot, const pav_figure_request *request, pav_error *error) {
    enum { PAPER_EDGES = 100000 };
    plot->layout = (pav_plot_layout){.columns = columns, .across = 1, .height = 300};
    uint64_t run_count = pav_sample_size(request, 100);
    pav_panel *panel =
        pav_plot_panel(plot, (pav_plot_axis){.label = "parameter set", .names = set_names},
                       (pav_plot_axis){.label = "reciprocity R", .high = 0.3},
                       "%" PRIu64 " graphs of 10^{5} edges each", run_count);
    g_autoptr(GArray) sizes = pav_log_spaced(PAPER_EDGES, PAPER_EDGES, 1);
    for (size_t set = 0; set < PAV_PAPER_SET_COUNT; set++) {
        pav_series *runs = NULL, *mean = NULL;
        PAV_TRY(run_set(&runs, &mean, plot, set, sizes, run_count, request, error));
        pav_panel_draw(panel, runs,
                       (pav_mark){PAV_DRAW_BOX, PAV_INK_BLUE, .x = SET, .y = RECIPROCITY});
        pav_panel_draw(panel, mean,
                       (pav_mark){PAV_DRAW_POINTS, PAV_INK_VERMILION, .x = SET, .y = RECIPROCITY});
    }
    pav_plot_key(plot, PAV_DRAW_POINTS, PAV_INK_VERMILION, "mean");
    pav_plot_key(plot, PAV_DRAW_RINGS, PAV_INK_BLUE, "run beyond the whiskers");
    g_string_append_printf(plot->caption,
                           "The reciprocity (3.1) of %" PRIu64 " runs for each set; the paper has "
                           "1000. A box spans the quartiles, and its whiskers reach the furthest "
                           "run within 1.5 times its height. " PAV_PAPER_SETS_TEXT,
                           run_count);
    return PAV_OK;
}

static pav_status growth(pav_plot *plot, const pav_figure_request *request, pav_error *error) {
    plot->layout = (pav_plot_layout){.columns = columns, .across = 1, .height = 300};
    pav_panel *panel = pav_plot_panel(plot, (pav_plot_axis){.label = "edges n", .log = true},
                                      (pav_plot_axis){.label = "mean reciprocity R", .log = true},
                                      "Reciprocity as the graph grows");
    uint64_t run_count = (uint64_t)pav_side_size(request, 12);
    uint64_t edges = pav_sample_size(request, 300000);
    g_autoptr(GArray) sizes = pav_log_spaced(100, edges, 2);
    for (pav_ink set = 0; set < (pav_ink)PAV_PAPER_SET_COUNT; set++) {
        pav_series *runs = NULL, *means = NULL;
        PAV_TRY(run_set(&runs, &means, plot, set, sizes, run_count, request, error));
        pav_mark mark = {PAV_DRAW_SOLID, set, EDGES, RECIPROCITY, .z = STANDARD_ERROR};
        pav_panel_draw(panel, means, mark);
        mark.shape = PAV_DRAW_ERRORS;
        pav_panel_draw(panel, means, mark);
        pav_plot_key(plot, PAV_DRAW_SOLID, set, "%s", set_names[set]);
    }
    g_string_append_printf(
        plot->caption,
        "Means of %" PRIu64 " runs up to %" PRIu64 " edges, with bars of one standard error. "
        "Theorem 3.8 has R tend to 0 where c_{1} + c_{2} < 5/3. The paper leaves the other two "
        "sets open; R tends to 0 there too, but slowly (the claims "
        "pa.vanishes). " PAV_PAPER_SETS_TEXT,
        run_count, edges);
    return PAV_OK;
}

const pav_figure pav_figure_reciprocity = {
    "pa-figure-3-2", "Reciprocity paper, Figure 3.2: three parameter sets", PAV_PAPER_PA, boxes};
const pav_figure pav_figure_reciprocity_growth = {
    "reciprocity-growth", "Reciprocity paper: R against n", PAV_PAPER_PA, growth};
