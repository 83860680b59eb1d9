/* Takes the place of the C library's, which WebAssembly lacks. See attempt.c. */
#pragma once

typedef struct {
    char unused;
} jmp_buf[1];

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl*): it is the library's name */
__attribute__((import_name("abandon"))) _Noreturn void _longjmp(jmp_buf to, int value);
