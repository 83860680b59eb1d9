/* Watches a running ROM for the everyday faults that spoil a picture without a crash.
 *
 * Nearly every program does these things once or twice while it loads a scene, to no harm. So a
 * sighting counts only if it keeps coming, or if the program runs calmly before and after it. */
#pragma once

#include "renderer/rom/tears.h"
#include "vdpmodel/console/monitor.h"

typedef enum {
    FINDING_LAG,
    FINDING_DMA_OVERRUN,
    FINDING_SPRITES_DROPPED,
    FINDING_TABLE_TORN,
    FINDING_CRAM_DOTS,
    FINDING_KINDS,
} FindingKind;

enum {
    /* What comes in this many of so many frames keeps coming. To tell that, the findings should
     * watch as many frames before those that count. */
    RECURRING_TIMES = 6,
    FINDINGS_MEMORY_FRAMES = 60,
};

typedef struct {
    uint32_t frames; /* how many had it; the rest is of the first, and unset with 0 */
    uint32_t frame;
    int line;
    bool has_pc;
    uint32_t pc;
    union {
        struct {
            uint32_t bytes, room;
        } overrun;
        struct {
            unsigned entry, sprites, pixels, width;
        } dropped;
        Tear tear;
        unsigned color; /* the CRAM entry */
    };
} Finding;

typedef struct {
    uint32_t frames[RECURRING_TIMES - 1]; /* of the last sightings, plus one; the oldest first */
    Finding in_frame;
    Finding lone; /* those that wait for calm after them */
} Sightings;

typedef struct {
    VdpObserver observer;
    Finding found[FINDING_KINDS];
    bool lagged; /* whether the frame played last is a lag frame */

    /* The rest is private. */
    Sightings sightings[FINDING_KINDS];
    uint32_t calm_frames;                       /* in a row, shown and on time */
    uint32_t lone_verdict_frame, missed_blanks; /* 0 while no lone sighting waits */
    bool began_late, ends_late;
    uint32_t late_pc;
    bool is_slow;  /* whether the main loop's present pass is one of many late ones */
    bool overfull; /* whether it sent more than a blank carries */
    int32_t blank_transfers_end;
    uint32_t blank_bytes;
    bool blank_transfer; /* whether the one under way is among them */
    bool has_sprite_pc;
    uint32_t sprite_pc;
    Tears tears;
} Findings;

void findings_start(Findings *findings);
void findings_begin_frame(Findings *findings, const Vdp *vdp);
/* A frame that does not count only shows the findings what leads up to those that do. */
void findings_end_frame(Findings *findings, const Vdp *vdp, const Monitor *monitor, bool counts);
/* After the last frame. */
void findings_finish(Findings *findings);
