#include "claims/syntax/place.h"

#include "base/excerpt.h"

pav_status pav_place_fail(pav_error *error, pav_status status, const pav_place *place,
                          const char *format, ...) {
    g_autoptr(GString) message = g_string_new(NULL);
    g_string_printf(message, "%s:%u:%u: ", place->file->path, place->line, place->column);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(message, format, arguments);
    va_end(arguments);
    pav_excerpt_append(message, place->line_start, place->start);
    return pav_fail(error, status, "%s", message->str);
}
