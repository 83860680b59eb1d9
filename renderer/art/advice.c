#include "renderer/art/advice.h"

static const char SMALLER[] = "Use smaller images.",
                  SMALLER_WORLD[] = "Make it smaller: a world repeats by itself.",
                  CROP_WINDOW[] = "Crop it to the screen's size: the window does not scroll.",
                  CROP_ROAD[] = "Crop it to the road: its outer edges repeat by themselves.",
                  FEWER_PICTURES[] = "Leave out the pictures that no sprite shows.";

static const Advice ADVICE[] = {
    [USE_UNKNOWN] = {SMALLER, SMALLER, SMALLER, SMALLER},
    [USE_PLANE] = {"Split it into `screens`, or use a `tilemap`.",
                   "Use smaller images, or a `tilemap` for a large world.", SMALLER_WORLD,
                   SMALLER_WORLD},
    [USE_SCREENS] = {"Split it into more screens.",
                     "Use fewer different screens, or a `tilemap` for a large world.",
                     SMALLER_WORLD, "Use fewer screens or tints."},
    [USE_WINDOW] = {CROP_WINDOW, CROP_WINDOW, CROP_WINDOW, CROP_WINDOW},
    [USE_TILESET] = {"Lay its tiles out nearer to a square.",
                     "Leave out the tiles that the map does not use.", SMALLER_WORLD,
                     "Use fewer layers, or a smaller world."},
    [USE_ROAD] = {CROP_ROAD, CROP_ROAD, CROP_ROAD, CROP_ROAD},
    [USE_SPRITE] = {"Lay its pictures out nearer to a square: they are numbered row by row.",
                    FEWER_PICTURES, FEWER_PICTURES, FEWER_PICTURES},
};

const Advice *advice_for(ArtUse use) {
    return &ADVICE[use];
}
