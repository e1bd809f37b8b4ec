/* Rationals that grow, as under an iterated map, can take seconds for one formula. */
#include "claims/search/points/metered.h"

#include <math.h>

enum { READING_WORK = 20000000 };

static double limbs(mpq_srcptr x) {
    return (double)(mpz_size(mpq_numref(x)) + mpz_size(mpq_denref(x)));
}

static pav_outcome metered(pav_binary *method, void *out, const void *a, const void *b,
                           pav_arith *arith) {
    int64_t *spent = arith->context;
    double size = limbs(a) + limbs(b), cost = 20 * size * sqrt(size);
    if ((double)*spent + cost > READING_WORK)
        return PAV_UNABLE;
    *spent += (int64_t)cost;
    return method(out, a, b, arith);
}

#define METERED(name)                                                                              \
    static pav_outcome metered_##name(void *out, const void *a, const void *b, pav_arith *arith) { \
        return metered(pav_arith_rational().methods->name, out, a, b, arith);                      \
    }

METERED(add)
METERED(sub)
METERED(mul)
METERED(div)

pav_arith pav_arith_metered(pav_meter *meter) {
    *meter = (pav_meter){.methods = *pav_arith_rational().methods};
    meter->methods.add = metered_add;
    meter->methods.sub = metered_sub;
    meter->methods.mul = metered_mul;
    meter->methods.div = metered_div;
    return (pav_arith){.methods = &meter->methods, .context = &meter->spent};
}
