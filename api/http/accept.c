#include "api/http/request.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const double UNNAMED = -1;

/* `range` runs to the next comma. */
static double quality_of(const char *range) {
    for (range += strcspn(range, ";,"); *range == ';'; range += strcspn(range, ";,")) {
        range += 1 + strspn(range + 1, " \t");
        if (strncasecmp(range, "q=", 2) == 0) return strtod(range + 2, NULL);
    }
    return 1;
}

/* The highest quality that is given to `type`, or where that ends in a slash, to any under it. */
static double quality(const char *accept, const char *type) {
    const size_t length = strlen(type);
    double best = UNNAMED;
    for (const char *range = accept; *(range += strspn(range, ", \t"));
         range += strcspn(range, ","))
        if (strncasecmp(range, type, length) == 0 &&
            (type[length - 1] == '/' || strchr(",; \t", range[length])))
            best = fmax(best, quality_of(range));
    return best;
}

static double or_else(double specific, double general) {
    return specific == UNNAMED ? general : specific;
}

bool accept_prefers_picture(const char *accept) {
    const double image = quality(accept, "image/");
    if (image <= 0 || or_else(quality(accept, "image/png"), quality(accept, "image/*")) == 0)
        return false;
    const double json = or_else(
        fmax(quality(accept, "application/problem+json"), quality(accept, "application/json")),
        quality(accept, "application/*"));
    /* Java's default names images beside text/html, which no <img> asks for. */
    if (image <= fmax(json, quality(accept, "text/html"))) return false;
    return json != UNNAMED || image >= quality(accept, "*/*");
}

bool accept_takes_gzip(const char *encodings) {
    return encodings && or_else(quality(encodings, "gzip"), quality(encodings, "*")) > 0;
}
