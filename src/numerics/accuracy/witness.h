/* Proves that some input in a box gives a value: by finding that input, or two inputs with the
 * value between theirs and no jump on the way. */
#ifndef PAV_NUMERICS_ACCURACY_WITNESS_H
#define PAV_NUMERICS_ACCURACY_WITNESS_H

#include "numerics/accuracy/exclude.h"
#include "numerics/accuracy/oracle.h"

/* A function of `input_count` inputs. */
typedef struct {
    size_t input_count;
    void *data;
    pav_exact (*at)(void *data, const pav_ball *point);
    bool (*is_continuous)(void *data, const pav_input_box *box); /* may be NULL */
} pav_probe;

/* Whether an exact value is shown to be one that the target stands for. */
bool pav_target_is_hit(const pav_target *target, const pav_exact *exact);

/* Tries what works wherever the function is nearly linear. Unless it succeeds, it sets `weights` to
 * the change along each side. `central`, unless NULL, is the value at the box's centre. */
bool pav_witness_nearby(double *weights, const pav_probe *probe, const pav_input_box *box,
                        const pav_target *target, const pav_exact *central);

/* Searches the whole box, at a cost of some hundreds of values. */
bool pav_witness_anywhere(const pav_probe *probe, const pav_input_box *box,
                          const pav_target *target);

#endif
