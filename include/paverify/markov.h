/* Runs of a Markov chain that a claims file defines with `process`. */
#ifndef PAVERIFY_MARKOV_H
#define PAVERIFY_MARKOV_H

#include <paverify/base.h>

/* A process at given values of its parameters. It is only read, so threads may share it. */
typedef struct pav_markov pav_markov;

/* Reads the process `name` of the claims file at `path`, which may be "-". `settings` has a
 * NAME=VALUE for each other variable that it uses, parted by spaces.
 *
 * The process is checked as for a claim, in a worker process: a start outside the domains, chances
 * that are negative or do not total 1, and a step that leaves the domains give PAV_INVALID, with a
 * witness in the message. */
PAV_API pav_status pav_markov_read(pav_markov **chain, const char *path, const char *name,
                                   const char *settings, const pav_control *control,
                                   pav_error *error);
PAV_API void pav_markov_free(pav_markov *chain);

/* NULL, or which of those checks was not settled. Each step of a run then checks its chances. */
PAV_API const char *pav_markov_caveat(const pav_markov *chain);

/* The variables of the state, in the order of `start`. */
PAV_API size_t pav_markov_size(const pav_markov *chain);
PAV_API const char *pav_markov_variable(const pav_markov *chain, size_t index);
PAV_API bool pav_markov_is_whole(const pav_markov *chain, size_t index);

typedef struct {
    uint64_t seed, first_run, runs;
    const uint64_t *checkpoints; /* rising numbers of steps; the last is the length of a run */
    size_t checkpoint_count;
    /* Gets each state, in order of run and then of steps, in one thread at a time. Whole variables
     * are exact. False stops the work. */
    bool (*take)(void *data, uint64_t run, uint64_t steps, const double *state);
    void *data;
} pav_markov_plan;

/* A run depends on the seed and its number alone. The first that cannot go on, as where a whole
 * variable reaches 2^53, ends the work with PAV_LIMIT after all earlier states. When the progress
 * callback stops the work, every state already made is still handed over. */
PAV_API pav_status pav_markov_simulate(const pav_markov *chain, const pav_markov_plan *plan,
                                       const pav_control *control, pav_error *error);

#endif
