/* What the library alone needs of `conform`. */
#ifndef PAV_NETWORKS_CONFORM_CONFORM_H
#define PAV_NETWORKS_CONFORM_CONFORM_H

#include <paverify/conform.h>

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_conform, pav_conform_free)

/* The verdict, had no step been impossible. */
pav_verdict pav_verdict_of_tests(const pav_conformance *result);

#endif
