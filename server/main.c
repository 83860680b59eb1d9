#include "server/cli/command.h"
#include "support/nearest.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int run(const Command *command, char *const *given) {
    Job job;
    job_start(&job, &DEFAULT_LIMITS, 1);
    Arguments arguments;
    int status = EXIT_SUCCESS;
    if (!arguments_read(&arguments, command, given, &job))
        status = complain(EXIT_USAGE, "%s", job.problem.detail);
    else if (arguments.wants_help)
        print_help(command);
    else
        status = command->run(&arguments);
    arena_free(&arguments.arena);
    return status;
}

int main(int argc, char **argv) {
    /* A limit on the size of files is then a failed write, which is cleared up and reported. */
    signal(SIGXFSZ, SIG_IGN);
    if (argc < 2)
        return complain(EXIT_USAGE,
                        "Give a command: serve, render, check or store. --help tells more.");
    const char *word = argv[1];
    if (strcmp(word, "--version") == 0) {
        puts("scrolld " SCROLLD_VERSION);
        return EXIT_SUCCESS;
    }
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0) {
        print_help(NULL);
        return EXIT_SUCCESS;
    }
    Nearest nearest = {.typed = word};
    for (const Command *command = COMMANDS; command->name; command++) {
        if (strcmp(word, command->name) == 0) return run(command, argv + 2);
        nearest_consider(&nearest, command->name);
    }
    return complain(EXIT_USAGE, "There is no command \"%.60s\".%s --help lists them.", word,
                    suggest(nearest, "", "").text);
}
