/* The table of the double kernels' greatest errors, by quantity and region. */
#include "numerics/accuracy/tally.h"
#include "report/figures/common.h"

enum { ROW, COLUMN, ULP };
enum { ROW_HEIGHT = 21 };
static const char *const columns[] = {"row", "column", "ulp", NULL};

typedef struct {
    pav_plot *plot;
    pav_panel *panel;
    const char *const *headings;
} table;

/* A series for each cell lets the data name its row and its column. */
static void add_cell(const table *t, size_t row, const char *quantity, const char *heading,
                     double ulp, bool shaded) {
    size_t column = 0;
    while (!g_str_equal(t->headings[column], heading))
        column++;
    pav_series *cell = pav_plot_series(t->plot, "%s %s", quantity, heading);
    pav_series_add(cell, (pav_plot_row){{(double)row + 1, (double)column + 1, ulp}});
    pav_mark mark = {PAV_DRAW_CELLS, .x = COLUMN, .y = ROW, .z = ULP, .cell = 1};
    if (shaded)
        pav_panel_draw(t->panel, cell, mark);
    mark.shape = shaded ? PAV_DRAW_NUMBERS : PAV_DRAW_DIGITS;
    pav_panel_draw(t->panel, cell, mark);
}

static void tabulate(pav_plot *plot, const pav_accuracy_report *report) {
    /* The first quantity is F's, which has every region. */
    const char *headings[PAV_ACCURACY_MAX_REGIONS + 3] = {0};
    size_t count = 0;
    for (; count < report->quantities->region_count; count++)
        headings[count] = report->quantities->regions[count].name;
    headings[count] = "budget";
    headings[count + 1] = "as_printed";
    g_autofree const char **names = g_new0(const char *, report->count + 1);
    for (size_t i = 0; i < report->count; i++)
        names[i] = report->quantities[i].name;
    table t = {plot,
               pav_plot_panel(plot,
                              (pav_plot_axis){.label = "region of the inputs", .names = headings},
                              (pav_plot_axis){.label = "quantity", .names = names},
                              "Greatest error in units in the last place"),
               headings};
    for (size_t i = 0; i < report->count; i++) {
        const pav_accuracy_quantity *q = &report->quantities[i];
        for (size_t k = 0; k < q->region_count; k++)
            add_cell(&t, i, q->name, q->regions[k].name, q->regions[k].max_ulp, true);
        add_cell(&t, i, q->name, "budget", q->budget, false);
        add_cell(&t, i, q->name, "as_printed", q->printed_max_ulp, false);
    }
}

static pav_status compute(pav_plot *plot, const pav_figure_request *request, pav_error *error) {
    pav_sweep_options options = {.seed = request->seed,
                                 .samples = pav_sample_size(request, 200),
                                 .climb_steps = pav_sample_size(request, 10),
                                 .printed = true};
    g_autoptr(pav_accuracy_report) report = NULL;
    PAV_TRY(pav_accuracy_sweep(&report, &options, request->control, error));
    plot->layout = (pav_plot_layout){.columns = columns,
                                     .across = 1,
                                     .height = ROW_HEIGHT * (int)report->count,
                                     .shade = {.label = "ULP", .high = 20}};
    tabulate(plot, report);
    g_string_append_printf(
        plot->caption,
        "The library's double-precision formulas against rigorous enclosures. Each region has "
        "%" PRIu64 " random inputs, and %" PRIu64 " steps of search for each quantity; “replayed” "
        "is the worst inputs known. A blank cell does not apply. The last column is the greatest "
        "error of the paper's formula typed in as printed, which cancellation can ruin.",
        options.samples, options.climb_steps);
    return PAV_OK;
}

const pav_figure pav_figure_ulp = {"ulp", "Errors of the double kernels",
                                   PAV_PAPER_DMPA | PAV_PAPER_PA, compute};
