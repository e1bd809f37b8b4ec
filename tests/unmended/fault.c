/* This program keeps FLINT's fault, as one does whose linker lets no function be replaced. */
#include <gmp.h>

#include <flint/fmpz.h>
#include <flint/fmpz_vec.h>

#if __FLINT_RELEASE < 30700
void _fmpz_vec_set_fft(fmpz *coeffs_m, slong length, ulong *const *coeffs_f, slong limbs,
                       slong sign) {
    fmpz_t modulus;
    fmpz_init_set_ui(modulus, 1);
    fmpz_setbit(modulus, (ulong)limbs * FLINT_BITS);
    for (slong i = 0; i < length; i++) {
        fmpz_set_ui_array(coeffs_m + i, coeffs_f[i], limbs + 1);
        if (sign && (coeffs_f[i][limbs] || coeffs_f[i][limbs - 1] > UWORD(1) << (FLINT_BITS - 1)))
            fmpz_sub(coeffs_m + i, coeffs_m + i, modulus);
    }
    fmpz_clear(modulus);
}
#endif
