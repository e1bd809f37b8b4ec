/* Runs another program, which may hang, crash or never stop printing. */
#ifndef PAV_BASE_CONTAIN_PROGRAM_H
#define PAV_BASE_CONTAIN_PROGRAM_H

#include <stdbool.h>

/* What the program prints when it is given `input`; free it with g_free. It is killed after
 * `seconds` on a stopwatch, or in time for a worker's job to finish without it, and it does not
 * outlive the caller. `finished` tells whether it came to the end of its output. */
char *pav_program_output(bool *finished, const char *const *arguments, const char *input,
                         double seconds);

#endif
