#include "base/arith/stretch.h"

#include <glib.h>
#include <stdbool.h>

#include <flint/fmpz.h>
#include <flint/fmpz_vec.h>

ulong *pav_stretch_new(const fmpz_mpoly_ctx_t ctx) {
    slong count = fmpz_mpoly_ctx_nvars(ctx);
    ulong *by = g_new(ulong, (size_t)count);
    g_autoptr(GRand) random = g_rand_new();
    for (slong k = 0; k < count; k++)
        by[k] = g_rand_int(random) | 0x80000000U;
    return by;
}

/* Multiplies each term by c^e, or `back` by c^(degree - e), for each power x^e in it. */
static void scale_terms(fmpz_mpoly_t poly, const ulong *by, bool back, const fmpz_mpoly_ctx_t ctx) {
    fmpz_t scale;
    fmpz_init(scale);
    for (slong k = 0; k < fmpz_mpoly_ctx_nvars(ctx); k++) {
        slong degree = fmpz_mpoly_degree_si(poly, k, ctx);
        for (slong i = 0; degree > 0 && i < poly->length; i++) {
            ulong power = fmpz_mpoly_get_term_var_exp_ui(poly, i, k, ctx);
            fmpz_set_ui(scale, by[k]);
            fmpz_pow_ui(scale, scale, back ? (ulong)degree - power : power);
            fmpz_mul(poly->coeffs + i, poly->coeffs + i, scale);
        }
    }
    fmpz_clear(scale);
}

void pav_mpoly_stretch(fmpz_mpoly_t out, const fmpz_mpoly_t poly, const ulong *by,
                       const fmpz_mpoly_ctx_t ctx) {
    fmpz_mpoly_set(out, poly, ctx);
    scale_terms(out, by, false, ctx);
}

void pav_unstretch(fmpz_mpoly_t poly, const ulong *by, const fmpz_mpoly_ctx_t ctx) {
    scale_terms(poly, by, true, ctx);
    fmpz_t content;
    fmpz_init(content);
    _fmpz_vec_content(content, poly->coeffs, poly->length);
    _fmpz_vec_scalar_divexact_fmpz(poly->coeffs, poly->coeffs, poly->length, content);
    fmpz_clear(content);
}
