/* What is behind a ROM's reel, for its report. */
#pragma once

#include "renderer/rom/dump.h"
#include "renderer/rom/log.h"
#include "renderer/rom/press.h"
#include "renderer/rom/rom.h"
#include "vdpmodel/console/console.h"

typedef struct {
    Reel reel;
    View view;
    bool written_tables;
    Dump dump;
    PressScript script;
    ConsoleSetup setup;
    bool knows_if_it_draws;
    unsigned faults_warned_of;
    bool warned_of_table;
    RomLog log;
    Monitor outcome; /* the console's, after the frame played last */
    Console console;
} RomRun;

static inline const RomRun *rom_run_of(const Reel *reel) {
    return (const RomRun *)reel;
}
