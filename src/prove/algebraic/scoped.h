/* Locals that are cleared at the end of their scope: `pav_scoped(fmpz) n; fmpz_init(n);`. */
#ifndef PAV_PROVE_ALGEBRAIC_SCOPED_H
#define PAV_PROVE_ALGEBRAIC_SCOPED_H

#include "prove/algebraic/real.h"

#define PAV_DEFINE_SCOPED(type)                                                                    \
    static inline void pav_scoped_##type(type##_t *value) {                                        \
        type##_clear(*value);                                                                      \
    }
#define pav_scoped(type) __attribute__((cleanup(pav_scoped_##type))) type##_t

PAV_DEFINE_SCOPED(mpz)
PAV_DEFINE_SCOPED(mpfr)
PAV_DEFINE_SCOPED(mpfi)
PAV_DEFINE_SCOPED(fmpz)
PAV_DEFINE_SCOPED(fmpq)
PAV_DEFINE_SCOPED(fmpz_poly)
PAV_DEFINE_SCOPED(fmpq_poly)

#endif
