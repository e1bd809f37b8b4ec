/* What the library alone needs of an edge list. */
#ifndef PAV_NETWORKS_GRAPH_EDGE_LIST_H
#define PAV_NETWORKS_GRAPH_EDGE_LIST_H

#include "base/status.h"

#include <paverify/edge_list.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(pav_edge_list, pav_edge_list_free)

/* The file's name in messages. */
const char *pav_edge_list_path(const pav_edge_list *list);

/* Whether nothing said which label is red, so that the smaller group was taken. */
bool pav_edge_list_red_is_guessed(const pav_edge_list *list);

#endif
