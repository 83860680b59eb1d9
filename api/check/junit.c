#include "api/check/junit.h"

#include "api/json_text.h"

#include <string.h>

/* XML has no way to hold a control character, U+FFFE, U+FFFF, or bytes that are not UTF-8. */
static void append_escaped(Buffer *out, const char *text, bool first_line_only) {
    json_t *valid = json_text_string(text);
    for (const char *at = json_string_value(valid); *at && !(first_line_only && *at == '\n'); at++)
        if (strchr("<>&\"", *at))
            buffer_printf(out, "&#%d;", *at);
        else if (strncmp(at, "\xEF\xBF", 2) == 0 && (unsigned char)at[2] >= 0xBE)
            buffer_append(out, "?", 1), at += 2;
        else
            buffer_append(out, (unsigned char)*at < ' ' && *at != '\n' ? "?" : at, 1);
    json_decref(valid);
}

static void append_case(Buffer *out, const char *suite, const CheckResult *result) {
    buffer_printf(out, "    <testcase classname=\"");
    append_escaped(out, suite, true);
    buffer_printf(out, "\" name=\"");
    append_escaped(out, result->name, true);
    buffer_printf(out, "\" time=\"%.3f\"%s>\n", result->seconds, result->findings.size ? "" : "/");
    if (!result->findings.size) return;
    const char *tag = result->unplayed ? "error" : "failure";
    buffer_printf(out, "      <%s message=\"", tag);
    append_escaped(out, (const char *)result->findings.data, true);
    buffer_printf(out, "\">");
    append_escaped(out, (const char *)result->findings.data, false);
    buffer_printf(out, "</%s>\n    </testcase>\n", tag);
}

void junit_write(const char *suite, const CheckResult *results, size_t count, Buffer *out) {
    size_t failures = 0, errors = 0;
    double seconds = 0;
    for (const CheckResult *result = results; result < results + count; result++) {
        errors += result->unplayed;
        failures += result->findings.size && !result->unplayed;
        seconds += result->seconds;
    }
    buffer_printf(out,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"");
    append_escaped(out, suite, true);
    buffer_printf(out, "\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\">\n", count,
                  failures, errors, seconds);
    for (size_t k = 0; k < count; k++) append_case(out, suite, &results[k]);
    buffer_printf(out, "  </testsuite>\n</testsuites>\n");
}
