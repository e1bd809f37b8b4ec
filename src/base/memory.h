/* How much memory a large job may count on. */
#ifndef PAV_BASE_MEMORY_H
#define PAV_BASE_MEMORY_H

#include "base/status.h"

/* The bytes that can be filled: what the machine has free, within the limits of the process's
 * control groups, which containers and batch systems set. `root` is "" but for tests. */
uint64_t pav_memory_available(const char *root);

/* Whether that much more address space can be had (ulimit -v). */
bool pav_memory_can_address(size_t bytes);

/* g_try_malloc for a large array that is read at random: asks for huge pages. */
void *pav_memory_try_array(size_t bytes);

#endif
