#include "base/bundle.h"

#include <string.h>

const char *pav_bundled_text(const char *path) {
    const pav_bundled_file *file = pav_bundle;
    while (file->path && strcmp(file->path, path) != 0)
        file++;
    return file->text;
}
