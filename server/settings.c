#include "server/settings.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define AT(member) offsetof(Settings, member)
#define TEXT(member, commands) AT(member), SETTING_TEXT, commands, 0, 0, false
#define SWITCH(member, commands) AT(member), SETTING_SWITCH, commands, 0, 0, false
#define NUMBER(kind, member, commands, least, most)                                                \
    AT(member), SETTING_##kind, commands, least, most, false
#define GIB 1073741824.0
#define ANY_SIZE ((double)(SIZE_MAX >> 1))

enum { FOR_JOBS = FOR_SERVE | FOR_RENDER | FOR_CHECK };

const Setting SETTINGS[] = {
    {"output", "FILE", "Where to write, also as -o, once for each output. - is standard output.",
     AT(output), SETTING_TEXT, FOR_RENDER, .flag_only = true},
    {"format", "SUFFIX", "The output, where FILE's name does not tell it.", AT(format),
     SETTING_TEXT, FOR_RENDER, .flag_only = true},
    {"symbols", "FILE", "A ROM's symbol.txt or rom.out, for names and a profile.", AT(symbols),
     SETTING_TEXT, FOR_RENDER, .flag_only = true},
    {"strict", NULL, "Treats warnings as errors, and then writes nothing.",
     SWITCH(strict, FOR_RENDER)},
    {"accept", NULL, "Makes this run's pictures and tables the expected ones.", AT(accept),
     SETTING_SWITCH, FOR_CHECK, .flag_only = true},
    {"junit", "FILE", "Also writes the results as JUnit XML.", TEXT(junit, FOR_CHECK)},
    {"listen", "ADDRESS", "The address to listen on.", TEXT(listen, FOR_SERVE)},
    {"port", "N", "The port; 0 picks a free one.", NUMBER(COUNT, port, FOR_SERVE, 0, 65535)},
    {"data", "FOLDER", "The store. Default: $XDG_DATA_HOME/scrolld.",
     TEXT(data, FOR_JOBS | FOR_STORE)},
    {"store-size", "BYTES", "The store's quota.",
     NUMBER(BYTES, store_bytes, FOR_SERVE, 0, ANY_SIZE)},
    {"token", "TEXT", "The bearer token that storing needs.", TEXT(token, FOR_SERVE)},
    {"open-store", NULL, "Lets anyone who can connect store, with no token.",
     SWITCH(open_store, FOR_SERVE)},
    {"hosts", "NAMES", "This service's host names, from which its page may store.",
     TEXT(hosts, FOR_SERVE)},
    {"proxies", "NETWORKS", "Proxies whose X-Forwarded-For is believed, as 10.0.0.0/8,::1.",
     TEXT(proxies, FOR_SERVE)},
    {"quiet", NULL, "Logs no requests.", SWITCH(quiet, FOR_SERVE)},
    {"threads", "N", "Processors to render on. Default: all that are allowed.",
     NUMBER(COUNT, threads, FOR_JOBS, 1, 1024)},
    {"workers", "N", "Jobs at once; one client gets all but one. Default: threads + 1.",
     NUMBER(COUNT, workers, FOR_SERVE, 1, 1025)},
    {"queue", "N", "Jobs that may wait for a worker.", NUMBER(COUNT, queue, FOR_SERVE, 0, 65536)},
    {"connections", "N", "Open connections.", NUMBER(COUNT, connections, FOR_SERVE, 1, 1e6)},
    {"client-connections", "N", "One client's share of them. Default: a quarter.",
     NUMBER(COUNT, client_connections, FOR_SERVE, 1, 1e6)},
    {"client-seconds", "SECONDS", "How long a client may idle, or take over its headers.",
     NUMBER(SECONDS, client_seconds, FOR_SERVE, 0.1, 86400)},
    {"client-rate", "BYTES", "The least that a client must send or read each second.",
     NUMBER(BYTES, client_rate, FOR_SERVE, 1, GIB)},
    {"cache-size", "BYTES", "Memory for finished answers.",
     NUMBER(BYTES, cache_bytes, FOR_SERVE, 0, ANY_SIZE)},
    {"art-cache-size", "BYTES", "Memory for imported art.",
     NUMBER(BYTES, art_cache_bytes, FOR_SERVE, 0, ANY_SIZE)},
    {"snapshot-cache-size", "BYTES", "Memory for ROM runs to resume from.",
     NUMBER(BYTES, snapshot_cache_bytes, FOR_SERVE, 0, ANY_SIZE)},
    {"transfer-size", "BYTES", "Memory for bodies and uncached answers on their way.",
     NUMBER(BYTES, transfer_bytes, FOR_SERVE, 1, ANY_SIZE)},
    {"max-url", "BYTES", "The longest URL.",
     NUMBER(BYTES, limits.url_bytes, FOR_SERVE, 64, GIB / 1024)},
    {"max-body", "BYTES", "The largest body or input file, also once inflated.",
     NUMBER(BYTES, limits.body_bytes, FOR_JOBS, 1, GIB)},
    {"max-answer", "BYTES", "The largest output.",
     NUMBER(BYTES, limits.answer_bytes, FOR_JOBS, 1, 2 * GIB)},
    {"max-frames", "N", "The most frames in one output.",
     NUMBER(COUNT, limits.frames, FOR_JOBS, 1, 1e7)},
    {"max-last-frame", "N", "The latest frame that can be asked for.",
     NUMBER(COUNT, limits.last_frame, FOR_JOBS, 0, 1e7)},
    {"max-image-side", "N", "The longest side of an image, in pixels.",
     NUMBER(COUNT, limits.image_side, FOR_JOBS, 1, 1e6)},
    {"max-image-pixels", "N", "The most pixels in a spec's images.",
     NUMBER(COUNT, limits.image_pixels, FOR_JOBS, 1, 1e9)},
    {"job-seconds", "SECONDS", "How long a job may run, and how long it may wait to.",
     NUMBER(SECONDS, limits.job_seconds, FOR_JOBS, 0.001, 86400)},
    {"job-memory", "BYTES", "All the memory that one job may take.",
     NUMBER(BYTES, limits.job_memory, FOR_JOBS, 1 << 20, ANY_SIZE)},
    {0},
};

