/* The worst error that accuracy's hunt finds in a tape. */
#ifndef PAV_NUMERICS_ROUNDOFF_WORST_H
#define PAV_NUMERICS_ROUNDOFF_WORST_H

#include "numerics/roundoff/translate.h"

/* Sets the report's worst errors, and withholds its bounds if one of them is exceeded. The tape is
 * that of the definition `name`. */
pav_status pav_roundoff_hunt(pav_roundoff_report *report, const pav_tape *tape,
                             const pav_formulas *formulas, const char *name,
                             const pav_roundoff_options *options, const pav_control *control,
                             pav_error *error);

#endif
