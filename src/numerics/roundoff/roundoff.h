/* pav_roundoff, for formulas that are already read. */
#ifndef PAV_NUMERICS_ROUNDOFF_ROUNDOFF_H
#define PAV_NUMERICS_ROUNDOFF_ROUNDOFF_H

#include <paverify/roundoff.h>

#include "claims/document/formulas.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_roundoff_report, pav_roundoff_report_free)

/* `options` is not NULL. */
pav_status pav_roundoff_formulas(pav_roundoff_report **report, const pav_formulas *formulas,
                                 const char *name, const pav_roundoff_options *options,
                                 const pav_control *control, pav_error *error);

#endif
