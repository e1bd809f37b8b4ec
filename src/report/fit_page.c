#include "report/fit_page.h"

#include "networks/graph/edge_list.h"
#include "report/figures/figures.h"
#include "report/markup.h"

#include <inttypes.h>

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"/>"
    "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"/><style>"
    "body{font:16px/1.45 system-ui,sans-serif;color:#1b1b1b;background:#fff;max-width:60rem;"
    "margin:2rem auto;padding:0 1rem}h1,p{overflow-wrap:anywhere}p{white-space:pre-line}"
    "pre{overflow:auto}a{color:#1a5fa8}figure{margin:2.5em 0;break-inside:avoid}"
    "figure svg{display:block;width:100%;height:auto}figcaption{font-size:.9em}.save{display:block}"
    "</style>";

/* Empties `text`. */
static void element(GString *out, const char *opening, GString *text, const char *closing) {
    pav_append_xml(g_string_append(out, opening), g_strchomp(text->str));
    g_string_append(out, closing);
    g_string_truncate(text, 0);
}

static void draw_tail(pav_panel *panel, pav_series *series, const pav_degree_counts *counts,
                      pav_direction direction, pav_mark mark) {
    uint64_t nodes = 0;
    for (size_t i = counts->count; i-- > 0;) {
        const pav_degree_count *row = &counts->items[i];
        uint64_t here = row->nodes[direction][PAV_RED] + row->nodes[direction][PAV_BLUE];
        nodes += here;
        if (here && row->degree)
            pav_series_add(series, (pav_plot_row){{(double)row->degree, (double)nodes}});
    }
    pav_panel_draw(panel, series, mark);
}

static void append_tails(GString *out, const pav_fit_comparison *comparison) {
    static const char *const columns[] = {"degree", "nodes", NULL};
    g_autoptr(pav_plot) plot = pav_plot_new();
    plot->layout = (pav_plot_layout){.columns = columns, .across = 2, .height = 300};
    size_t shown = MIN(comparison->runs, PAV_FIT_SHOWN_RUNS);
    for (pav_direction direction = PAV_IN; direction <= PAV_OUT; direction++) {
        const char *name = direction == PAV_IN ? "in" : "out";
        pav_panel *panel = pav_plot_panel(
            plot, (pav_plot_axis){.label = "degree k", .log = true},
            (pav_plot_axis){.label = "nodes of degree k or more", .log = true}, "%s-degree", name);
        for (size_t run = 0; run < shown; run++)
            draw_tail(panel, pav_plot_series(plot, "%s, run %zu", name, run),
                      &comparison->run_degrees[run], direction,
                      (pav_mark){PAV_DRAW_SOLID, PAV_INK_BLUE, .x = 0, .y = 1});
        draw_tail(panel, pav_plot_series(plot, "%s, observed", name), &comparison->degrees,
                  direction, (pav_mark){PAV_DRAW_POINTS, PAV_INK_VERMILION, .x = 0, .y = 1});
    }
    pav_plot_key(plot, PAV_DRAW_POINTS, PAV_INK_VERMILION, "observed");
    pav_plot_key(plot, PAV_DRAW_SOLID, PAV_INK_BLUE, "a run of the fitted model");
    g_string_append_printf(plot->caption, "The network, and %zu runs with as many edges.", shown);
    pav_figure_append(out, "degree-tails", "Degree tails", plot);
}

static void append_growth(GString *out, const pav_fit_comparison *comparison) {
    enum { EDGES, OBSERVED, MEAN, LOW, HIGH };
    static const char *const columns[] = {"edges", "observed", "mean", "low", "high", NULL};
    g_autoptr(pav_plot) plot = pav_plot_new();
    plot->layout = (pav_plot_layout){.columns = columns, .across = 1, .height = 300};
    pav_series *series = pav_plot_series(plot, "reciprocity");
    for (size_t i = 0; i < comparison->size_count; i++) {
        pav_fit_reciprocity at = comparison->sizes[i];
        pav_series_add(series, (pav_plot_row){{(double)at.edges, at.observed, at.simulated.value,
                                               at.simulated.low, at.simulated.high}});
    }
    pav_panel *panel = pav_plot_panel(plot, (pav_plot_axis){.label = "edges n", .log = true},
                                      (pav_plot_axis){.label = "reciprocity R", .high = 0.01},
                                      "Reciprocity as the network grows");
    for (int column = MEAN; column <= HIGH; column++)
        pav_panel_draw(panel, series,
                       (pav_mark){column == MEAN ? PAV_DRAW_SOLID : PAV_DRAW_DASHED, PAV_INK_BLUE,
                                  .x = EDGES, .y = column});
    pav_panel_draw(panel, series,
                   (pav_mark){PAV_DRAW_POINTS, PAV_INK_VERMILION, .x = EDGES, .y = OBSERVED});
    pav_plot_key(plot, PAV_DRAW_POINTS, PAV_INK_VERMILION, "observed");
    pav_plot_key(plot, PAV_DRAW_SOLID, PAV_INK_BLUE, "mean of the fitted model");
    pav_plot_key(plot, PAV_DRAW_DASHED, PAV_INK_BLUE, "range of its runs");
    g_string_append_printf(plot->caption,
                           "The reciprocity of the first n edges, in the network and in %" PRIu64
                           " runs.",
                           comparison->runs);
    pav_figure_append(out, "reciprocity-growth", "R against n", plot);
}

void pav_report_fit_page(GString *out, const pav_fit_report *report, const char *command_line) {
    g_autoptr(GString) text = g_string_new(pav_edge_list_path(report->list));
    element(g_string_append(out, head), "<title>Fit of ", text, "</title></head><body>\n");
    element(out, "<h1>Preferential attachment fitted to ",
            g_string_assign(text, pav_edge_list_path(report->list)), "</h1>\n");
    element(out, "<pre>", g_string_assign(text, command_line), "</pre>\n");
    for (const char *const *warning = pav_edge_list_warnings(report->list); *warning; warning++)
        element(out, "<p>Warning: ", g_string_assign(text, *warning), "</p>\n");
    pav_fit_describe_data(text, report);
    element(out, "<p>", text, "</p>\n");
    g_autoptr(json_t) table = pav_fit_table(report);
    pav_record_table(text, table);
    element(out, "<pre>", text, "</pre>\n");
    pav_fit_describe_findings(text, report);
    element(out, "<p>", text, "</p>\n");
    if (report->comparison.runs) {
        append_tails(out, &report->comparison);
        append_growth(out, &report->comparison);
    }
    pav_fit_conclude(text, report);
    element(out, "<p><strong>", text, "</strong></p>\n</body></html>\n");
}
