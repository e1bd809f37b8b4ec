/* Turns the tallies into tests, and names what fails. */
#ifndef PAV_NETWORKS_CONFORM_DIAGNOSIS_H
#define PAV_NETWORKS_CONFORM_DIAGNOSIS_H

#include "networks/conform/replay.h"

#include <paverify/conform.h>

/* Fills a summary for each part, and a GArray of pav_deviation. */
void pav_judge_tallies(pav_part_summary *parts, GArray *deviations, const pav_replay *replay);

#endif
