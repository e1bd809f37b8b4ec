#include "report/accuracy_page.h"

#include "report/accuracy.h"
#include "report/figures/plot/plot.h"
#include "report/markup.h"

#include <math.h>

enum { INPUT, ULP, MOST_PANELS = 24, MOST_POINTS = 800, HEIGHT = 240 };
#define LEAST_ULP 1e-2
#define MOST_ULP 1e20
#define WIDE 1e4 /* the ratio of sizes from which an input is plotted by its logarithm */

static bool is_wide(const pav_accuracy_quantity *quantity, size_t input, size_t width) {
    const pav_accuracy_sample *samples[] = {&quantity->passed_sample, &quantity->failed_sample};
    double most = 0;
    size_t small = 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t s = 0; s < 2; s++)
            for (size_t k = 0; k < samples[s]->count; k++) {
                double size = fabs(samples[s]->rows[k * width + input]);
                most = MAX(most, size);
                small += pass && size > 0 && size < most / WIDE;
            }
    return most > 1e15 || small > (samples[0]->count + samples[1]->count) / 50;
}

/* Negative inputs are rings, where the axis shows their size alone. */
static void draw_sample(pav_plot *plot, pav_panel *panel, const pav_accuracy_sample *sample,
                        size_t input, size_t width, bool wide, pav_ink ink) {
    pav_series *series[] = {pav_plot_series(plot, "dots"), pav_plot_series(plot, "rings")};
    for (size_t k = 0; k < sample->count; k += sample->count / MOST_POINTS + 1) {
        const double *row = sample->rows + k * width;
        double x = row[input], ulp = CLAMP(row[width - 1], LEAST_ULP, MOST_ULP);
        pav_series_add(series[wide && x < 0], (pav_plot_row){{wide ? log10(fabs(x)) : x, ulp}});
    }
    pav_panel_draw(panel, series[0], (pav_mark){PAV_DRAW_POINTS, ink, .x = INPUT, .y = ULP});
    pav_panel_draw(panel, series[1], (pav_mark){PAV_DRAW_RINGS, ink, .x = INPUT, .y = ULP});
}

/* Returns the number of panels. */
static size_t append_figure(GString *out, const pav_accuracy_quantity *quantity, size_t most) {
    static const char *const columns[] = {"input", "ulp", NULL};
    size_t width = g_strv_length(quantity->input_names) + 1, panels = MIN(width - 1, most);
    if (panels == 0)
        return 0;
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(pav_plot) plot = pav_plot_new();
    plot->layout =
        (pav_plot_layout){.columns = columns, .across = panels > 1 ? 2 : 1, .height = HEIGHT};
    for (size_t i = 0; i < panels; i++) {
        const char *name = quantity->input_names[i];
        bool wide = is_wide(quantity, i, width);
        g_ptr_array_add(labels, wide ? g_strdup_printf("log_{10} |%s|", name) : g_strdup(name));
        pav_panel *panel = pav_plot_panel(plot, (pav_plot_axis){.label = labels->pdata[i]},
                                          (pav_plot_axis){.label = "error in ULP", .log = true},
                                          "%s against %s", quantity->name, name);
        draw_sample(plot, panel, &quantity->passed_sample, i, width, wide, PAV_INK_BLUE);
        draw_sample(plot, panel, &quantity->failed_sample, i, width, wide, PAV_INK_VERMILION);
    }
    pav_plot_key(plot, PAV_DRAW_POINTS, PAV_INK_BLUE, "passes");
    pav_plot_key(plot, PAV_DRAW_POINTS, PAV_INK_VERMILION, "fails");
    pav_plot_key(plot, PAV_DRAW_RINGS, PAV_INK_BLACK, "negative input, on a logarithmic axis");
    pav_plot_svg(g_string_append(out, "<figure>"), plot, quantity->name);
    g_string_append(out, "</figure>\n");
    return panels;
}

void pav_report_accuracy_page(GString *out, const pav_accuracy_report *report, const uint64_t *seed,
                              const char *command_line) {
    g_string_append(out,
                    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"/>\n"
                    "<title>paverify accuracy</title><style>"
                    "body{font:16px/1.45 system-ui,sans-serif;max-width:60rem;margin:2rem auto}"
                    "pre{overflow-x:auto}figure{margin:2em 0}svg{width:100%;height:auto}"
                    "</style></head>\n<body><h1>paverify accuracy</h1>\n<p><code>");
    pav_append_xml(out, command_line);
    g_autoptr(GString) text = g_string_new(NULL);
    pav_report_judged(text, report, seed, PAV_FORMAT_TEXT);
    pav_append_xml(g_string_append(out, "</code></p>\n<pre>"), text->str);
    g_string_append_printf(out,
                           "</pre>\n<p>The plots show a sample of the values, in up to %d panels, "
                           "and those of failing quantities first. Errors below %g ULP or above %g "
                           "are drawn at those limits.</p>\n",
                           MOST_PANELS, LEAST_ULP, MOST_ULP);
    size_t left = MOST_PANELS;
    for (int failing = 1; failing >= 0; failing--)
        for (size_t k = 0; k < report->count; k++)
            if ((report->quantities[k].failures > 0) == failing)
                left -= append_figure(out, &report->quantities[k], left);
    g_string_append(out, "</body></html>\n");
}
