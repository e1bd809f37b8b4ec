/* The last resort where memory runs out in work whose size could not be told ahead. */
#ifndef PAV_CLI_EXHAUSTION_H
#define PAV_CLI_EXHAUSTION_H

/* GMP, FLINT and GLib would abort, and Jansson would leave values out. After this call, the process
 * names the cause and calls `leave`, which must not return, with PAV_EXIT_USAGE. In a worker
 * process, only its claim is lost. */
void pav_exit_when_memory_runs_out(void (*leave)(int status));

#endif
