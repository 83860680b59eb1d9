/* A BMS chart as notes and bar lines on beats, and the beat that is played at each moment. */
#pragma once

#include "renderer/spec/asset.h"
#include "support/job.h"
#include "support/memory.h"

/* Lane 0 is the scratch, and 1 to 7 are the keys. */
enum { BMS_LANES = 8, BMS_BEATS_PER_BAR = 4 };

typedef struct {
    double beat, end; /* equal, but for a long note */
    uint8_t lane;
} BmsNote;

/* A stretch at one tempo, which is 0 during a stop. */
typedef struct {
    double seconds, beat, beats_per_second;
} BmsTempo;

typedef struct {
    BmsNote *notes;   /* in the order that they start */
    double *bars;     /* the beat on which each measure starts, then the last one's end */
    BmsTempo *tempos; /* at least one */
    size_t note_count, bar_count, tempo_count;
} BmsChart;

/* The chart lives in the arena. The seed settles #RANDOM and #SWITCH. */
bool bms_read(const Asset *file, int32_t seed, BmsChart *chart, Arena *arena, Job *job);

/* Never falls as time goes on; the last tempo holds for ever. */
double bms_beat_at(const BmsChart *chart, double seconds);
