#include "base/arith/flint_fault.h"

#include <gmp.h>
#include <stdatomic.h>

#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_vec.h>

#if __FLINT_RELEASE >= 30700

bool pav_flint_is_sound(void) {
    return true;
}

#else

static atomic_bool was_called;

/* Reads the residues `coeffs_f` modulo 2^n + 1, where n is the bits of `limbs` words. With `sign`,
 * those above 2^(n - 1) stand for negative numbers; FLINT's own test misses the least of them. */
__attribute__((weak, visibility("default"))) void
_fmpz_vec_set_fft(fmpz *coeffs_m, slong length, ulong *const *coeffs_f, slong limbs, slong sign) {
    was_called = true;
    fmpz_t half, modulus;
    fmpz_init_set_ui(half, 1);
    fmpz_init_set_ui(modulus, 1);
    fmpz_mul_2exp(half, half, (ulong)limbs * FLINT_BITS - 1);
    fmpz_addmul_ui(modulus, half, 2);
    for (slong i = 0; i < length; i++) {
        fmpz_set_ui_array(coeffs_m + i, coeffs_f[i], limbs + (sign != 0));
        if (sign && fmpz_cmp(coeffs_m + i, half) > 0)
            fmpz_sub(coeffs_m + i, coeffs_m + i, modulus);
    }
    fmpz_clear(modulus);
    fmpz_clear(half);
}

bool pav_flint_is_sound(void) {
    static atomic_bool tried;
    if (!tried) {
        fmpz_poly_t poly;
        fmpz_poly_init(poly);
        fmpz_poly_set_coeff_si(poly, 7, -1);
        fmpz_poly_mul_SS(poly, poly, poly);
        fmpz_poly_clear(poly);
        tried = true;
    }
    return was_called;
}

#endif
