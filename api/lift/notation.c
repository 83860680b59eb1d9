#include "api/lift/notation.h"

#include "support/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DIGITS = 11, LARGEST_DENOMINATOR = 4096, LINE_LENGTH = 118 };

static bool is_whole(double number) {
    return fabs(number - round(number)) < 1e-9;
}

/* The denominator that a number is better written with, or 1. */
static double denominator_of(double number) {
    if (is_whole(number * 1e4) || is_whole(number * 1024)) return 1;
    for (unsigned denominator = 3; denominator <= LARGEST_DENOMINATOR; denominator++)
        if (is_whole(number * denominator)) return is_whole(1e8 / denominator) ? 1 : denominator;
    return 1;
}

NumberText number_text(double number) {
    NumberText result;
    const double denominator = denominator_of(number);
    if (denominator > 1)
        snprintf(result.text, sizeof result.text, "%.0f / %.0f", number * denominator, denominator);
    else
        snprintf(result.text, sizeof result.text, "%.*g", DIGITS, number + 0.0);
    return result;
}

NumberText number_words(double number) {
    NumberText result;
    if (number != 0 && fabs(number) < 0.2 && is_whole(1 / number) && !is_whole(number * 100))
        snprintf(result.text, sizeof result.text, "%s1/%.0f", number < 0 ? "-" : "",
                 fabs(1 / number));
    else
        snprintf(result.text, sizeof result.text, "%.*g",
                 fabs(number) < 1     ? 2
                 : fabs(number) < 100 ? 3
                                      : DIGITS,
                 fabs(number) < 100 ? number + 0.0 : round(number));
    return result;
}

json_t *plain_number(double number) {
    return is_whole(number) ? json_integer(llround(number)) : json_real(number);
}

json_t *number_value(double number) {
    return denominator_of(number) > 1 ? json_string(number_text(number).text)
                                      : plain_number(number);
}

void sum_add(Buffer *sum, double factor, const char *name) {
    if (factor == 0) return;
    const double size = fabs(factor);
    buffer_printf(sum, "%s", factor < 0 ? sum->size ? " - " : "-" : sum->size ? " + " : "");
    if (!name)
        buffer_printf(sum, "%s", number_text(size).text);
    else if (size == 1)
        buffer_printf(sum, "%s", name);
    else if (size < 1 && (is_whole(1 / size) || (!is_whole(size * 1e6) && is_whole(1e3 / size))))
        buffer_printf(sum, "%s / %s", name, number_text(1 / size).text);
    else
        buffer_printf(sum, "%s * %s", number_text(size).text, name);
}

json_t *sum_value(Buffer *sum) {
    const char *text = sum->size ? (const char *)sum->data : "0";
    char *end = NULL;
    const double number = strtod(text, &end);
    json_t *value = *end ? json_string(text) : plain_number(number);
    buffer_free(sum);
    return value;
}

static size_t flat_length(json_t *value) {
    return json_dumpb(value, NULL, 0, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DIGITS));
}

static void lay_out(Buffer *out, json_t *value, int depth, size_t column);

/* Numbers and keyframes fill their lines. Effects get one each. */
static void lay_out_array(Buffer *out, json_t *array, int depth) {
    size_t index = 0, column = LINE_LENGTH;
    json_t *item = NULL;
    json_array_foreach(array, index, item) {
        const size_t length = flat_length(item) + 2;
        const bool breaks = json_is_object(item) || column + length > LINE_LENGTH;
        buffer_printf(out, "%s%s%*s", index ? "," : "[", breaks ? "\n" : "",
                      breaks ? 2 * depth + 2 : 1, "");
        if (breaks) column = 2 * (size_t)depth + 2;
        lay_out(out, item, depth + 1, column);
        column += length;
    }
    buffer_printf(out, "\n%*s]", 2 * depth, "");
}

static void lay_out(Buffer *out, json_t *value, int depth, size_t column) {
    const size_t length = flat_length(value);
    const bool fits = depth > 0 && column + length <= LINE_LENGTH;
    if (fits || !(json_array_size(value) || json_object_size(value))) {
        json_dumpb(value, (char *)buffer_extend(out, length), length,
                   JSON_ENCODE_ANY | JSON_REAL_PRECISION(DIGITS));
    } else if (json_is_array(value)) {
        lay_out_array(out, value, depth);
    } else {
        const char *key = NULL, *before = "{";
        json_t *member = NULL;
        json_object_foreach(value, key, member) {
            buffer_printf(out, "%s\n%*s\"%s\": ", before, 2 * depth + 2, "", key);
            lay_out(out, member, depth + 1, 2 * (size_t)depth + 6 + strlen(key));
            before = ",";
        }
        buffer_printf(out, "\n%*s}", 2 * depth, "");
    }
}

void append_laid_out(Buffer *out, json_t *value) {
    lay_out(out, value, 0, 0);
    buffer_append(out, "\n", 1);
}
