/* How a DMPA graph is kept while it grows.
 *
 * Drawing a node of one group takes a list of that group's ends. The four lists share the array of
 * edges: the `source` and the `target` fields each hold the red ends from the front and the blue
 * ends from the back, as ranks within their group. Each step's outcome is what it takes to put
 * them back in order, which happens in place when someone looks at the graph. */
#ifndef PAV_NETWORKS_DMPA_SIMULATOR_GRAPH_H
#define PAV_NETWORKS_DMPA_SIMULATOR_GRAPH_H

#include "networks/dmpa/simulator/walker.h"

/* growth->own is a pav_walker. */
void pav_dmpa_add_block(pav_growth *growth, size_t length);
void pav_dmpa_order_edges(pav_growth *growth);
void pav_dmpa_list_ends(pav_growth *growth);

#endif
