#include "base/finding.h"

#include "base/rational.h"

#include <string.h>

void pav_finding_init(pav_finding *finding) {
    *finding = (pav_finding){.verdict = PAV_UNDECIDED};
}

void pav_facts_clear(pav_facts *facts) {
    for (size_t i = 0; i < facts->count; i++) {
        pav_fact *fact = &facts->items[i];
        g_free(fact->name);
        g_free(fact->value);
        g_free(fact->polynomial);
        g_free(fact->low);
        g_free(fact->high);
    }
    g_clear_pointer(&facts->items, g_free);
    facts->count = 0;
}

void pav_finding_clear(pav_finding *finding) {
    g_free(finding->method);
    g_free(finding->reason);
    g_free(finding->suggestion);
    pav_facts_clear(&finding->witness);
    pav_facts_clear(&finding->evidence);
    pav_finding_init(finding);
}

void pav_finding_conclude(pav_finding *finding, pav_verdict verdict, const char *method,
                          const char *reason_format, ...) {
    /* The arguments may point into the text that they replace. */
    char *old_method = finding->method, *old_reason = finding->reason;
    va_list arguments;
    va_start(arguments, reason_format);
    finding->reason = g_strdup_vprintf(reason_format, arguments);
    va_end(arguments);
    finding->method = g_strdup(method);
    finding->verdict = verdict;
    g_free(old_method);
    g_free(old_reason);
}

bool pav_finding_is_withheld(const pav_finding *finding) {
    return finding->verdict == PAV_UNDECIDED && g_strcmp0(finding->method, PAV_METHOD_AUDIT) == 0;
}

pav_fact *pav_facts_add(pav_facts *facts, const char *name, const char *value_format, ...) {
    va_list arguments;
    va_start(arguments, value_format);
    pav_fact fact = {.name = g_strdup(name), .value = g_strdup_vprintf(value_format, arguments)};
    va_end(arguments);
    facts->items = g_renew(pav_fact, facts->items, facts->count + 1);
    facts->items[facts->count] = fact;
    return &facts->items[facts->count++];
}

pav_fact *pav_facts_add_rational(pav_facts *facts, const char *name, mpq_srcptr value) {
    g_autofree char *text = pav_rational_text(value);
    return pav_facts_add(facts, name, "%s", text);
}

const char *pav_facts_find(const pav_facts *facts, const char *name) {
    for (size_t i = 0; i < facts->count; i++)
        if (strcmp(facts->items[i].name, name) == 0)
            return facts->items[i].value;
    return NULL;
}

/* A structure goes as its bytes, and then the text of each pointer in it that is not NULL. */
static void pack_text(GString *out, const char *text) {
    if (text)
        g_string_append_len(out, text, (gssize)strlen(text) + 1);
}

static void pack_facts(GString *out, const pav_facts *facts) {
    for (size_t i = 0; i < facts->count; i++) {
        const pav_fact *fact = &facts->items[i];
        g_string_append_len(out, (const char *)fact, sizeof *fact);
        const char *texts[] = {fact->name, fact->value, fact->polynomial, fact->low, fact->high};
        for (size_t j = 0; j < G_N_ELEMENTS(texts); j++)
            pack_text(out, texts[j]);
    }
}

void pav_finding_pack(GString *out, const pav_finding *finding) {
    g_string_append_len(out, (const char *)finding, sizeof *finding);
    pack_text(out, finding->method);
    pack_text(out, finding->reason);
    pack_text(out, finding->suggestion);
    pack_facts(out, &finding->witness);
    pack_facts(out, &finding->evidence);
}

static void unpack_text(char **text, const char **packed) {
    if (!*text)
        return;
    *text = g_strdup(*packed);
    *packed += strlen(*packed) + 1;
}

static void unpack_facts(pav_facts *facts, const char **packed) {
    facts->items = g_new(pav_fact, facts->count);
    for (size_t i = 0; i < facts->count; i++) {
        pav_fact *fact = memcpy(&facts->items[i], *packed, sizeof *fact);
        *packed += sizeof *fact;
        char **texts[] = {&fact->name, &fact->value, &fact->polynomial, &fact->low, &fact->high};
        for (size_t j = 0; j < G_N_ELEMENTS(texts); j++)
            unpack_text(texts[j], packed);
    }
}

void pav_finding_unpack(pav_finding *finding, const char *packed) {
    memcpy(finding, packed, sizeof *finding);
    packed += sizeof *finding;
    unpack_text(&finding->method, &packed);
    unpack_text(&finding->reason, &packed);
    unpack_text(&finding->suggestion, &packed);
    unpack_facts(&finding->witness, &packed);
    unpack_facts(&finding->evidence, &packed);
}
