#include "claims/search/boxes/box.h"

#include "base/rational.h"

bool pav_range_is_empty(const pav_range *range) {
    if (!range->low || !range->high)
        return false;
    int order = mpq_cmp(range->low, range->high);
    return order > 0 || (order == 0 && (range->low_open || range->high_open));
}

void pav_range_integer_end(mpq_ptr out, const pav_range *range, bool upper) {
    mpq_srcptr end = upper ? range->high : range->low;
    if (upper)
        mpz_sub_ui(mpq_numref(out), mpq_numref(end), range->high_open);
    else
        mpz_add_ui(mpq_numref(out), mpq_numref(end), range->low_open);
    (upper ? mpz_fdiv_q : mpz_cdiv_q)(mpq_numref(out), mpq_numref(out), mpq_denref(end));
    mpz_set_ui(mpq_denref(out), 1);
}

/* The continued fraction that the two ends share, closed by the least integer that parts them.
 * The ends are ratios of integers that are not negative; `high` is infinite over a zero. */
static void simplest_positive(mpq_ptr out, mpq_ptr low, bool low_open, mpq_ptr high,
                              bool high_open) {
    pav_scoped(mpq) earlier;
    mpq_init(earlier);
    mpz_set_ui(mpq_numref(out), 1);
    mpz_set_ui(mpq_denref(out), 0);
    mpz_t term;
    mpz_init(term);
    for (bool last = false; !last;) {
        mpz_fdiv_qr(term, mpq_numref(low), mpq_numref(low), mpq_denref(low));
        mpz_submul(mpq_numref(high), term, mpq_denref(high));
        last = mpz_sgn(mpq_numref(low)) == 0 && !low_open;
        if (!last && mpz_cmp(mpq_numref(high), mpq_denref(high)) > 0) {
            mpz_add_ui(term, term, 1);
            last = true;
        }
        mpz_addmul(mpq_numref(earlier), term, mpq_numref(out));
        mpz_addmul(mpq_denref(earlier), term, mpq_denref(out));
        mpq_swap(earlier, out);
        mpz_swap(mpq_numref(low), mpq_denref(high));
        mpz_swap(mpq_denref(low), mpq_numref(high));
        bool was_open = low_open;
        low_open = high_open;
        high_open = was_open;
    }
    mpz_clear(term);
}

void pav_range_simplest(mpq_ptr out, const pav_range *range) {
    bool positive = range->low && mpq_sgn(range->low) >= (range->low_open ? 0 : 1);
    bool negative = range->high && mpq_sgn(range->high) <= (range->high_open ? 0 : -1);
    if (!positive && !negative) {
        mpq_set_ui(out, 0, 1);
        return;
    }
    pav_scoped(mpq) near;
    pav_scoped(mpq) far;
    mpq_inits(near, far, NULL);
    mpq_abs(near, positive ? range->low : range->high);
    mpq_srcptr far_end = positive ? range->high : range->low;
    if (far_end) {
        mpq_abs(far, far_end);
    } else {
        mpz_set_ui(mpq_numref(far), 1);
        mpz_set_ui(mpq_denref(far), 0);
    }
    simplest_positive(out, near, positive ? range->low_open : range->high_open, far,
                      positive ? range->high_open : range->low_open);
    if (negative)
        mpq_neg(out, out);
}
