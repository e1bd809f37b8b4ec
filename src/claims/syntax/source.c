#include "claims/syntax/source.h"

void pav_source_free(pav_source *source) {
    g_array_unref(source->claims);
    g_ptr_array_unref(source->all_names);
    pav_tree_free(source->tree);
    g_free(source);
}

const pav_symbol *pav_names_find(const pav_names *names, const char *name) {
    return names ? g_hash_table_lookup(names->by_name, name) : NULL;
}
