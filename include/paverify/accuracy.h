/* Holds floating-point results, the library's or anyone's, against the reference models.
 * docs/accuracy.md is the manual.
 *
 * An error in ULP is the distance from the exact value, over the spacing of floats there. A model
 * is "dmpa", "dmpa_general", "pa" or the path of a claims file. */
#ifndef PAVERIFY_ACCURACY_H
#define PAVERIFY_ACCURACY_H

#include <paverify/base.h>

enum {
    PAV_ACCURACY_MAX_INPUTS = 64,
    PAV_ACCURACY_MAX_OUTPUTS = 256,
    PAV_ACCURACY_CASES_KEPT = 5,
    PAV_ACCURACY_MAX_REGIONS = 11,
    PAV_ACCURACY_MAX_BAD_REGIONS = 6
};

/* One value, with the inputs that gave it. */
typedef struct {
    uint64_t line;           /* in a file; in a hunt, the input's place among those tried */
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

/* A box of inputs in which values fail, drawn around a sample of them. */
typedef struct {
    /* Both are NaN for an input that makes no difference. */
    double low[PAV_ACCURACY_MAX_INPUTS], high[PAV_ACCURACY_MAX_INPUTS];
    double share; /* of the values in the box, those that fail */
} pav_accuracy_bad_region;

/* A fair selection from some of the values. */
typedef struct {
    double *rows; /* each has a case's inputs, and then its error in ULP */
    size_t count;
} pav_accuracy_sample;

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
    /* Of a file or a hunt. */
    int digits_required;     /* by the default rule; otherwise 0 */
    uint64_t excused;        /* passed with no correct digit, since rounding explains them */
    uint64_t undecided;      /* neither a pass nor a failure could be shown */
    pav_accuracy_cases open; /* of those */
    double max_abs;
    pav_accuracy_case worst_abs; /* the case with that absolute error */
    pav_accuracy_bad_region bad_regions[PAV_ACCURACY_MAX_BAD_REGIONS];
    size_t bad_region_count;
    pav_accuracy_sample passed_sample, failed_sample;
} pav_accuracy_quantity;

typedef struct {
    pav_accuracy_quantity *quantities;
    size_t count;
    uint64_t failures, undecided; /* over all quantities */
    char *rule;                   /* what a value had to meet, in words */
    char *rounding;               /* of a file or a hunt: how its inputs were taken, in words */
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

typedef enum { PAV_ACCURACY_FLOAT64, PAV_ACCURACY_FLOAT32 } pav_accuracy_type;

/* What an earlier run found for one quantity. */
typedef struct {
    const char *name;
    double max_ulp;                 /* an error above 1.25 times this fails, whatever the rule */
    const char *const *input_names; /* ends with NULL */
    const double *inputs;           /* `case_count` rows of those, which a hunt tries again */
    size_t case_count;
} pav_accuracy_record;

/* NULL, like all zeros, asks for the default rule: a double passes if some input within rounding
 * gives its first 9 digits (fewer, if its column has fewer), and fails if none does. Any of the
 * four limits replaces that rule, and takes the inputs as exact. */
typedef struct {
    const double *max_ulp, *min_digits, *max_abs;
    const double *max_scaled_ulp; /* the error in ULP, over 1 + the condition number */
    pav_accuracy_type type;
    const pav_accuracy_record
        *baseline; /* each that sets a limit must name a quantity that is judged */
    size_t baseline_count;
} pav_accuracy_gate;

/* Judges a table whose columns are a model's inputs and any of its outputs, in flat memory and
 * a few microseconds a row of F. `path` may be "-". */
PAV_API pav_status pav_accuracy_check(pav_accuracy_report **report, const char *model,
                                      const char *path, const pav_accuracy_gate *gate,
                                      const pav_control *control, pav_error *error);

/* One round of a hunt. The inputs are the model's variables, in order of declaration. */
typedef struct {
    const char *const *input_names, *const *output_names; /* each ends with NULL */
    size_t input_count, output_count, row_count;
    const double *inputs; /* row after row */
    double *outputs;      /* likewise, for the code to fill */
    double *rounding;     /* zeros; if outputs came as text, how far printing can have moved each */
    bool overflows;       /* at each of these inputs, some exact result does */
} pav_accuracy_batch;

/* The code under test. It is called from the caller's thread. Any status but PAV_OK ends the hunt,
 * except that PAV_UNDEFINED refuses a batch of overflows, which then goes unjudged. */
typedef pav_status pav_accuracy_code(void *data, const pav_accuracy_batch *batch, pav_error *error);

typedef struct {
    pav_accuracy_code *code;
    void *data;
    /* The definitions that the code computes, ended by NULL. NULL stands for the one definition
     * that no other uses. */
    const char *const *outputs;
    pav_accuracy_gate gate;
    uint64_t seed;
    uint64_t samples; /* inputs in the first round, and in the four climbs together; 0 for 8,000 */
} pav_hunt_options;

/* Runs the code on hard inputs, climbs from the worst over several rounds, and judges every value.
 * Costs from a few microseconds an input to a millisecond, where terms cancel over 1,000 bits. */
PAV_API pav_status pav_accuracy_hunt(pav_accuracy_report **report, const char *model,
                                     const pav_hunt_options *options, const pav_control *control,
                                     pav_error *error);

/* Receives one set of inputs. `names` ends with NULL. False stops the work. */
typedef bool pav_accuracy_sink(void *data, const char *const *names, const double *inputs);

/* Draws `count` hard inputs from a model's domain, as doubles or as floats of that type. */
PAV_API pav_status pav_accuracy_hard_cases(const char *model, uint64_t count, uint64_t seed,
                                           pav_accuracy_sink *sink, void *data, pav_error *error);
PAV_API pav_status pav_accuracy_hard_cases_of(const char *model, pav_accuracy_type type,
                                              uint64_t count, uint64_t seed,
                                              pav_accuracy_sink *sink, void *data,
                                              pav_error *error);

#endif
