/* g_autoptr for the simulators' objects. */
#ifndef PAV_NETWORKS_GRAPH_GROWTH_CLEANUP_H
#define PAV_NETWORKS_GRAPH_GROWTH_CLEANUP_H

#include <paverify/process.h>

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_process, pav_process_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_growth, pav_growth_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_chain, pav_chain_free)

#endif
