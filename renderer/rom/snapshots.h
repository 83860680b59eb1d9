/* Runs that a daemon can go on from, so that a late frame need not be reached from power-on again.
 * The least recently used makes way. Safe to share between threads. */
#pragma once

#include "renderer/rom/log.h"
#include "renderer/rom/press.h"
#include "vdpmodel/console/console.h"

typedef struct SnapshotCache SnapshotCache;

/* It never takes more than `bytes`, and none of that from a job's memory. NULL where that is too
 * little for one snapshot. */
SnapshotCache *snapshot_cache_new(size_t bytes);
void snapshot_cache_free(SnapshotCache *cache);

/* All that decides how a run goes. */
typedef struct {
    uint8_t machine[SHA256_DIGEST_SIZE]; /* of the ROM, the region and the pads */
    const PressScript *script;
} RunKey;

RunKey run_key(const ConsoleSetup *setup, const PressScript *script);

/* Copies out the latest snapshot of this run that has played at most `frames`, if there is one.
 * What the script presses after a snapshot does not matter to it. */
bool snapshot_find(SnapshotCache *cache, const RunKey *key, uint32_t frames, ConsoleState *state,
                   RomLog *log);

/* The log must not have reached its `first_frame`, so that it holds the same for any run. */
void snapshot_keep(SnapshotCache *cache, const RunKey *key, const ConsoleState *state,
                   const RomLog *log);
