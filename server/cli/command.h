/* The program's commands, and what the command line gave them. */
#pragma once

#include "api/render/options.h"
#include "server/io.h"
#include "server/settings.h"

enum { EXIT_REFUSED = 1, EXIT_USAGE = 2 };

typedef struct {
    Settings settings;
    RenderOptions options;
    const char **words; /* the arguments that are not flags */
    size_t word_count;
    const char **outputs; /* each -o */
    size_t output_count;
    bool wants_help;
    Arena arena;
} Arguments;

typedef struct {
    const char *name, *usage, *help;
    CommandBit bit;
    int (*run)(const Arguments *arguments);
} Command;

/* Ends with a NULL name. */
extern const Command COMMANDS[];

int command_serve(const Arguments *arguments);
int command_render(const Arguments *arguments);
int command_check(const Arguments *arguments);
int command_store(const Arguments *arguments);

/* Reads the environment, then `given`, which ends with NULL. Free the arena whatever happens. */
bool arguments_read(Arguments *arguments, const Command *command, char *const *given, Job *job);

/* Of the whole program where `command` is NULL. */
void print_help(const Command *command);
