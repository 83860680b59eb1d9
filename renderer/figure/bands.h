/* Labelled brackets beside runs of a picture's lines. */
#pragma once

#include "renderer/figure/canvas.h"
#include "renderer/motion/motion.h"

enum { BANDS_MAX = 24, BAND_LABEL_LETTERS = 20 };

typedef struct {
    int first, last; /* it covers nothing where `first` is the greater */
    char label[BAND_LABEL_LETTERS + 1];
    const EffectSpec *effect; /* whose lines these are, or NULL */
    ScrollPlane plane;        /* the effect's */
    int track;                /* brackets that may overlap lie side by side */
} Band;

typedef struct {
    size_t count;
    Band items[BANDS_MAX];
} Bands;

/* Keeps what fits of the text. A character outside ASCII shows as a box. */
void band_set_label(Band *band, Span text);

/* Gives each its track. Returns the width of the canvas that they need. */
int bands_arrange(Bands *bands);

/* Moves those of effects to where they are in a pose. */
bool bands_follow(Bands *bands, const MotionPlan *plan, const Pose *pose, Job *job);

/* The canvas's top is `first_line`. */
void bands_draw(const Bands *bands, int first_line, Canvas canvas);
