/* Runs a cartridge on the console model, as a reel. */
#pragma once

#include "renderer/reel.h"
#include "renderer/rom/record.h"
#include "renderer/rom/snapshots.h"
#include "support/bytes.h"

typedef enum { REGION_FROM_HEADER, REGION_NTSC, REGION_PAL } RegionChoice;

typedef struct {
    FrameRange range;
    View view;
    RegionChoice region;
    bool written_tables; /* scroll values as they stand at a frame's end, not as lines used them */
    const char *press;   /* the pad script as the user typed it, or NULL */
    const char *marker;  /* a line of the log, whose frame is then the first, and 0; or NULL */
    Span symbols;        /* symbol.txt or rom.out; without `data`, none */
    SnapshotCache *snapshots; /* optional; never changes the outcome */
    RomRecord *record;        /* optional; zeroed, for the reel to fill in as it plays */
} RomOptions;

/* Takes any file that is not a spec, and refuses one that is no ROM with the cause. `file` must
 * outlive the reel. What the ROM does wrong becomes the job's warnings as its frames are played. */
Reel *rom_open(Span file, const RomOptions *options, Job *job);

/* Whether rom_open would take the file; where not, the job has the cause. */
bool rom_check(Span file, Job *job);
