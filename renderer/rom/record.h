/* What a ROM's run has found out so far, beside its frames. */
#pragma once

#include "renderer/rom/findings.h"
#include "renderer/rom/log.h"
#include "renderer/rom/press.h"
#include "renderer/rom/symbols.h"
#include "vdpmodel/console/console.h"

/* The setup's ROM and the symbols last as long as the reel. Frames are counted from power-on. */
typedef struct {
    ConsoleSetup setup;
    const PressScript *script; /* likewise; its frames count from power-on */
    Symbols symbols;
    uint32_t origin; /* the frame that the user knows as 0 */
    RomLog log;
    Monitor monitor; /* as the frame played last left it */
    Findings findings;
} RomRecord;

/* As the user counts. */
static inline int64_t record_frame(const RomRecord *record, uint32_t frame) {
    return (int64_t)frame - record->origin;
}
