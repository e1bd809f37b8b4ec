/* Number systems behind one method table, so that a formula is evaluated by one piece of code. */
#ifndef PAV_BASE_ARITH_ARITH_H
#define PAV_BASE_ARITH_ARITH_H

#include "base/arith/signs.h"
#include "base/status.h"

#include <mpfr.h>

/* How an operation ended. A formula's outcome is the greatest among its parts. */
typedef enum {
    PAV_DEFINED,
    PAV_POLE,   /* certainly: a denominator is zero, and nothing else is wrong */
    PAV_UNABLE, /* this system cannot compute it, or cannot tell whether it is defined */
    PAV_OUTSIDE /* certainly: an argument is outside its domain, or a limit does not exist */
} pav_outcome;

/* The outcome of an operation whose argument has one of `signs` and needs one of `allowed`. */
static inline pav_outcome pav_outcome_of_signs(pav_signs signs, pav_signs allowed,
                                               pav_outcome failure) {
    return !(signs & ~allowed) ? PAV_DEFINED : signs & allowed ? PAV_UNABLE : failure;
}

typedef struct pav_arith pav_arith;

/* Starts a method that needs nothing of its system. */
#define PAV_NO_CONTEXT pav_arith *unused G_GNUC_UNUSED

/* An output never shares memory with an input. */
typedef pav_outcome pav_unary(void *out, const void *a, pav_arith *arith);
typedef pav_outcome pav_binary(void *out, const void *a, const void *b, pav_arith *arith);

/* Of base/arith/special.h. */
typedef struct pav_special pav_special;
typedef pav_outcome pav_special_method(void *out, const pav_special *f,
                                       const void *const *arguments, pav_arith *arith);

/* A system needs all up to `signs`, and `set`. It cannot do what it leaves NULL of the rest. */
typedef struct {
    size_t size;
    void (*init)(void *value, pav_arith *arith);
    void (*clear)(void *value, pav_arith *arith);
    void (*set_rational)(void *out, mpq_srcptr value, pav_arith *arith);
    pav_signs (*signs)(const void *value, pav_arith *arith);
    pav_outcome (*pi)(void *out, pav_arith *arith);
    pav_outcome (*power_integer)(void *out, const void *base, long exponent, pav_arith *arith);
    pav_unary *set, *neg, *sqrt, *exp, *log, *abs, *gamma;
    pav_binary *add, *sub, *mul, *div, *power, *min, *max;
    pav_binary *either; /* one value that stands for both a and b */
    pav_special_method *special;
} pav_methods;

struct pav_arith {
    const pav_methods *methods;
    mpfr_prec_t precision;
    void *context;
    double work; /* what a number field may still spend, in operations on words */
};

/* A rational past this many bits is PAV_UNABLE. */
enum { PAV_MAX_RATIONAL_BITS = 1 << 20 };

/* Values are mpq_t. An irrational result is PAV_UNABLE. */
pav_arith pav_arith_rational(void);

/* Values are mpfr_t, rounded to nearest at each step: nothing that it says is rigorous. */
pav_arith pav_arith_float(mpfr_prec_t precision);

/* Values are mpfi_t; see interval.h. */
pav_arith pav_arith_interval(mpfr_prec_t precision);

#endif
