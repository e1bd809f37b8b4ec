/* Holds double-precision results, the library's or anyone's, against the reference models.
 * docs/accuracy.md is the manual.
 *
 * An error in ULP is the distance from the exact value, over the spacing of doubles there. A model
 * is "dmpa", "dmpa_general", "pa" or the path of a claims file. */
#ifndef PAVERIFY_ACCURACY_H
#define PAVERIFY_ACCURACY_H

#include <paverify/base.h>

enum {
    PAV_ACCURACY_MAX_INPUTS = 64,
    PAV_ACCURACY_MAX_OUTPUTS = 256,
    PAV_ACCURACY_CASES_KEPT = 5,
    PAV_ACCURACY_MAX_REGIONS = 11
};

/* One value, with the inputs that gave it. */
typedef struct {
    uint64_t line;           /* in a file */
    const char *region;      /* in a sweep */
    double value, reference; /* the reference rounded to nearest, or NaN where it is undefined */
    double ulp, digits;      /* the error, and the correct significant digits, from 0 to 17 */
    double inputs[PAV_ACCURACY_MAX_INPUTS];
} pav_accuracy_case;

/* The greatest errors, greatest first. */
typedef struct {
    pav_accuracy_case cases[PAV_ACCURACY_CASES_KEPT];
    size_t count;
} pav_accuracy_cases;

typedef struct {
    const char *name;
    double max_ulp, rms_ulp; /* the maximum includes the climb; the RMS is of the random inputs */
    double printed_max_ulp;  /* of the paper's formula typed in as printed, or NaN */
} pav_accuracy_region;

typedef struct {
    char *name;
    char **input_names; /* of a case's inputs; ends with NULL */
    uint64_t count, failures;
    double max_ulp, rms_ulp, min_digits;
    pav_accuracy_cases worst, failed;
    /* Of a sweep. */
    double budget, printed_max_ulp;
    pav_accuracy_region regions[PAV_ACCURACY_MAX_REGIONS];
    size_t region_count;
    /* Of a file. */
    int digits_required; /* by the default rule; otherwise 0 */
    uint64_t excused;    /* passed because the formula may be undefined within rounding */
    uint64_t undecided;  /* the reference could not be computed */
} pav_accuracy_quantity;

typedef struct {
    pav_accuracy_quantity *quantities;
    size_t count;
    uint64_t failures, undecided; /* over all quantities */
    char *rule;                   /* what a value had to meet, in words */
    char *rounding;               /* of a file: how its inputs were taken, in words */
    char **notes;                 /* ends with NULL */
} pav_accuracy_report;

PAV_API void pav_accuracy_report_free(pav_accuracy_report *report);

typedef struct {
    uint64_t seed;
    uint64_t samples;      /* random inputs in each region; at least 1 */
    uint64_t climb_steps;  /* for each quantity in each region */
    const char *kernel;    /* "dmpa", "pa", "case_i" to "case_iv", or NULL for all */
    bool printed;          /* also measure the paper's formulas as printed */
    const double *max_ulp; /* unless NULL, in place of the budgets in verify/accuracy/ */
} pav_sweep_options;

/* Samples the kernels of paverify/formulas_d.h by region, climbs toward their worst inputs and
 * replays the worst known. Costs some microseconds an input. */
PAV_API pav_status pav_accuracy_sweep(pav_accuracy_report **report,
                                      const pav_sweep_options *options, const pav_control *control,
                                      pav_error *error);

/* NULL, like all zeros, asks for the default rule: a value fails only if it is wrong in its first 9
 * digits (fewer, if its column has fewer) for every input within rounding of those in the file.
 * Either limit replaces that rule, and takes the doubles as exact. */
typedef struct {
    const double *max_ulp, *min_digits;
} pav_accuracy_gate;

/* Judges a table whose columns are a model's inputs and any of its outputs, in flat memory and
 * a few microseconds a row of F. `path` may be "-". */
PAV_API pav_status pav_accuracy_check(pav_accuracy_report **report, const char *model,
                                      const char *path, const pav_accuracy_gate *gate,
                                      const pav_control *control, pav_error *error);

/* Receives one set of inputs. `names` ends with NULL. False stops the work. */
typedef bool pav_accuracy_sink(void *data, const char *const *names, const double *inputs);

/* Draws `count` hard inputs from a model's domain. */
PAV_API pav_status pav_accuracy_hard_cases(const char *model, uint64_t count, uint64_t seed,
                                           pav_accuracy_sink *sink, void *data, pav_error *error);

#endif
