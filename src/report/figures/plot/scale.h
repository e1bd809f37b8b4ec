/* An axis fitted to its data: where a value falls, and which values get a tick. */
#ifndef PAV_REPORT_FIGURES_PLOT_SCALE_H
#define PAV_REPORT_FIGURES_PLOT_SCALE_H

#include "report/figures/plot/plot.h"

typedef struct {
    pav_plot_axis axis;
    double least, most; /* of the data */
    double low, high;   /* the ends */
    double from, to;    /* where the ends are drawn */
} pav_axis_scale;

typedef struct {
    double value;
    char label[48]; /* empty for a minor tick */
} pav_tick;

/* A scale is started, made to cover each value, and then closed, which settles its ends. */
pav_axis_scale pav_scale_start(pav_plot_axis axis);
void pav_scale_cover(pav_axis_scale *scale, double value);
void pav_scale_close(pav_axis_scale *scale);

bool pav_scale_shows(const pav_axis_scale *scale, double value);
double pav_scale_place(const pav_axis_scale *scale, double value);

/* An array of pav_tick, rising. */
GArray *pav_scale_ticks(const pav_axis_scale *scale);

#endif
