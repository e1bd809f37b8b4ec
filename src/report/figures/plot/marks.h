/* Series as SVG shapes. */
#ifndef PAV_REPORT_FIGURES_PLOT_MARKS_H
#define PAV_REPORT_FIGURES_PLOT_MARKS_H

#include "report/figures/plot/scale.h"

typedef struct {
    pav_axis_scale x, y, shade;
} pav_scales;

/* Makes the scales cover all that the mark draws. */
void pav_mark_cover(pav_scales *scales, const pav_mark *mark);
void pav_mark_draw(GString *out, const pav_mark *mark, const pav_scales *scales);

/* A specimen for the legend, centred on a point. */
enum { PAV_SPECIMEN_WIDTH = 26 };
void pav_mark_specimen(GString *out, const pav_mark *mark, double x, double y);

/* A rectangle in the colour of `level`, from 0 (light) to 1 (dark). */
void pav_shade_draw(GString *out, double x, double y, double width, double height, double level);

/* The quartiles are interpolated as R's quantile() does by default. A whisker ends at the furthest
 * value within 1.5 times the box's height. */
typedef struct {
    double low, quartile[3], high;
} pav_box_plot;
pav_box_plot pav_box_plot_of(const pav_series *series, int column);

#endif
