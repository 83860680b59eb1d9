#include "server/cli/command.h"
#include "server/http/daemon.h"
#include "server/store/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>

static void announce(const Settings *settings, const Listener *listener) {
    const AddressText address = address_text(listener->address);
    char url[sizeof address + 20];
    snprintf(url, sizeof url, strchr(address.text, ':') ? "http://[%s]:%u" : "http://%s:%u",
             address.text, listener->port);
    printf("scrolld " SCROLLD_VERSION " is listening on %s\n"
           "Open that address in a browser, or try:\n"
           "  curl -o wave.gif %s/v1/render.gif --data-binary "
           "'{\"planes\": {\"a\": {\"effects\": [{\"type\": \"wave\", \"amplitude\": 16}]}}}'\n",
           url, url);
    const bool reachable = !address_is_loopback(listener->address) || settings->proxies;
    if (reachable && !settings->token && !settings->open_store)
        puts(
            "Storing is off: other machines can connect, and there is no --token or --open-store.");
    fflush(stdout);
}

/* Rendering needs no store, so a default folder that cannot be made is no reason to stop. */
static bool prepare_store(const Settings *settings) {
    if (!settings->data)
        return complain(true, "Nothing can be stored: there is no home folder and no --data.");
    Job job;
    job_start(&job, &DEFAULT_LIMITS, 1);
    const StoreStatus status = store_prepare(&(Store){settings->data, settings->store_bytes}, &job);
    return status == STORE_OK || complain(settings->data_is_default && status != STORE_OTHER_FORMAT,
                                          "Cannot store in %s: %s. --data names another folder.",
                                          settings->data, store_status_text(status));
}

/* Half of the descriptors are for connections; the rest are for the store and for connections
 * that are being closed. */
static void fit_descriptor_limit(Settings *settings) {
    enum { SPARE = 32 };
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    const rlim_t half = limit.rlim_cur / 2, room = half - MIN(SPARE, half / 2);
    if (room >= settings->connections) return;
    settings->connections = (uint32_t)room;
    complain(0, "The limit on open files leaves room for %u connections.", settings->connections);
}

static int serve(const Settings *settings, const Networks *proxies, Job *job) {
    Listener listener;
    if (!prepare_store(settings)) return EXIT_REFUSED;
    if (listener_open(settings->listen, settings->port, &listener, job) &&
        daemon_run(settings, proxies, &listener, announce, job))
        return EXIT_SUCCESS;
    return complain(EXIT_REFUSED, "%s", job->problem.detail);
}

int command_serve(const Arguments *arguments) {
    Settings settings = arguments->settings;
    if (arguments->word_count)
        return complain(EXIT_USAGE, "serve takes only flags, not \"%s\".", arguments->words[0]);
    if (settings.token && settings.open_store)
        return complain(EXIT_USAGE, "Give either --token or --open-store, not both.");
    if (settings.token && strpbrk(settings.token, " \t\r\n"))
        return complain(EXIT_USAGE, "The token holds a space or a line end, so no request could "
                                    "carry it. Was it read from a file that ends with one?");
    fit_descriptor_limit(&settings);
    Job job;
    job_start(&job, &settings.limits, 1);
    Arena arena = {0};
    Networks proxies;
    const int status = networks_read(settings.proxies, &arena, &proxies, &job)
                           ? serve(&settings, &proxies, &job)
                           : complain(EXIT_USAGE, "--proxies: %s", job.problem.detail);
    arena_free(&arena);
    return status;
}
