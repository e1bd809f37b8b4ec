#include "claims/calculus/facts.h"

#include "base/bundle.h"

typedef struct {
    pav_source *source;
    pav_standard_fact *facts;
} family_file;

/* The facts are part of the program, and so is a mistake in them. */
static family_file *read_family(const char *family) {
    g_autofree char *path = g_strdup_printf("verify/facts/%s.claims", family);
    family_file *file = g_new(family_file, 1);
    pav_error error;
    pav_status status = pav_source_parse(&file->source, path, pav_bundled_text(path), true, &error);
    g_assert(status == PAV_OK);
    const GArray *claims = file->source->claims;
    pav_unfolder *unfolder = pav_unfolder_new(file->source);
    file->facts = g_new0(pav_standard_fact, claims->len + 1);
    for (guint i = 0; i < claims->len; i++) {
        pav_standard_fact *fact = &file->facts[i];
        fact->claim = &g_array_index(claims, pav_claim, i);
        status = pav_statement_make(&fact->statement, unfolder, fact->claim, &error);
        g_assert(status == PAV_OK);
    }
    pav_unfolder_free(unfolder);
    return file;
}

const pav_standard_fact *pav_facts_of(const char *family) {
    static GMutex lock;
    static GHashTable *files;
    g_mutex_lock(&lock);
    files = files ? files : g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(files, family))
        g_hash_table_insert(files, g_strdup(family), read_family(family));
    const pav_standard_fact *facts =
        ((const family_file *)g_hash_table_lookup(files, family))->facts;
    g_mutex_unlock(&lock);
    return facts;
}
