/* Files that get sent in place of a spec or a ROM. */
#pragma once

#include "support/bytes.h"
#include "support/job.h"

/* False, with what to send instead, if the file is one of them. */
bool refuse_other_files(Span file, Job *job);
