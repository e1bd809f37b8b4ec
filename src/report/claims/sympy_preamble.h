#ifndef PAV_REPORT_CLAIMS_SYMPY_PREAMBLE_H
#define PAV_REPORT_CLAIMS_SYMPY_PREAMBLE_H

/* The Python that a script of sympy.c starts and ends with, and the names that this takes up. */
extern const char pav_sympy_preamble[], pav_sympy_ending[], pav_sympy_reserved[];

#endif
