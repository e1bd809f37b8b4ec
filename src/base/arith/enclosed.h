/* Comparison and correct rounding of a real number that is known through enclosures, and through an
 * exact test against rationals, which ends the search at a tie. */
#ifndef PAV_BASE_ARITH_ENCLOSED_H
#define PAV_BASE_ARITH_ENCLOSED_H

#include "base/arith/interval.h"

typedef struct {
    /* An enclosure from work at `precision` or more, good until the next call; or NULL where that
     * was too little. Its width tends to 0 as the precision grows. */
    mpfi_srcptr (*enclose)(void *data, mpfr_prec_t precision);
    /* True only where the number is `value`. Unless `limit` is set, always there. */
    bool (*equals)(void *data, mpq_srcptr value);
    void *data;
    mpfr_prec_t patience; /* up to this precision, enclosures are cheaper than `equals` */
    mpfr_prec_t limit;    /* unless 0, how many bits more than it began with a search may use */
} pav_enclosed;

/* The sign of x - value, or of x where `value` is NULL. PAV_ANY_SIGN past the limit. */
pav_signs pav_enclosed_compare(const pav_enclosed *x, mpq_srcptr value);

/* Rounds as an MPFR function would. False past the limit. */
bool pav_enclosed_round(mpfr_ptr out, int *ternary, const pav_enclosed *x, mpfr_rnd_t rounding);

/* `digits` significant digits, ties to even: "0.2500", "2.500e-10" or "0". Free with free() or
 * g_free. NULL past the limit. */
char *pav_enclosed_text(const pav_enclosed *x, size_t digits);

/* A rational as such a number. `value` must outlive it. */
typedef struct {
    pav_enclosed number;
    mpq_srcptr value;
    mpfi_t enclosure;
} pav_enclosed_rational;

void pav_enclosed_rational_init(pav_enclosed_rational *x, mpq_srcptr value);
void pav_enclosed_rational_clear(pav_enclosed_rational *x);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_enclosed_rational, pav_enclosed_rational_clear)

/* The caller's exponent range and flags concern results alone. Work is done in another range,
 * and then the state is restored. */
typedef struct {
    mpfr_exp_t least, most;
    mpfr_flags_t flags;
} pav_mpfr_state;

pav_mpfr_state pav_mpfr_set_range(mpfr_exp_t least, mpfr_exp_t most);
pav_mpfr_state pav_mpfr_widen(void);
void pav_mpfr_restore(const pav_mpfr_state *state);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_mpfr_state, pav_mpfr_restore)

/* The widest range, for the rest of a scope. */
#define PAV_WIDEN_MPFR G_GNUC_UNUSED g_auto(pav_mpfr_state) callers_state = pav_mpfr_widen()

/* Likewise the range that every new thread starts with, for work whose result is no MPFR number. */
#define PAV_DEFAULT_MPFR                                                                           \
    G_GNUC_UNUSED g_auto(pav_mpfr_state) callers_state =                                           \
        pav_mpfr_set_range(MPFR_EMIN_DEFAULT, MPFR_EMAX_DEFAULT)

#endif
