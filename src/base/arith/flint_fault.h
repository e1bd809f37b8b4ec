/* From 2.9 to 3.6, FLINT's FFT product can give a coefficient the wrong sign. We replace the one
 * function at fault, which mends all that FLINT and Arb build on it. A FLINT that was linked with
 * -Bsymbolic keeps calling its own, and then product.h and factoring.h steer clear of the fault.
 * See proofs-notes/methods.md. */
#ifndef PAV_BASE_ARITH_FLINT_FAULT_H
#define PAV_BASE_ARITH_FLINT_FAULT_H

#include <stdbool.h>

/* Whether FLINT, as this process has it, is free of the fault. */
bool pav_flint_is_sound(void);

#endif
