/* How the processors' instruction tests write a case. All numbers but the cycles are hexadecimal.
 */
#pragma once

#include "tests/support/test.h"

/* `before` and `after` are settings such as "d0=7F @2000=12", where @ names an address. A register
 * that `after` leaves out must be unchanged, but the program counter must be past the code. */
typedef struct {
    const char *assembly, *code, *before, *after;
    unsigned cycles;
} InstructionCase;

typedef struct {
    char name[8]; /* empty for memory */
    uint32_t address, value;
} CaseSetting;

/* Each takes the next item off the text, and is false at its end. */
bool take_setting(const char **text, CaseSetting *setting);
bool take_number(const char **text, uint32_t *number);

void check_case_value(const InstructionCase *test, const char *what, int64_t got, int64_t want);
