/* Formulas on the page. Browsers do not break MathML into lines, so a long one is cut up here. */
#ifndef PAV_REPORT_CLAIMS_MATHML_H
#define PAV_REPORT_CLAIMS_MATHML_H

#include <glib.h>

/* Appends pav_node_print's MathML as HTML that can wrap: in one <math> if it is
 * short, and otherwise in one for each operand, grouped so that the loosest operators break first.
 */
void pav_append_math(GString *out, const char *mathml);

#endif
