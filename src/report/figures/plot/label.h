/* Text with subscripts, "θ_{in}", and superscripts, "10^{3}". They do not nest. */
#ifndef PAV_REPORT_FIGURES_PLOT_LABEL_H
#define PAV_REPORT_FIGURES_PLOT_LABEL_H

#include <glib.h>

enum { PAV_LABEL_SIZE = 12 };

typedef enum { PAV_LABEL_PLAIN, PAV_LABEL_HTML, PAV_LABEL_SVG } pav_label_form;

/* Appends it, escaped. */
void pav_label_append(GString *out, const char *label, pav_label_form form);

/* An estimate, on the high side, as the reader's font is not known. */
double pav_label_width(const char *label);

/* A text element. `anchor` is "start", "middle" or "end"; it is turned left by `angle` degrees. */
void pav_label_draw(GString *out, double x, double y, const char *anchor, int angle,
                    const char *label);

#endif
