#include "server/cli/command.h"
#include "support/nearest.h"

#include <stdlib.h>
#include <string.h>

static bool read_environment(Arguments *arguments, const Command *command, Job *job) {
    for (const Setting *setting = SETTINGS; setting->name; setting++) {
        if (setting->flag_only || !(setting->commands & command->bit)) continue;
        const char *variable = setting_variable(setting, &arguments->arena);
        const char *text = getenv(variable);
        if (text && *text && !setting_set(setting, &arguments->settings, text, variable, job))
            return false;
    }
    return true;
}

static bool refuse_flag(const Command *command, const char *name, Job *job) {
    Nearest nearest = {.typed = name};
    for (const Setting *setting = SETTINGS; setting->name; setting++)
        if (setting->commands & command->bit) nearest_consider(&nearest, setting->name);
    for (size_t k = 0; command->bit == FOR_RENDER && k < OPTION_COUNT; k++)
        nearest_consider(&nearest, OPTIONS[k].name);
    return job_refuse(job, NULL, "%s has no flag \"%.60s\".%s --help lists them.", command->name,
                      name, suggest(nearest, "--", "").text);
}

static const Setting *setting_named(const Command *command, const char *name) {
    for (const Setting *setting = SETTINGS; setting->name; setting++)
        if (setting->commands & command->bit && strcmp(setting->name, name) == 0) return setting;
    return NULL;
}

typedef struct {
    const Command *command;
    char *const *next;
    uint64_t given_settings;
} Reader;

/* Takes --name VALUE, --name=VALUE, a bare --switch and -o FILE. */
static bool read_flag(Arguments *arguments, Reader *reader, const char *flag, Job *job) {
    if (strcmp(flag, "-o") == 0) flag = "--output";
    const char *start = flag + (flag[1] == '-' ? 2 : 0), *equals = strchrnul(start, '=');
    const char *name = arena_printf(&arguments->arena, "%.*s", (int)(equals - start), start);
    const Setting *setting = setting_named(reader->command, name);
    if (!setting && !(reader->command->bit == FOR_RENDER && option_named(name)))
        return refuse_flag(reader->command, name, job);

    const char *value = "";
    if (*equals)
        value = equals + 1;
    else if (setting && setting->kind == SETTING_SWITCH)
        value = "true";
    else if (*reader->next && strncmp(*reader->next, "--", 2) != 0)
        value = *reader->next++;
    if (!setting) return options_set(&arguments->options, name, value, job);

    const uint64_t bit = (uint64_t)1 << (setting - SETTINGS);
    if (setting->offset == offsetof(Settings, output))
        arguments->outputs[arguments->output_count++] = value;
    else if (reader->given_settings & bit)
        return job_refuse(job, NULL, "--%s is given twice. Give it once.", name);
    reader->given_settings |= bit;
    return setting_set(setting, &arguments->settings, value,
                       arena_printf(&arguments->arena, "--%s", name), job);
}

bool arguments_read(Arguments *arguments, const Command *command, char *const *given, Job *job) {
    *arguments = (Arguments){.settings = settings_default()};
    size_t count = 0;
    for (; given[count]; count++)
        arguments->wants_help |= !strcmp(given[count], "--help") || !strcmp(given[count], "-h");
    if (arguments->wants_help) return true;
    if (!read_environment(arguments, command, job)) return false;

    arguments->words = arena_zeroed(&arguments->arena, count, sizeof *arguments->words);
    arguments->outputs = arena_zeroed(&arguments->arena, count, sizeof *arguments->outputs);
    Reader reader = {.command = command, .next = given};
    for (bool flags_ended = false; *reader.next;) {
        const char *word = *reader.next++;
        if (flags_ended || word[0] != '-' || !word[1])
            arguments->words[arguments->word_count++] = word;
        else if (strcmp(word, "--") == 0)
            flags_ended = true;
        else if (!read_flag(arguments, &reader, word, job))
            return false;
    }
    settings_complete(&arguments->settings, &arguments->arena);
    return true;
}
