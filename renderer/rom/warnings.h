/* What a ROM does wrong, in words. */
#pragma once

#include "renderer/rom/record.h"
#include "vdpmodel/vdp/frame.h"

/* The code of a fault's or a finding's warning. */
const char *fault_code(FaultKind kind);
const char *finding_code(FindingKind kind);
bool fault_has_address(FaultKind kind);

void warn_of_fault(const Fault *fault, const RomRecord *record, Job *job);
void warn_of_ignored_table(const RomRecord *record, Job *job);
void warn_of_findings(const RomRecord *record, Job *job);
/* For a console that has shown nothing in all the frames that it has played. */
void warn_of_no_picture(const ConsoleState *console, const RomRecord *record, Job *job);

/* Whether every pixel of a picture has the same colour. */
bool frame_is_flat(const Frame *frame);
