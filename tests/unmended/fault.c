/* This program keeps FLINT's fault, as one does whose linker lets no function be replaced. */
#include <gmp.h>

#include <flint/fmpz.h>
#include <flint/fmpz_vec.h>

#if __FLINT_RELEASE < 30700
void _fmpz_vec_set_fft(fmpz *out, slong length, ulong *const *residues, slong limbs, slong sign) {
    fmpz_t modulus;
    fmpz_init_set_ui(modulus, 1);
    fmpz_setbit(modulus, (ulong)limbs * FLINT_BITS);
    for (slong i = 0; i < length; i++) {
        fmpz_set_ui_array(out + i, residues[i], limbs + 1);
        if (sign && (residues[i][limbs] || residues[i][limbs - 1] > UWORD(1) << (FLINT_BITS - 1)))
            fmpz_sub(out + i, out + i, modulus);
    }
    fmpz_clear(modulus);
}
#endif
