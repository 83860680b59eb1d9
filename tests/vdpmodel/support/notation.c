#include "tests/vdpmodel/support/notation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool take_number(const char **text, uint32_t *number) {
    if (!**text) return false;
    char *end;
    *number = (uint32_t)strtoul(*text, &end, 16);
    REQUIRE(end != *text);
    *text = end;
    return true;
}

bool take_setting(const char **text, CaseSetting *setting) {
    *setting = (CaseSetting){0};
    const char *name = *text + strspn(*text, " "), *equals = strchr(name, '=');
    if (!*name) return false;
    REQUIRE(equals);
    if (*name == '@')
        setting->address = (uint32_t)strtoul(name + 1, NULL, 16);
    else
        snprintf(setting->name, sizeof setting->name, "%.*s", (int)(equals - name), name);
    *text = equals + 1;
    return take_number(text, &setting->value);
}

void check_case_value(const InstructionCase *test, const char *what, int64_t got, int64_t want) {
    char text[200];
    snprintf(text, sizeof text, "after \"%s\" with \"%s\", %s", test->assembly, test->before, what);
    test_equal(got, want, text, __FILE__, __LINE__);
}
