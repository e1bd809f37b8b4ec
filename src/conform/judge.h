/* Turns the tallies into tests, and names what fails. */
#ifndef PAV_CONFORM_JUDGE_H
#define PAV_CONFORM_JUDGE_H

#include "conform/replay.h"

#include <paverify/conform.h>

/* Fills a summary for each part, and a GArray of pav_deviation. */
void pav_judge_tallies(pav_part_summary *parts, GArray *deviations, const pav_replay *replay);

#endif
