/* Says where in the inputs a quantity's values fail. */
#ifndef PAV_NUMERICS_ACCURACY_BAD_REGIONS_H
#define PAV_NUMERICS_ACCURACY_BAD_REGIONS_H

#include <paverify/accuracy.h>

/* Sets the quantity's bad regions from its samples. A row of the passed sample stands for `weight`
 * times as many values as one of the failed. */
void pav_find_bad_regions(pav_accuracy_quantity *quantity, size_t input_count, double weight);

#endif