Settings settings_default(void) {
    return (Settings){
        .listen = "127.0.0.1",
        .port = 8080,
        .store_bytes = 1 << 30,
        .queue = 64,
        .connections = 2048,
        .client_seconds = 10,
        .client_rate = 2 << 10,
        .cache_bytes = 128 << 20,
        .art_cache_bytes = 24 << 20,
        .snapshot_cache_bytes = 32 << 20,
        .transfer_bytes = 512 << 20,
        .limits = DEFAULT_LIMITS,
    };
}

static uint32_t allowed_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed)
                                                               : CPU_SETSIZE;
}

static const char *default_data_folder(Arena *arena) {
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    /* The XDG specification has a relative path ignored. */
    if (data && *data == '/') return arena_printf(arena, "%s/scrolld", data);
    return home && *home ? arena_printf(arena, "%s/.local/share/scrolld", home) : NULL;
}

void settings_complete(Settings *settings, Arena *arena) {
    settings->data_is_default = !settings->data;
    if (!settings->data) settings->data = default_data_folder(arena);
    if (!settings->threads) settings->threads = allowed_processors();
    if (!settings->workers) settings->workers = settings->threads + 1;
    if (!settings->client_connections)
        settings->client_connections = (settings->connections + 3) / 4;
}

static const char UNITS[] = "KMGT";

/* NAN where the text is no number of that kind. */
static double read_number(SettingKind kind, const char *text) {
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || strspn(text, "0123456789.") != (size_t)(end - text)) return NAN;
    const char *unit = *end ? strchr(UNITS, toupper((unsigned char)*end)) : NULL;
    if (kind == SETTING_BYTES && unit) {
        number = floor(ldexp(number, 10 * (int)(unit - UNITS + 1)));
        end += strcasecmp(end + 1, "iB") == 0 ? 3 : 1;
    }
    return *end || (kind != SETTING_SECONDS && number != floor(number)) ? NAN : number;
}

static bool set_switch(bool *value, const char *text, const char *source, Job *job) {
    static const char *const WORDS[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    for (size_t k = 0; k < COUNT_OF(WORDS); k++)
        if (strcasecmp(text, WORDS[k]) == 0) {
            *value = k % 2;
            return true;
        }
    return job_refuse(job, NULL, "%s takes true or false, not \"%.60s\".", source, text);
}

bool setting_set(const Setting *setting, Settings *settings, const char *text, const char *source,
                 Job *job) {
    void *value = (char *)settings + setting->offset;
    if (!*text) return job_refuse(job, NULL, "%s needs a value.", source);
    if (setting->kind == SETTING_SWITCH) return set_switch(value, text, source, job);
    if (setting->kind == SETTING_TEXT) {
        *(const char **)value = text;
        return true;
    }
    const double number = read_number(setting->kind, text);
    if (!(number >= setting->least && number <= setting->most))
        return job_refuse(job, NULL, "%s takes %s from %.10g to %.10g, not \"%.60s\".", source,
                          setting->kind == SETTING_BYTES   ? "bytes, such as 4096, 64K, 16M or 1G,"
                          : setting->kind == SETTING_COUNT ? "a whole number"
                                                           : "seconds",
                          setting->least, setting->most, text);
    if (setting->kind == SETTING_COUNT) *(uint32_t *)value = (uint32_t)number;
    if (setting->kind == SETTING_BYTES) *(size_t *)value = (size_t)number;
    if (setting->kind == SETTING_SECONDS) *(double *)value = number;
    return true;
}

const char *setting_variable(const Setting *setting, Arena *arena) {
    char *name = arena_printf(arena, "SCROLLD_%s", setting->name);
    for (char *letter = name; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    return name;
}

static const char *bytes_text(size_t bytes, Arena *arena) {
    size_t unit = 0;
    for (; bytes && bytes % 1024 == 0 && UNITS[unit]; unit++) bytes /= 1024;
    return arena_printf(arena, "%zu%.1s", bytes, unit ? &UNITS[unit - 1] : "");
}

const char *setting_text(const Setting *setting, const Settings *settings, Arena *arena) {
    const void *value = (const char *)settings + setting->offset;
    switch (setting->kind) {
    case SETTING_TEXT: return *(const char *const *)value;
    case SETTING_BYTES: return bytes_text(*(const size_t *)value, arena);
    case SETTING_SECONDS: return arena_printf(arena, "%g", *(const double *)value);
    case SETTING_COUNT:
        if (*(const uint32_t *)value < setting->least) return NULL;
        return arena_printf(arena, "%" PRIu32, *(const uint32_t *)value);
    default: return NULL;
    }
}
