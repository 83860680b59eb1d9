/* The kinds of file that a render can give. */
#pragma once

#include "api/render/options.h"

typedef enum {
    OUTPUT_GIF,
    OUTPUT_APNG,
    OUTPUT_PNG,
    OUTPUT_FRAMES_ZIP,
    OUTPUT_HTML,
    OUTPUT_SITE,
    OUTPUT_EMBED,
    OUTPUT_PLAY,
    OUTPUT_HSCROLL,
    OUTPUT_VSCROLL,
    OUTPUT_HSCROLL_CSV,
    OUTPUT_VSCROLL_CSV,
    OUTPUT_INPUTS,
    OUTPUT_C,
    OUTPUT_ASSEMBLER,
    OUTPUT_LIVE,
    OUTPUT_SGDK,
    OUTPUT_ROM,
    OUTPUT_CRC,
    OUTPUT_HASHES,
    OUTPUT_STATE,
    OUTPUT_PIXELS,
    OUTPUT_TRACE,
    OUTPUT_REPORT,
    OUTPUT_FILES,
    OUTPUT_SPEC,
    OUTPUT_SPEC_ZIP,
    OUTPUT_COUNT,
} OutputId;

typedef struct {
    const char *suffix; /* without its first dot */
    const char *media_type, *help;
    unsigned options; /* a bit for each OptionId that it heeds */
    bool tables_only, needs_spec, needs_rom;
} Output;

extern const Output OUTPUTS[OUTPUT_COUNT];

/* A bit for each option that it heeds, in the view that they pick. */
unsigned output_uses(const Output *output, const RenderOptions *options);

/* In either case. An unknown suffix is PROBLEM_NOT_FOUND. */
const Output *output_with_suffix(const char *suffix, Job *job);

/* By how the file's name ends, in either case. */
const Output *output_for_path(const char *path, Job *job);
