/* Numbers distinct names from 0. Look-ups go in batches, so that their cache misses overlap. */
#ifndef PAV_NETWORKS_GRAPH_READER_NAMES_H
#define PAV_NETWORKS_GRAPH_READER_NAMES_H

#include "base/table/digits.h"

enum { PAV_NAMES_BATCH = 64 };

/* Start from {0}, and free both arrays. A function that returns false has run out of memory. */
typedef struct {
    /* A record is a word with its number above its length, then its bytes, padded with zeros. An
     * integer has length 0 and one word. Those from `known` to `used` await their look-up. */
    uint64_t *records;
    size_t known, used, room;
    uint64_t *slots; /* a hash above 1 + the record's offset, or 0 */
    size_t slot_count;
    uint32_t count;
    struct {
        uint32_t hash;
        size_t place, slot; /* in the tokens; where the search has got to */
    } batch[PAV_NAMES_BATCH];
    size_t waiting;
} pav_node_names;

/* Asks for tokens[place] to be increased by the name's number, by the next pav_names_flush at the
 * latest. A length of 0 says that `text` is the bytes of a 64-bit integer. */
bool pav_names_ask(pav_node_names *names, uint32_t *tokens, size_t place, const char *text,
                   size_t length);
bool pav_names_flush(pav_node_names *names, uint32_t *tokens);

/* Two names that differ only in letter case, in the width of their letters or by a final full stop,
 * as "'a' and 'A'"; or NULL. Free with g_free. Nothing can be asked afterwards. */
char *pav_names_look_alikes(pav_node_names *names);

#endif
