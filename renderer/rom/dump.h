/* A ROM file, in whichever form it was saved, and what its header says. */
#pragma once

#include "support/bytes.h"
#include "support/job.h"

typedef struct {
    Span rom;         /* in the cartridge's own order: the file itself where that is */
    Buffer reordered; /* the caller frees it */
    bool japan, america, europe;
    bool six_buttons;
} Dump;

/* Refuses a file that is no Mega Drive ROM, and says what it seems to be instead. */
bool dump_read(Span file, Dump *dump, Job *job);

/* Whether it has a ROM's mark or vectors. It may still be refused. */
bool dump_is_rom(Span file);

/* Files that get sent in place of a spec or a ROM. False, with what to send instead, if the file is
 * one of them. */
bool refuse_other_files(Span file, Job *job);
