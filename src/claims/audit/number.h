/* The audit's numbers: exact while that is possible, and Arb's balls from there on. They are
 * immutable, and NULL stands for one that could not be computed. */
#ifndef PAV_CLAIMS_AUDIT_NUMBER_H
#define PAV_CLAIMS_AUDIT_NUMBER_H

#include "base/arena.h"
#include "claims/functions/function.h"

typedef struct pav_number pav_number;
struct pav_number {
    enum { PAV_IS_RATIONAL, PAV_IS_ALGEBRAIC, PAV_IS_BALL } kind;
    union {
        fmpq rational;
        fmpq_poly_struct polynomial; /* in the root below */
        arb_struct ball;
    };
    const pav_number *over_pi; /* for a ball that is known to be pi times a rational: that */
};

/* Where numbers are made. They last until the next reset. */
typedef struct {
    slong precision;
    slong accuracy; /* the bits that are asked of an infinite sum or an integral */
    /* Whether to take a ball for zero if it holds zero, and is far narrower than any number met. */
    bool supposing;
    int64_t work; /* what is left, in operations on small numbers */
    /* How many bits lie between 1 and the largest or smallest number that was rounded. */
    slong span;
    slong agreement; /* to how many bits the least close of the numbers supposed was zero */
    const fmpz_poly_struct *polynomial; /* whose root makes the algebraic numbers, or NULL */
    const pav_number *root;
    GPtrArray *made;
    pav_arena arena;
} pav_numbers;

/* Starts from {0}. Frees all numbers, and forgets the root. */
void pav_numbers_reset(pav_numbers *n);

/* Names a root of `polynomial` between two rationals, if it changes sign there. */
void pav_numbers_set_root(pav_numbers *n, const fmpz_poly_t polynomial, const fmpq_t low,
                          const fmpq_t high);

/* Pays for `operations` products of so many bits, unless the work is spent. */
bool pav_numbers_pay(pav_numbers *n, double operations, double bits);

/* About how many times more a function costs than the exponential. */
double pav_function_cost(const pav_function *f);

const pav_number *pav_number_ball(pav_numbers *n, const arb_t ball);
const pav_number *pav_number_rational(pav_numbers *n, const fmpq_t value);
const pav_number *pav_number_integer(pav_numbers *n, slong value);
const pav_number *pav_number_pi(pav_numbers *n);

/* The polynomial at the root; and unless `radius_bits` is 0, all within 2^-radius_bits of that. */
const pav_number *pav_number_at_root(pav_numbers *n, const fmpq_poly_t value, slong radius_bits);

/* `op` is one of + - * /. */
const pav_number *pav_number_of(pav_numbers *n, const pav_number *a, char op, const pav_number *b);

/* For a base that is positive, or an exponent that is whole. */
const pav_number *pav_number_power(pav_numbers *n, const pav_number *base,
                                   const pav_number *exponent);

/* The coefficient of that order in the function's Taylor series by its last argument. */
const pav_number *pav_number_apply(pav_numbers *n, const pav_function *f,
                                   const pav_number *const *arguments, slong order);

/* One number that stands for both. */
const pav_number *pav_number_either(pav_numbers *n, const pav_number *a, const pav_number *b);

pav_signs pav_number_signs(pav_numbers *n, const pav_number *x);
void pav_number_enclose(arb_t out, pav_numbers *n, const pav_number *x);

/* Whether it is certainly a whole number if `whole`, and certainly none otherwise. */
bool pav_number_is_whole(pav_numbers *n, const pav_number *x, bool whole);

#endif
