/* How each notation writes each part of a formula. The four columns follow pav_notation.
 *
 * In a template, $a $b $c are operands in brackets where they need them, #a #b #c are operands as
 * they are, and @ is the text that the printer supplies. */
#ifndef PAV_CLAIMS_SYNTAX_FORMS_H
#define PAV_CLAIMS_SYNTAX_FORMS_H

#include "claims/syntax/print.h"

typedef enum {
    PAV_BINDS_IFF,
    PAV_BINDS_IMPLIES,
    PAV_BINDS_OR,
    PAV_BINDS_AND,
    PAV_BINDS_NOT,
    PAV_BINDS_COMPARISON,
    PAV_BINDS_SUM,
    PAV_BINDS_PRODUCT,
    PAV_BINDS_POWER,
    PAV_BINDS_ATOM
} pav_precedence;

typedef struct {
    pav_precedence binds;
    pav_precedence a, b; /* what each operand must bind to go without brackets */
    const char *templates[PAV_AS_SYMPY + 1];
} pav_form;

const pav_form *pav_form_of_op(pav_op op);
const pav_form *pav_form_of_relation(pav_signs signs);

/* Of a builtin that stays a name, such as partial; NULL where it is written as a call. */
const pav_form *pav_form_of_builtin(const char *name, size_t argument_count);

/* For SymPy alone, which would go on with a complex or infinite power. */
extern const pav_form pav_form_real_power;

extern const pav_form pav_form_brackets, pav_form_digits, pav_form_call, pav_form_omitted;

/* Appends a name, with Greek letters and a subscript where the notation has them. */
void pav_name_print(GString *out, const char *name, pav_notation notation);

#endif
