/* The tests of arith/product, where FLINT's fault is at large. */
#define UNMENDED (__FLINT_RELEASE < 30700)
#include "arith/product_test.c" /* NOLINT(bugprone-suspicious-include) */
