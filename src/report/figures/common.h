/* What several figures need from the library. */
#ifndef PAV_REPORT_FIGURES_COMMON_H
#define PAV_REPORT_FIGURES_COMMON_H

#include <paverify/simulate.h>

#include "experiments/dmpa/fixed_point.h"
#include "networks/dmpa/params.h"
#include "networks/dmpa/solve/solver.h"
#include "networks/graph/growth/cleanup.h"
#include "networks/pa/params.h"
#include "report/figures/figures.h"

#include <inttypes.h>
#include <math.h>

/* A size that is `quick` at effort 1 and grows in proportion; and one that grows as the square
 * root, for work that is the product of two sizes. Both are at least 2. */
uint64_t pav_sample_size(const pav_figure_request *request, double quick);
int pav_side_size(const pav_figure_request *request, double quick);

/* Rising whole numbers of type uint64_t from `first` to `last`, about evenly spaced in logarithm.
 */
GArray *pav_log_spaced(uint64_t first, uint64_t last, int in_a_decade);

/* Sets the parameters from text, as pav_dmpa_params_parse does. */
pav_status pav_dmpa_params_printf(pav_dmpa_params *params, pav_error *error, const char *format,
                                  ...) G_GNUC_PRINTF(3, 4);

/* The three parameter sets of Section 3.3 of arXiv:2103.07424. */
enum { PAV_PAPER_SET_COUNT = 3 };
extern const char *const pav_paper_sets[PAV_PAPER_SET_COUNT];
#define PAV_PAPER_SETS_TEXT                                                                             \
    "(α, β, γ, δ_{in}, δ_{out}) is (0.1, 0.8, 0.1, 2, 1) in θ_{1}, (0.1, 0.8, 0.1, 0.4, 0.4) in " \
    "θ_{2} and (0.05, 0.9, 0.05, 1, 1) in θ_{3}."

/* Runs `plan` on the reciprocity paper's model, with the parameters in `text`. */
pav_status pav_simulate_pa_text(const char *text, const pav_simulation *plan,
                                const pav_control *control, pav_error *error);

#endif
