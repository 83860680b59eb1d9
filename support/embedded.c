#include "support/embedded.h"

#include <string.h>

Span embedded_file(const char *path) {
    const EmbeddedFile *file = EMBEDDED_FILES;
    while (file->path && strcmp(file->path, path) != 0) file++;
    return file->bytes;
}
