/* What is known of each step of a tape on one box of inputs. proofs-notes/roundoff.md derives every
 * rule. A step's exact value is that of its formula in the reals. Its error is the computed value
 * less that, and its log error is the logarithm of their quotient, or 0 where both are zero. */
#ifndef PAV_NUMERICS_ROUNDOFF_ANALYSIS_H
#define PAV_NUMERICS_ROUNDOFF_ANALYSIS_H

#include <paverify/roundoff.h>

#include "numerics/roundoff/tape.h"

typedef struct {
    pav_band range; /* holds the exact and the computed value; its ends are numbers of the type */
    double largest; /* the computed value is no greater in size */
    double quantum; /* it is a multiple of this power of two */
    /* The error is the sum of each operand's times its slope, and `own`. */
    pav_band slopes[PAV_MAX_ARITY], own;
    /* Likewise the log error. With `shares`, the two weights total 1. */
    pav_band weights[PAV_MAX_ARITY];
    double own_log;
    bool shares;
    bool cut; /* a slope has no bound, so all are zero and `own` is the whole error */
    /* Bounds on the error, the log error and the error in ULP, in which nothing cancels. */
    double error, log_error, ulps;
    /* The operands that those slopes and weights are for. */
    const pav_step *const *operands;
    unsigned count;
    uint64_t pass; /* that last set this */
} pav_step_estimate;

typedef enum { PAV_TAKEN_OPEN, PAV_TAKEN_TRUE, PAV_TAKEN_FALSE } pav_taken;

/* The points of the domain with inputs in these ranges, at which the comparisons come out so. */
typedef struct {
    pav_band *inputs;
    unsigned char *cases; /* a pav_taken for each comparison */
} pav_input_region;

typedef struct {
    const pav_tape *tape;
    bool round_inputs, barring_exceptions;
    bool all_slopes;              /* a function also gets its slopes in exact arguments that vary */
    pav_step_estimate *estimates; /* by id */
    /* The steps of the last pass, operands first. */
    const pav_step **order;
    unsigned count;
    uint64_t pass, work; /* work counts steps, and more for a call */
    /* What the last pass found. */
    const pav_step *culprit;   /* the step that has the cause */
    const pav_step *undecided; /* the first comparison that may come out either way, or NULL */
    uint64_t compared;         /* the inputs that its comparisons depend on */
    pav_band *adjoints;        /* room for the backward passes */
} pav_analysis;

static inline pav_step_estimate *pav_estimate_of(const pav_analysis *analysis,
                                                 const pav_step *step) {
    return &analysis->estimates[step->id];
}

/* analysis.c */

void pav_analysis_init(pav_analysis *analysis, const pav_tape *tape, bool round_inputs,
                       bool barring_exceptions);
void pav_analysis_clear(pav_analysis *analysis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_analysis, pav_analysis_clear)

/* Estimates the steps that the result needs, and narrows the region's inputs. Returns the cause
 * that stopped it, if any: PAV_ROUNDOFF_EMPTY for a region without points. */
pav_roundoff_cause pav_analysis_run(pav_analysis *analysis, const pav_input_region *region);

/* propagate.c */

/* Estimates a step from its operands. `signs` are those that a difference is known to have. */
pav_roundoff_cause pav_estimate_step(const pav_analysis *analysis, const pav_step *step,
                                     pav_signs signs);
pav_roundoff_cause pav_estimate_input(const pav_analysis *analysis, const pav_step *step,
                                      pav_band range);

/* A step whose value is that of one of `count` others, as computed and exactly. */
void pav_estimate_choice(const pav_analysis *analysis, const pav_step *step,
                         const pav_step *const *choices, unsigned count);

/* backward.c: after a run without a cause, bounds for the result in which errors may cancel. */

double pav_analysis_error(pav_analysis *analysis);
double pav_analysis_log_error(pav_analysis *analysis);

/* Encloses how far the exact result on these inputs is from that at `centre`. It needs
 * `all_slopes`, and a region that is a whole box: one without comparisons or dependent domains. */
pav_band pav_analysis_spread(pav_analysis *analysis, const pav_band *inputs, const double *centre);

#endif
