/* What a BMS file says once its branches are chosen: definitions, and objects on channels. */
#pragma once

#include "renderer/source/bms/text.h"

enum { BMS_MEASURES = 1000, BMS_MAX_OBJECTS = 1000000 };

typedef enum {
    BMS_UNSEEN, /* sound, video and keys that are never drawn */
    BMS_MEASURE_LENGTH,
    BMS_HEX_BPM,
    BMS_DEFINED_BPM,
    BMS_STOP,
    BMS_NOTE,
    BMS_LONG_NOTE,
    BMS_NOTE_WITHOUT_LANE,
    BMS_SCROLL_SPEED,
} BmsRole;

BmsRole bms_role(BmsId channel);

typedef struct {
    double fraction; /* of its measure */
    uint32_t line;
    uint16_t measure;
    BmsId channel, id;
} BmsObject;

/* Held to its limits where it is used, since charts keep definitions that nothing refers to. */
typedef struct {
    double value;
    uint32_t line; /* 0 where there is none */
} BmsDefinition;

typedef struct {
    BmsObject *objects; /* by time, then channel */
    size_t object_count;
    BmsDefinition bpm, long_note_type, base;
    uint32_t bad_bpm_line; /* a #BPM that was left out, or 0 */
    BmsDefinition bpms[BMS_IDS], stops[BMS_IDS], long_note_ends[BMS_IDS];
    BmsDefinition lengths[BMS_MEASURES];
} BmsScore;

BmsScore *bms_score_read(BmsText *text, int32_t seed);
void bms_score_free(BmsScore *score);
