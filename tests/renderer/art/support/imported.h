/* Imports art for tests, and looks at the result pixel by pixel. */
#pragma once

#include "tests/renderer/art/support/png_file.h"
#include "tests/support/stage.h"

/* One PNG as a plane's art, named "/image" in messages. NULL where it is refused. */
const Art *import_png(Span png, Job *job);

/* Opens the spec, or ends the test with the reason. Its pieces are the planes, then the sheets. */
#define stage_art(stage, ...) staged_art(stage, stage_open(stage, __VA_ARGS__), __FILE__, __LINE__)
const Art *staged_art(const Stage *stage, bool opened, const char *file, unsigned line);

Cell art_cell(const Art *art, size_t piece, int x, int y);
/* The palette entry, or CLEAR. */
int art_entry(const Art *art, size_t piece, int x, int y);
/* The Color, or CLEAR. */
int art_color(const Art *art, size_t piece, int x, int y);

/* How many of the piece's pixels are not as a viewer shows the file. Checks its size too. */
int count_differences(const Art *art, size_t piece, const PngFile *file);

/* A Color as frame_color gives it. CLEAR is black. */
uint16_t as_frame_color(int color);

/* 8-bit RGB_ALPHA noise in the first `colors` of a fixed list of all 512, and CLEAR. */
PngFile noise_file(int width, int height, uint32_t colors, uint64_t seed);

/* The text of the job's warning with that code, or "". */
const char *warning_text(const Job *job, const char *code);
