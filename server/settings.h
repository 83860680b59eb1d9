/* What an operator can set: one table for flags, SCROLLD_* variables and --help. */
#pragma once

#include "support/bytes.h"
#include "support/job.h"
#include "support/memory.h"

typedef struct {
    const char *listen;
    uint32_t port;
    const char *data; /* NULL where there is no home to put it in */
    bool data_is_default;
    size_t store_bytes;
    const char *token, *hosts, *proxies; /* each NULL where not given */
    bool open_store, quiet;
    uint32_t threads, workers, queue;
    uint32_t connections, client_connections;
    double client_seconds;
    size_t client_rate;
    size_t cache_bytes, art_cache_bytes, snapshot_cache_bytes, transfer_bytes;
    Limits limits;

    const char *output, *format, *symbols;
    bool strict;
    const char *junit;
    bool accept;
} Settings;

typedef enum { FOR_SERVE = 1, FOR_RENDER = 2, FOR_STORE = 4, FOR_CHECK = 8 } CommandBit;

typedef enum {
    SETTING_TEXT,
    SETTING_SWITCH,
    SETTING_COUNT,
    SETTING_BYTES,
    SETTING_SECONDS,
} SettingKind;

typedef struct {
    const char *name, *placeholder, *help;
    size_t offset;
    SettingKind kind;
    unsigned commands;
    double least, most;
    bool flag_only;
} Setting;

/* Ends with a NULL name. */
extern const Setting SETTINGS[];

Settings settings_default(void);

/* Works out the defaults that depend on the machine or on other settings. */
void settings_complete(Settings *settings, Arena *arena);

/* `source` is the flag or the variable, for the message. `text` must outlive the settings. */
bool setting_set(const Setting *setting, Settings *settings, const char *text, const char *source,
                 Job *job);

/* Such as SCROLLD_MAX_BODY. */
const char *setting_variable(const Setting *setting, Arena *arena);

/* The value as one would type it, or NULL where it has none. */
const char *setting_text(const Setting *setting, const Settings *settings, Arena *arena);
