#include "server/cli/command.h"

#include "api/render/output.h"

#include <stdio.h>

const Command COMMANDS[] = {
    {"serve", "[FLAGS]", "Serves the HTTP API and the page.", FOR_SERVE, command_serve},
    {"render", "SPEC_OR_ROM -o OUT.SUFFIX... [FLAGS]",
     "Renders without a server. - reads standard input.", FOR_RENDER, command_render},
    {"check", "SCENES.json [SCENE...] [FLAGS]",
     "Tests a ROM's or a spec's scenes against their accepted results.", FOR_CHECK, command_check},
    {"store", "list | remove ID... [--data FOLDER]", "Lists or removes stored items.", FOR_STORE,
     command_store},
    {0},
};

static void print_entry(const char *term, const char *help, const char *standard) {
    enum { TERM_WIDTH = 25 };
    if (printf("  %-*s", TERM_WIDTH, term) > TERM_WIDTH + 2) printf("\n  %*s", TERM_WIDTH, "");
    printf(standard ? " %s Default: %s.\n" : " %s\n", help, standard);
}

static const char *placeholder(const Option *option, Arena *arena) {
    if (option->kind != OPTION_IS_CHOICE) return option->kind == OPTION_IS_NUMBER ? "N" : "TEXT";
    const char *text = option->choices[0];
    for (size_t k = 1; option->choices[k]; k++)
        text = arena_printf(arena, "%s|%s", text, option->choices[k]);
    return text;
}

static void print_render_help(Arena *arena) {
    puts("\nOutputs:");
    for (const Output *output = OUTPUTS; output < OUTPUTS + OUTPUT_COUNT; output++)
        print_entry(arena_printf(arena, ".%s", output->suffix), output->help, NULL);
    puts("\nOptions:");
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        print_entry(arena_printf(arena, "--%s %s", option->name, placeholder(option, arena)),
                    option->help, NULL);
}

static void print_command_help(const Command *command) {
    Arena arena = {0};
    printf("Usage: scrolld %s %s\n%s\n", command->name, command->usage, command->help);
    if (command->bit == FOR_RENDER) print_render_help(&arena);
    puts("\nSettings:");
    const Settings defaults = settings_default();
    for (const Setting *setting = SETTINGS; setting->name; setting++)
        if (setting->commands & command->bit)
            print_entry(arena_printf(&arena, "--%s %s", setting->name,
                                     setting->placeholder ? setting->placeholder : ""),
                        setting->help, setting_text(setting, &defaults, &arena));
    printf("\nA setting%s may also be a variable, such as SCROLLD_DATA. A flag wins.\n",
           command->bit == FOR_RENDER  ? " other than --output, --format and --symbols"
           : command->bit == FOR_CHECK ? " other than --accept"
                                       : "");
    arena_free(&arena);
}

void print_help(const Command *command) {
    if (command) {
        print_command_help(command);
        return;
    }
    puts("scrolld renders Sega Mega Drive scroll effects from a JSON spec or a ROM.\n\nUsage:");
    for (command = COMMANDS; command->name; command++)
        printf("  scrolld %s %s\n      %s\n", command->name, command->usage, command->help);
    puts("  scrolld --version\n\n`scrolld COMMAND --help` lists a command's flags.");
}
