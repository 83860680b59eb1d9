/* Holds a scene's results to what is expected. Each finding is a line of text in `findings`. */
#pragma once

#include "api/check/plan.h"

/* Its warnings, and its ceilings. */
void judge_report(const CheckScene *scene, const json_t *report, Buffer *findings);

/* Frames are compared in order, whatever their numbers, which move with a ROM's boot time. */

enum { NO_FRAME = -1 };

/* Takes two `.hashes.csv`. Returns the first frame whose pictures differ, counted from 0. */
int64_t judge_pictures(Span expected, Span got, Buffer *findings);

/* Takes two `.hscroll.csv` or `.vscroll.csv`. */
void judge_table(Expectation kind, Span expected, Span got, Buffer *findings);
