/* A road in perspective. Its art is the straight road twice, in light and then in dark stripes;
 * each line's vscroll picks a row of either, and its hscroll bends the road. */
#pragma once

#include "renderer/art/picture.h"
#include "renderer/spec/spec.h"

typedef struct {
    const RoadSpec *spec;
    const ScreenSpec *screen;
    uint32_t width, depth; /* of one copy of the art, in pixels */
    double height;         /* the camera height that the built-in art is drawn for */
} RoadShape;

bool road_shape(const RoadSpec *road, const ScreenSpec *screen, const Scope *start,
                RoadShape *shape, Job *job);

/* How far one frame takes the car, and the other plane. */
typedef struct {
    double driven, drifted;
} RoadStep;

/* Sets both scroll values of every screen line. */
bool road_lines(const RoadShape *shape, const Scope *time, double driven, double *hscroll,
                double *vscroll, RoadStep *step, Job *job);

/* Where a point of the ground shows. */
typedef struct {
    double x, y;   /* on the screen, perhaps outside it */
    double scale;  /* pixels for a road unit there */
    int32_t crest; /* the first line that nearer ground covers */
    bool shows;    /* it lies between the camera and the horizon */
} RoadSpot;

/* For `count` points, `ahead` of the camera and to the right `side` of the road's middle. */
bool road_spots(const RoadShape *shape, const Scope *time, const double *ahead, const double *side,
                size_t count, RoadSpot *spots, Job *job);

/* The built-in art, for a road without an image. */
Picture road_picture(const RoadShape *shape);
