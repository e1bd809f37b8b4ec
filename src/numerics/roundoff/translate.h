/* From a definition as it is written to the tape that evaluates it. */
#ifndef PAV_NUMERICS_ROUNDOFF_TRANSLATE_H
#define PAV_NUMERICS_ROUNDOFF_TRANSLATE_H

#include <paverify/roundoff.h>

#include "claims/document/formulas.h"
#include "numerics/roundoff/tape.h"

enum { PAV_TAPE_MAX_STEPS = 20000 };

/* The source of each step is a pav_node, so the formulas must outlive the tape. The inputs are the
 * variables that the definition uses, and those that their domains do, in order of declaration. */
pav_status pav_tape_translate(pav_tape **tape, const pav_formulas *formulas, const char *name,
                              const pav_roundoff_options *options, pav_error *error);

/* Whether the function of that name is taken from a library, and is not an operation of its own. */
bool pav_tape_is_call(const char *name);

const pav_declared *pav_tape_variable(const pav_tape *tape, unsigned input);

#endif
