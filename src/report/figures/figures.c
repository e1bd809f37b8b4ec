#include "report/figures/figures.h"

#include "base/random.h"
#include "report/figures/plot/label.h"

static const pav_figure *const figures[] = {
    &pav_figure_shares,       &pav_figure_exponents,
    &pav_figure_heterophilic, &pav_figure_mixed,
    &pav_figure_bifurcation,  &pav_figure_threshold,
    &pav_figure_convergence,  &pav_figure_dmpa_degrees,
    &pav_figure_reciprocity,  &pav_figure_reciprocity_growth,
    &pav_figure_regimes,      &pav_figure_pa_degrees,
    &pav_figure_ulp};

/* Progress is counted in whole figures, but the work inside one can still be stopped. */
typedef struct {
    const pav_control *outer;
    double done;
} stage;

static bool report_stage(void *data, G_GNUC_UNUSED double done) {
    const stage *now = data;
    return pav_control_report(now->outer, now->done);
}

static void save_link(GString *out, const char *name, const char *type, const char *extension,
                      const GString *file, const char *text) {
    g_autofree char *encoded = g_base64_encode((const guchar *)file->str, file->len);
    g_string_append_printf(out, "<a download=\"%s.%s\" href=\"data:%s;base64,%s\">%s</a>", name,
                           extension, type, encoded, text);
}

void pav_figure_append(GString *out, const char *name, const char *title, const pav_plot *plot) {
    g_autoptr(GString) svg = g_string_new(NULL);
    g_autoptr(GString) csv = g_string_new(NULL);
    pav_plot_svg(svg, plot, title);
    pav_plot_csv(csv, plot);
    g_string_append_printf(out, "<figure id=\"figure-%s\">%s<figcaption><strong>", name, svg->str);
    pav_label_append(out, title, PAV_LABEL_HTML);
    g_auto(GStrv) parts = g_strsplit(plot->caption->str, " = ", -1);
    g_autofree char *unbroken = g_strjoinv("\u00a0=\u00a0", parts);
    pav_label_append(g_string_append(out, ".</strong> "), unbroken, PAV_LABEL_HTML);
    g_string_append(out, " <span class=\"save\">");
    save_link(out, name, "image/svg+xml", "svg", svg, "Save as SVG");
    save_link(g_string_append(out, " | "), name, "text/csv", "csv", csv, "Data as CSV");
    g_string_append(out, "</span></figcaption></figure>\n");
}

pav_status pav_figures_html(GString *out, unsigned papers, const pav_figure_request *request,
                            pav_error *error) {
    size_t count = G_N_ELEMENTS(figures);
    for (size_t i = 0; i < count; i++) {
        if (!(figures[i]->papers & papers))
            continue;
        stage now = {request->control, (double)i / (double)count};
        pav_control control = {request->control->threads, report_stage, &now};
        pav_figure_request own = {pav_random_subseed(request->seed, figures[i]->name),
                                  request->effort, &control};
        if (!report_stage(&now, 0))
            return pav_fail(error, PAV_STOPPED, "stopped");
        g_autoptr(pav_plot) plot = pav_plot_new();
        PAV_TRY(figures[i]->compute(plot, &own, error));
        pav_figure_append(out, figures[i]->name, figures[i]->title, plot);
    }
    return PAV_OK;
}
