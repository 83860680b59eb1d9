/* Numbers, sums and whole specs, written as a person would. */
#pragma once

#include "support/bytes.h"

#include <jansson.h>

typedef struct {
    char text[40];
} NumberText;

/* For an expression: "0.6", or "1 / 3" where decimals would not end. */
NumberText number_text(double number);
/* For a sentence: two or three digits, or a small number's "1/64". */
NumberText number_words(double number);

json_t *plain_number(double number);
/* As a spec's value, so a third is an expression. */
json_t *number_value(double number);

/* Adds `factor` times `name` to the expression in `sum`. A NULL name counts as 1. */
void sum_add(Buffer *sum, double factor, const char *name);
/* Frees the sum. It becomes a number where it is one. */
json_t *sum_value(Buffer *sum);

/* Appends the value with whatever fits a line on one line. */
void append_laid_out(Buffer *out, json_t *value);
