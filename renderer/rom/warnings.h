/* What a ROM does wrong, in words. */
#pragma once

#include "support/job.h"
#include "vdpmodel/console/console.h"

/* The code of a fault's warning. */
const char *fault_code(FaultKind kind);
bool fault_has_address(FaultKind kind);

void warn_of_fault(const Fault *fault, Job *job);
void warn_of_ignored_table(const Monitor *monitor, Job *job);
/* For a console that has shown nothing in all the frames that it has played. */
void warn_of_no_picture(const ConsoleState *console, Job *job);
