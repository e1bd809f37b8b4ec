/* Proved bounds on the error of evaluating a definition in floating point, as it is written, at
 * every point of its variables' domains. docs/roundoff.md is the manual. */
#ifndef PAVERIFY_ROUNDOFF_H
#define PAVERIFY_ROUNDOFF_H

#include <paverify/accuracy.h>

/* The most by which a library's function is off, in ULP. The name of a power is "pow". */
typedef struct {
    const char *name;
    double ulp;
} pav_function_error;

/* NULL, like all zeros, asks for doubles with exact inputs, and no gate. */
typedef struct {
    pav_accuracy_type type;
    bool round_inputs; /* the inputs are reals, which are rounded first */
    /* Leaves out the inputs at which a step underflows, overflows or divides by zero. */
    bool barring_exceptions;
    /* Each is at least 0.5, and takes the place of the usual error of the C library's version. */
    const pav_function_error *function_errors;
    size_t function_error_count;
    const double *max_abs, *max_ulp; /* unless NULL, limits on the proved bounds */
    /* Of the search for the worst error, which tries about twice `samples` inputs; 0 for 250. */
    uint64_t seed, samples;
} pav_roundoff_options;

/* What could not be ruled out, so that there is no bound. */
typedef enum {
    PAV_ROUNDOFF_NONE,
    PAV_ROUNDOFF_OVERFLOW,
    PAV_ROUNDOFF_DIVISION, /* by zero */
    PAV_ROUNDOFF_DOMAIN,   /* an argument outside a function's domain */
    PAV_ROUNDOFF_BRANCH,   /* rounding changes the outcome of a comparison */
    PAV_ROUNDOFF_UNSTATED, /* a function for which no error is stated */
    PAV_ROUNDOFF_EMPTY,    /* a domain without an input */
    PAV_ROUNDOFF_WITHHELD  /* an error was found above a bound, which is a fault in paverify */
} pav_roundoff_cause;

typedef enum {
    PAV_ROUNDOFF_PASSED,   /* there is a bound, and each limit holds for it */
    PAV_ROUNDOFF_FAILED,   /* a bound is above its limit */
    PAV_ROUNDOFF_UNDECIDED /* there is no bound, or none of the kind that a limit needs */
} pav_roundoff_outcome;

/* The greatest error that a search found, which no bound can be below. */
typedef struct {
    double error; /* NaN where no input was tried, and infinite for a result that is not finite */
    double inputs[PAV_ACCURACY_MAX_INPUTS];
} pav_roundoff_worst;

typedef struct {
    /* Bounds on the distance from the exact value: as it is, over the size of that value, and over
     * the spacing of floats there. Each is infinite where none is proved. */
    double absolute, relative, ulp;
    bool sharp; /* false where the limit on work left a bound looser than the method allows */
    pav_roundoff_cause cause;
    char *reason; /* the cause in words, with the operation and the place; or NULL */
    pav_roundoff_outcome outcome;
    char **input_names; /* in order of declaration; ends with NULL */
    pav_roundoff_worst worst_absolute, worst_ulp;
    /* The errors that the bounds assume: one for each function that the definition calls. */
    pav_function_error *function_errors;
    size_t function_error_count;
} pav_roundoff_report;

/* Bounds the definition `name` of the claims file at `path`, which may be "-". Past
 * PAV_ACCURACY_MAX_INPUTS variables or 20,000 operations the status is PAV_LIMIT. Costs some
 * milliseconds, and a second or two where the limit on work is reached. */
PAV_API pav_status pav_roundoff(pav_roundoff_report **report, const char *path, const char *name,
                                const pav_roundoff_options *options, const pav_control *control,
                                pav_error *error);

PAV_API void pav_roundoff_report_free(pav_roundoff_report *report);

#endif
