/* A shell command that turns a table of inputs into a table of outputs, as the code under test. */
#ifndef PAV_CLI_CODE_COMMAND_H
#define PAV_CLI_CODE_COMMAND_H

#include "cli/code/child.h"
#include "numerics/accuracy/precision.h"
#include "numerics/accuracy/subject.h"

typedef struct {
    const char *line;
    pav_subject *subject;
    pav_accuracy_type type;
    pav_child_limits limits;
    GPtrArray *outputs; /* the names that a batch without outputs has learnt */
    pav_precision precisions[PAV_ACCURACY_MAX_OUTPUTS]; /* over all rounds; zeros at first */
} pav_command_code;

/* Its data is a pav_command_code. A batch without outputs serves to learn their names. */
pav_accuracy_code pav_command_run;

#endif
