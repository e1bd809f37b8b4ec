/* One step of a process as straight-line code. A register holds a double for each run. */
#ifndef PAV_CLAIMS_SIMULATION_PROGRAM_H
#define PAV_CLAIMS_SIMULATION_PROGRAM_H

#include "claims/simulation/instance.h"

enum { PAV_MAX_REGISTERS = 100000 };

/* Every whole number of smaller size is a double. */
#define PAV_WHOLE_LIMIT 0x1p53

typedef enum {
    PAV_DO_ADD,
    PAV_DO_SUB,
    PAV_DO_MUL,
    PAV_DO_DIV,
    PAV_DO_ABS,
    PAV_DO_RESIDUE, /* a*b - c, rounded once */
    PAV_DO_LESS,    /* c where a < b, and elsewhere d */
    PAV_DO_SQRT,
    PAV_DO_EXP,
    PAV_DO_LOG,
    PAV_DO_POW,
    PAV_DO_FLOOR,
    PAV_DO_SETTLE, /* a where b >= 0, and elsewhere the exact value of `term` */
    PAV_DO_GUARD   /* a; and the run has failed, for the cause numbered c, unless |a| < b */
} pav_opcode;

typedef uint32_t pav_register;

typedef struct {
    pav_opcode code;
    pav_register out, a, b, c, d;
    const pav_expr *term;
} pav_instruction;

/* The first registers are the state. Then comes the step's uniform draw. */
typedef struct {
    pav_chain_instance instance;
    GArray *instructions;
    GArray *initial;   /* of double: what each register holds at the start */
    GPtrArray *causes; /* of failure, in words */
} pav_program;

void pav_program_free(pav_program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_program, pav_program_free)

#endif
