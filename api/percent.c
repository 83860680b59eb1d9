#include "api/percent.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

uint8_t percent_escaped_byte(const char *text) {
    if (*text != '%' || !isxdigit((unsigned char)text[1]) || !isxdigit((unsigned char)text[2]))
        return 0;
    return (uint8_t)strtol((const char[]){text[1], text[2], 0}, NULL, 16);
}

void percent_decode(char *text) {
    char *out = text;
    for (const char *in = text; *in; out++) {
        const uint8_t byte = percent_escaped_byte(in);
        *out = (char)(byte ? byte : *in);
        in += byte ? 3 : 1;
    }
    *out = '\0';
}

void percent_append_encoded(Buffer *out, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (isalnum(*at) || strchr("-_.:,", *at))
            buffer_append(out, at, 1);
        else
            buffer_printf(out, "%%%02X", *at);
}
