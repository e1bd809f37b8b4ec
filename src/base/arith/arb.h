/* Arb's headers, which FLINT 3 has taken in. */
#ifndef PAV_BASE_ARITH_ARB_H
#define PAV_BASE_ARITH_ARB_H

#include "base/scoped.h"

#include <flint/flint.h>
#include <flint/fmpq.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>

#if __FLINT_VERSION >= 3
#include <flint/acb_poly.h>
#include <flint/arb.h>
#include <flint/arb_fmpz_poly.h>
#include <flint/arb_hypgeom.h>
#include <flint/arb_poly.h>
#else
#include <acb_poly.h>
#include <arb.h>
#include <arb_fmpz_poly.h>
#include <arb_hypgeom.h>
#include <arb_poly.h>
#endif

PAV_DEFINE_SCOPED(fmpz)
PAV_DEFINE_SCOPED(fmpq)
PAV_DEFINE_SCOPED(fmpz_poly)
PAV_DEFINE_SCOPED(fmpq_poly)
PAV_DEFINE_SCOPED(mag)
PAV_DEFINE_SCOPED(arf)
PAV_DEFINE_SCOPED(arb)
PAV_DEFINE_SCOPED(arb_poly)
PAV_DEFINE_SCOPED(acb)
PAV_DEFINE_SCOPED(acb_poly)

#endif
