#include "claims/simulation/program.h"

void pav_program_free(pav_program *program) {
    if (!program)
        return;
    g_array_unref(program->instructions);
    g_array_unref(program->initial);
    g_ptr_array_unref(program->causes);
    g_free(program);
}
