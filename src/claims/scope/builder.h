/* Makes unfolded nodes within the limits on size. Each function passes NULL on, and gives it where
 * it fails. */
#ifndef PAV_CLAIMS_SCOPE_BUILDER_H
#define PAV_CLAIMS_SCOPE_BUILDER_H

#include "claims/syntax/source.h"

enum { PAV_MAX_UNFOLDED_DEPTH = 15000 };

typedef struct {
    pav_source *source;
    GHashTable *laws;    /* by random variable: its `mass` or `density`, unfolded */
    const char *problem; /* of the last failure, unless that was a limit on size */
} pav_builder;

/* Reports the last failure at that place. */
pav_status pav_builder_fail(const pav_builder *b, const pav_place *place, pav_error *error);

const pav_node *pav_build(pav_builder *b, pav_node shape);

#define PAV_BUILD(b, kind_, ...)                                                                   \
    pav_build(b, (pav_node){.kind = PAV_NODE_##kind_,                                              \
                            .operands = (const pav_node *[]){__VA_ARGS__},                         \
                            .count = sizeof((const pav_node *[]){__VA_ARGS__}) / sizeof(void *)})

const pav_node *pav_build_integer(pav_builder *b, long value);
const pav_node *pav_build_compare(pav_builder *b, const pav_node *left, pav_signs signs,
                                  const pav_node *right);

/* A function of the table, at one argument or two. */
const pav_node *pav_build_call(pav_builder *b, const char *function, const pav_node *first,
                               const pav_node *second);

/* A new variable; and one that is a binder's own. */
const pav_node *pav_build_variable(pav_builder *b, pav_declared declared);
const pav_node *pav_build_own(pav_builder *b, pav_declared declared);

/* `node` with the images in the place of variables, all at once. `images` gains entries. What the
 * users of `file` have bound is held fixed; `file` may be NULL. */
const pav_node *pav_rebind(pav_builder *b, const pav_node *node, GHashTable *images,
                           const pav_file *file);

/* The same for each from[i] and to[i]. */
const pav_node *pav_build_with(pav_builder *b, const pav_node *node, const pav_node *const *from,
                               const pav_node *const *to, size_t count);

/* The same with each variable of a `for` clause in the place of the one that it replaces. */
const pav_node *pav_rebind_for(pav_builder *b, const pav_node *node, const pav_node *const *locals,
                               size_t count);

#endif
