/* A real function that is known through Arb, and what each number system can make of it. Nothing
 * here knows its domain: the arguments are taken to lie in it. */
#ifndef PAV_BASE_ARITH_SPECIAL_H
#define PAV_BASE_ARITH_SPECIAL_H

#include "base/arith/arb.h"
#include "base/arith/arith.h"

#include <mpfi.h>

enum { PAV_MAX_ARITY = 4, PAV_MAX_PIECES = 2 };

/* A closed range in which a function of one argument never falls, or never rises. */
typedef struct {
    double low, high;
    int direction; /* 1 or -1; 0 where there is no such piece */
} pav_piece;

struct pav_special {
    size_t arity;
    /* Encloses the values at all points of the balls; not finite where it cannot. */
    void (*enclose)(arb_ptr out, arb_srcptr arguments, slong precision);
    /* Unless NULL, gives rational values that `enclose` would not give exactly. */
    bool (*exact)(fmpq *out, const fmpq *arguments);
    pav_piece pieces[PAV_MAX_PIECES];
    double least, greatest; /* bounds on all of its values, unless the two are equal */
};

/* Whether the ball is one rational of moderate length, and if so which. */
bool pav_arb_get_rational(fmpq_t out, const arb_t x);

/* As the methods of that name in the rationals, in MPFR's numbers and in intervals. */
pav_special_method pav_rational_special, pav_float_special, pav_interval_special;

#endif
