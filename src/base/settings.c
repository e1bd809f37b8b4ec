#include "base/settings.h"

#include "base/rational.h"
#include "base/spelling.h"

#include <string.h>

static void clear_setting(void *element) {
    pav_setting *setting = element;
    mpq_clear((mpq_ptr)setting->value);
    g_free((void *)setting->value);
    g_free((void *)setting->name);
}

GArray *pav_settings_new(void) {
    GArray *settings = g_array_new(FALSE, FALSE, sizeof(pav_setting));
    g_array_set_clear_func(settings, clear_setting);
    return settings;
}

mpq_ptr pav_settings_add(GArray *settings, const char *name) {
    mpq_ptr value = g_malloc(sizeof(mpq_t));
    mpq_init(value);
    pav_setting setting = {g_strdup(name), value};
    g_array_append_val(settings, setting);
    return value;
}

pav_status pav_settings_read(const char *text, pav_setting_reader *reader, void *data,
                             pav_error *error) {
    g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n", -1);
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        char *equals = strchr(*word, '=');
        if (!equals || equals == *word)
            return pav_fail(error, PAV_INVALID, "'%.60s' is not of the form NAME=VALUE", *word);
        *equals = '\0';
        pav_error cause;
        pav_status status = reader(data, *word, equals + 1, &cause);
        if (status != PAV_OK)
            return pav_fail(error, status, "%.60s: %s", *word, cause.message);
    }
    return PAV_OK;
}

static pav_status add_number(void *settings, const char *name, const char *value,
                             pav_error *error) {
    return pav_rational_parse(pav_settings_add(settings, name), value, error);
}

pav_status pav_settings_parse(GArray *settings, const char *text, pav_error *error) {
    return pav_settings_read(text, add_number, settings, error);
}

static pav_status refuse_unknown(const pav_param_slot *slots, size_t slot_count, const char *name,
                                 pav_error *error) {
    pav_spelling spelling = {.typed = name};
    g_autoptr(GString) list = g_string_new("; the parameters are");
    const char *listed = NULL;
    for (size_t i = 0; i < slot_count; i++) {
        const char *shortest = slots[i].family ? slots[i].family : slots[i].name;
        pav_spelling_offer(&spelling, slots[i].name);
        pav_spelling_offer(&spelling, shortest);
        if (g_strcmp0(shortest, listed) != 0)
            g_string_append_printf(list, "%s %s", listed ? "," : "", shortest);
        listed = shortest;
    }
    return pav_fail(error, PAV_INVALID, "unknown parameter '%.60s'%s", name,
                    spelling.nearest ? spelling.advice : list->str);
}

static pav_status assign(pav_param_slot *slots, size_t slot_count, const pav_setting *setting,
                         pav_error *error) {
    bool known = false;
    for (size_t i = 0; i < slot_count; i++) {
        pav_param_slot *slot = &slots[i];
        if (strcmp(setting->name, slot->name) != 0 && g_strcmp0(setting->name, slot->family) != 0)
            continue;
        if (slot->set_by && strcmp(slot->set_by, setting->name) == 0)
            return pav_fail(error, PAV_INVALID, "%s is given twice", setting->name);
        if (slot->set_by)
            return pav_fail(error, PAV_INVALID, "%s and %s both set %s", slot->set_by,
                            setting->name, slot->name);
        mpq_set(slot->value, setting->value);
        slot->set_by = setting->name;
        known = true;
    }
    return known ? PAV_OK : refuse_unknown(slots, slot_count, setting->name, error);
}

/* A family none of which was given is asked for by its own, shorter name. */
static const char *name_to_ask_for(const pav_param_slot *slots, size_t slot_count,
                                   const pav_param_slot *slot) {
    for (size_t i = 0; i < slot_count; i++)
        if (slots[i].set_by && g_strcmp0(slots[i].family, slot->family) == 0)
            return slot->name;
    return slot->family ? slot->family : slot->name;
}

pav_status pav_settings_assign(pav_param_slot *slots, size_t slot_count,
                               const pav_setting *settings, size_t count, pav_error *error) {
    for (size_t i = 0; i < count; i++)
        PAV_TRY(assign(slots, slot_count, &settings[i], error));
    for (size_t i = 0; i < slot_count; i++)
        if (!slots[i].set_by && !slots[i].optional)
            return pav_fail(error, PAV_INVALID, "missing parameter %s",
                            name_to_ask_for(slots, slot_count, &slots[i]));
    return PAV_OK;
}

pav_status pav_refuse_value(const char *name, mpq_srcptr value, const char *cause,
                            pav_error *error) {
    g_autofree char *text = pav_rational_decimal_text(value);
    return pav_fail(error, PAV_INVALID, "%s = %.80s%s %s", name, text,
                    strlen(text) > 80 ? "..." : "", cause);
}

pav_status pav_require_probability(const char *name, mpq_srcptr value, pav_error *error) {
    if (mpq_sgn(value) >= 0 && mpq_cmp_ui(value, 1, 1) <= 0)
        return PAV_OK;
    return pav_refuse_value(name, value, "is a probability and must lie in [0, 1]", error);
}

pav_status pav_require_not_negative(const char *name, mpq_srcptr value, pav_error *error) {
    return mpq_sgn(value) >= 0 ? PAV_OK
                               : pav_refuse_value(name, value, "must not be negative", error);
}
