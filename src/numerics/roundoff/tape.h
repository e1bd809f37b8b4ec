/* A formula as the floating-point operations that evaluate it. Equal operations on equal operands
 * are one step, since they round alike. */
#ifndef PAV_NUMERICS_ROUNDOFF_TAPE_H
#define PAV_NUMERICS_ROUNDOFF_TAPE_H

#include "numerics/roundoff/library.h"
#include "numerics/roundoff/rounding.h"

#include <gmp.h>

enum { PAV_TAPE_MAX_INPUTS = 64, PAV_TAPE_MAX_POWER = 64 };

typedef enum {
    PAV_STEP_INPUT,
    PAV_STEP_CONSTANT,
    PAV_STEP_NEG,
    PAV_STEP_ABS,
    PAV_STEP_ADD,
    PAV_STEP_SUB,
    PAV_STEP_MUL,
    PAV_STEP_DIV,
    PAV_STEP_SQRT,
    PAV_STEP_POWER, /* by multiplications, in any order */
    PAV_STEP_CALL,
    PAV_STEP_MIN,
    PAV_STEP_MAX,
    PAV_STEP_COMPARE, /* 1 where the sign of the operands' difference is among `signs`, or else 0 */
    PAV_STEP_IF       /* the second operand where the first is 1, and the third where it is 0 */
} pav_step_op;

typedef struct pav_step pav_step;
struct pav_step {
    pav_step_op op;
    unsigned count;
    const pav_step *operands[PAV_MAX_ARITY];
    union {
        unsigned input, exponent;
        pav_signs signs;
    };
    pav_library_function *function;
    /* Of a constant: as it is computed, that less its exact value, and the latter if rational. */
    double value;
    pav_band error;
    mpq_ptr exact;
    const void *source; /* what first asked for this step, for messages */
    /* What follows is derived from the above. */
    unsigned id;         /* greater than those of its operands */
    unsigned comparison; /* numbers the comparisons */
    uint64_t inputs;     /* a bit for each that it depends on */
};

typedef struct {
    const pav_step *at; /* NULL where infinite */
    bool open;
} pav_input_end;

typedef struct {
    const pav_step *step;
    bool integer;
    pav_input_end low, high; /* exact values, which may use earlier inputs */
} pav_tape_input;

typedef struct {
    const pav_floats *floats;
    GPtrArray *steps, *comparisons, *functions;
    GHashTable *known;
    pav_tape_input inputs[PAV_TAPE_MAX_INPUTS];
    unsigned input_count;
    const void *source; /* for the steps that are made next */
    const pav_step *result;
} pav_tape;

pav_tape *pav_tape_new(const pav_floats *floats);
void pav_tape_free(pav_tape *tape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_tape, pav_tape_free)

const pav_step *pav_tape_input_step(pav_tape *tape, bool integer, pav_input_end low,
                                    pav_input_end high);
const pav_step *pav_tape_number(pav_tape *tape, mpq_srcptr value);
const pav_step *pav_tape_integer(pav_tape *tape, long value);

/* A constant of the claims language, such as "pi". */
const pav_step *pav_tape_named(pav_tape *tape, const char *name);

/* The tape's one copy of that function, made as by pav_library_function_new. */
pav_library_function *pav_tape_function(pav_tape *tape, const pav_function *entry, double ulp);

/* The step with the operation, operands, signs and function of `shape`. Arithmetic on constants is
 * carried out, so that its error is known with its sign. */
const pav_step *pav_tape_make(pav_tape *tape, pav_step shape);

/* `b` may be NULL. */
const pav_step *pav_tape_join(pav_tape *tape, pav_step_op op, const pav_step *a, const pav_step *b);

/* NULL unless `exponent` is a whole constant, small enough for multiplications. */
const pav_step *pav_tape_power(pav_tape *tape, const pav_step *base, const pav_step *exponent);

/* The result in floating point, with powers multiplied from the left and functions correctly
 * rounded. `values` has room for every step. */
double pav_tape_run(const pav_tape *tape, const double *inputs, double *values);

#endif
