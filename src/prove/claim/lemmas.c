/* What algebra may know of exp and log: both rise, and each lies on one side of its tangents. */
#include "prove/claim/case.h"

static const pav_ratfun *of(pav_case *c, const pav_ratfun *a, char op, const pav_ratfun *b) {
    return pav_value_of(c->algebra, a, op, b);
}

/* For y = exp(x), which is to say x = log(y). Here x and y - 1 have the same sign. */
static void state_tangents(pav_case *c, const pav_ratfun *x, const pav_ratfun *y, bool x_given) {
    const pav_ratfun *one = pav_value_integer(c->algebra, 1), *rise = of(c, y, '-', one);
    pav_signs sign = pav_case_sole_sign(c, x_given ? x : rise);
    if (!sign)
        return;
    pav_case_assume(c, x_given ? rise : x, sign);
    if (sign == PAV_ZERO)
        return;
    const pav_ratfun *above = of(c, rise, '-', x);
    pav_case_assume(c, above, PAV_POSITIVE);                              /* exp(x) > 1 + x */
    pav_case_assume(c, of(c, of(c, x, '*', y), '-', rise), PAV_POSITIVE); /* exp(-x) > 1 - x */
    if (x_given) /* exp(x) against 1 + x + x^2/2 */
        pav_case_assume(c, of(c, of(c, above, '+', above), '-', of(c, x, '*', x)), sign);
    else /* log(y) against 2(y - 1)/(y + 1) */
        pav_case_assume(c, of(c, of(c, x, '*', of(c, y, '+', one)), '-', of(c, rise, '+', rise)),
                        sign);
}

static void state_lemma(pav_case *c, pav_atom first, pav_atom second, bool same) {
    if (first.op != second.op || (first.op != PAV_OP_EXP && first.op != PAV_OP_LOG))
        return;
    if (same) {
        bool is_exp = first.op == PAV_OP_EXP;
        state_tangents(c, is_exp ? first.a : first.value, is_exp ? first.value : first.a, is_exp);
        return;
    }
    pav_signs sign = pav_case_sole_sign(c, of(c, first.a, '-', second.a));
    if (sign)
        pav_case_assume(c, of(c, first.value, '-', second.value), sign);
}

bool pav_case_has_lemmas(const pav_case *c) {
    return c->lemmas < c->atoms->len * c->atoms->len;
}

/* Lemma number n*k + i is on the atoms i and i + k, so those on single atoms come first. */
void pav_case_state_lemmas(pav_case *c) {
    guint n = c->atoms->len;
    while (pav_case_has_lemmas(c) && !c->question && !c->empty) {
        guint i = c->lemmas % n, j = i + c->lemmas / n;
        if (j < n)
            state_lemma(c, g_array_index(c->atoms, pav_atom, i),
                        g_array_index(c->atoms, pav_atom, j), i == j);
        c->lemmas += !c->question;
    }
}
