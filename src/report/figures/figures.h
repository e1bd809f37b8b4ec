/* The figures of the built-in ledger's page. docs/report.md lists them. */
#ifndef PAV_REPORT_FIGURES_FIGURES_H
#define PAV_REPORT_FIGURES_FIGURES_H

#include "base/status.h"
#include "report/figures/plot/plot.h"

typedef enum { PAV_PAPER_DMPA = 1, PAV_PAPER_PA = 2 } pav_paper;

typedef struct {
    uint64_t seed;
    double effort; /* multiplies the work: 1 at the quick level */
    const pav_control *control;
} pav_figure_request;

typedef struct {
    const char *name, *title; /* the name is that of its files */
    unsigned papers;
    /* Fills a new plot, its layout and caption included. */
    pav_status (*compute)(pav_plot *plot, const pav_figure_request *request, pav_error *error);
} pav_figure;

extern const pav_figure pav_figure_shares, pav_figure_exponents, pav_figure_heterophilic,
    pav_figure_mixed, pav_figure_bifurcation, pav_figure_threshold, pav_figure_convergence,
    pav_figure_dmpa_degrees, pav_figure_reciprocity, pav_figure_reciprocity_growth,
    pav_figure_regimes, pav_figure_pa_degrees, pav_figure_ulp;

/* Appends a plot as HTML, with its caption and links that save it under that name. */
void pav_figure_append(GString *out, const char *name, const char *title, const pav_plot *plot);

/* Appends the figures of any of `papers` as HTML. Each gets a seed of its own from the request's.
 */
pav_status pav_figures_html(GString *out, unsigned papers, const pav_figure_request *request,
                            pav_error *error);

#endif
