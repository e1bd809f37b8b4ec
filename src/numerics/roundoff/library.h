/* A function that a program takes from the C library: its true values and slopes, and how far the
 * library's version is taken to be from them. */
#ifndef PAV_NUMERICS_ROUNDOFF_LIBRARY_H
#define PAV_NUMERICS_ROUNDOFF_LIBRARY_H

#include "claims/functions/function.h"
#include "numerics/roundoff/rounding.h"

/* It belongs to one thread. */
typedef struct pav_library_function pav_library_function;

/* A null `entry` stands for the power a^b, whose name is "pow". A NaN for `ulp` means the usual
 * error of the C library's version. */
pav_library_function *pav_library_function_new(const pav_function *entry, double ulp);
void pav_library_function_free(pav_library_function *function);

const pav_function *pav_library_entry(const pav_library_function *function);

static inline const char *pav_library_name(const pav_function *entry) {
    return entry ? entry->name : "pow";
}

/* In ULP of the true value. NaN where the C library has no such function, and none was stated. */
double pav_library_ulp(const pav_library_function *function);

/* What enclosing it takes, in steps of arithmetic. */
unsigned pav_library_cost(const pav_library_function *function);

/* Encloses its values, and its slopes in the arguments whose bits are in `wanted`. A slope is the
 * whole line unless the function is smooth. False unless it is defined at every point. */
bool pav_library_enclose(pav_band *value, pav_band *slopes, pav_library_function *function,
                         const pav_band *arguments, unsigned wanted);

/* The double nearest to its value, or NaN. */
double pav_library_value(pav_library_function *function, const double *arguments);

/* A named constant as the type holds it. `error` gets that less the true value. */
double pav_library_constant(pav_band *error, const char *name, const pav_floats *floats);

#endif
