/* Turns terms into instructions. Arithmetic is in doubles. Where a rounding error could change a
 * branch, a floor or a whole number, a running bound on that error is computed too, and the runs
 * that it leaves in doubt are settled exactly. */
#ifndef PAV_CLAIMS_SIMULATION_ASSEMBLER_H
#define PAV_CLAIMS_SIMULATION_ASSEMBLER_H

#include "claims/simulation/program.h"

typedef struct {
    pav_program *program;
    GHashTable *values, *errors, *signs; /* by term: a register */
    GHashTable *constants;               /* by the bits of a double: a register */
    GHashTable *varying;                 /* the terms that depend on the state */
    bool unable;                         /* some term is not known */
} pav_assembler;

/* Gives the program its state and its draw. */
void pav_assembler_init(pav_assembler *assembler, pav_program *program);
void pav_assembler_clear(pav_assembler *assembler);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pav_assembler, pav_assembler_clear)

/* Appends the instruction, with a new register for its result. */
pav_register pav_emit(pav_assembler *assembler, pav_instruction instruction);

#define PAV_EMIT(assembler, code_, ...)                                                            \
    pav_emit(assembler, (pav_instruction){.code = PAV_DO_##code_, .out = 0, __VA_ARGS__})

pav_register pav_assemble_number(pav_assembler *assembler, double value);
pav_register pav_assemble(pav_assembler *assembler, const pav_expr *e);

/* The term's exact value where that is whole and within PAV_WHOLE_LIMIT. Elsewhere it is NaN, or
 * past that limit. */
pav_register pav_assemble_whole(pav_assembler *assembler, const pav_expr *e);

#endif
