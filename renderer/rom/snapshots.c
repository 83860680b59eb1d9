#include "renderer/rom/snapshots.h"

#include "support/memory.h"

#include <pthread.h>
#include <string.h>
#include <sys/param.h>

/* Few enough to search one by one. */
enum { MOST_SNAPSHOTS = 1024 };

typedef struct {
    uint8_t machine[SHA256_DIGEST_SIZE], presses[SHA256_DIGEST_SIZE];
    uint32_t frames;
    uint64_t last_use; /* 0: empty */
} Label;

typedef struct {
    ConsoleState state;
    RomLog log;
} Snapshot;

/* The labels lie apart, so that a search leaves the pages of empty snapshots untouched. */
struct SnapshotCache {
    pthread_mutex_t lock;
    uint64_t uses;
    size_t count;
    Label *labels;
    Snapshot *snapshots;
};

SnapshotCache *snapshot_cache_new(size_t bytes) {
    const size_t count = MIN(bytes / (sizeof(Label) + sizeof(Snapshot)), (size_t)MOST_SNAPSHOTS);
    if (!count) return NULL;
    SnapshotCache *cache = memory_zeroed(1, sizeof *cache);
    pthread_mutex_init(&cache->lock, NULL);
    cache->count = count;
    cache->labels = memory_zeroed(count, sizeof(Label));
    cache->snapshots = memory_resized(NULL, count, sizeof(Snapshot));
    return cache;
}

void snapshot_cache_free(SnapshotCache *cache) {
    if (!cache) return;
    pthread_mutex_destroy(&cache->lock);
    memory_free(cache->labels);
    memory_free(cache->snapshots);
    memory_free(cache);
}

RunKey run_key(const ConsoleSetup *setup, const PressScript *script) {
    RunKey key = {.script = script};
    const uint8_t console[] = {setup->pal, setup->japanese, setup->six_buttons};
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, sizeof console, console);
    sha256_update(&hash, setup->rom_size, setup->rom);
    sha256_digest(&hash, sizeof key.machine, key.machine);
    return key;
}

static Label label_of(const RunKey *key, uint32_t frames) {
    Label label = {.frames = frames};
    memcpy(label.machine, key->machine, sizeof label.machine);
    press_digest(key->script, frames, label.presses);
    return label;
}

static bool same_run(const Label *a, const Label *b) {
    return a->frames == b->frames && memcmp(a->machine, b->machine, sizeof a->machine) == 0 &&
           memcmp(a->presses, b->presses, sizeof a->presses) == 0;
}

static bool belongs_to(const Label *label, const RunKey *key) {
    if (memcmp(label->machine, key->machine, sizeof key->machine) != 0) return false;
    const Label own = label_of(key, label->frames);
    return same_run(label, &own);
}

bool snapshot_find(SnapshotCache *cache, const RunKey *key, uint32_t frames, ConsoleState *state,
                   RomLog *log) {
    pthread_mutex_lock(&cache->lock);
    Label *best = NULL;
    for (Label *label = cache->labels; label < cache->labels + cache->count; label++)
        if (label->last_use && label->frames <= frames && (!best || label->frames > best->frames) &&
            belongs_to(label, key))
            best = label;
    if (best) {
        const Snapshot *snapshot = &cache->snapshots[best - cache->labels];
        best->last_use = ++cache->uses;
        *state = snapshot->state;
        log_copy_lines(log, &snapshot->log);
    }
    pthread_mutex_unlock(&cache->lock);
    return best != NULL;
}

void snapshot_keep(SnapshotCache *cache, const RunKey *key, const ConsoleState *state,
                   const RomLog *log) {
    const Label label = label_of(key, state->monitor.frame);
    pthread_mutex_lock(&cache->lock);
    Label *place = cache->labels;
    for (Label *other = place; other < cache->labels + cache->count; other++)
        if (!same_run(place, &label) &&
            (same_run(other, &label) || other->last_use < place->last_use))
            place = other;
    Snapshot *snapshot = &cache->snapshots[place - cache->labels];
    *place = label;
    place->last_use = ++cache->uses;
    snapshot->state = *state;
    log_copy_lines(&snapshot->log, log);
    pthread_mutex_unlock(&cache->lock);
}
