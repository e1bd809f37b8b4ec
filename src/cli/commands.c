#include "cli/commands.h"

const pav_command *const pav_commands[] = {
    NULL,
};
