#include "renderer/figure/figure.h"

#include <stddef.h>
#include <string.h>
#include <sys/param.h>

enum { PANELS = FIGURE_LAYERS + 1, CAPTION_HEIGHT = FONT_HEIGHT + 4, MAX_CAPTION_WIDTH = 48 };

typedef struct {
    Reel reel;
    Reel *picture;
    Figure figure;
    uint32_t played;
    int bands_width;
    Plot plot;
    Motion motion; /* for bands that wander */
    Pose *pose;
    Frame *drawn;
} FigureReel;

/* Panels fill rows, and the picture is the last. The plot and the bands follow it. */
typedef struct {
    int count, across;
    int width, height,
        caption; /* of one; the height is with its caption and the width with its gap */
} Grid;

static int layer_count(const Figure *figure) {
    int count = 0;
    while (count < FIGURE_LAYERS && figure->layers[count]) count++;
    return count;
}

/* A ROM may change its screen's size, so a crop that the first frame had may miss a later one. */
static Region cropped(Region crop, unsigned width, unsigned height) {
    if (!crop.width) return (Region){0, 0, width, height};
    const unsigned x = MIN(crop.x, width - 1), y = MIN(crop.y, height - 1);
    return (Region){x, y, MIN(crop.width, width - x), MIN(crop.height, height - y)};
}

static bool check_crop(Region crop, const Frame *frame, Job *job) {
    return (crop.x < frame->width && crop.y < frame->height) ||
           job_refuse(job, NULL,
                      "The crop begins at %u,%u, outside the picture of %ux%u. It counts the "
                      "console's pixels, before any scale.",
                      crop.x, crop.y, frame->width, frame->height);
}

static bool rehearse(FigureReel *self, Job *job) {
    Reel *rehearsal = self->figure.rehearsal;
    const FrameScroll *scroll = &self->drawn->scroll;
    for (uint32_t k = 0; rehearsal && k < rehearsal->count; k++) {
        if (!rehearsal->next(rehearsal, self->drawn, NEED_SCROLL, job)) return false;
        const Region part = cropped(self->figure.crop, scroll->width, scroll->height);
        plot_follow(&self->plot, scroll, (int)part.y, (int)part.height);
    }
    return true;
}

static bool move_bands(FigureReel *self, Job *job) {
    if (!self->pose) return true;
    while (self->motion.frame <= self->reel.first + self->played)
        if (!job_continues(job) || !motion_next(&self->motion, self->pose, job)) return false;
    return bands_follow(&self->figure.bands, self->motion.plan, self->pose, job);
}

static Grid grid_for(const FigureReel *self, Region part, int margin) {
    const int count = layer_count(&self->figure) + 1;
    if (count == 1) return (Grid){1, 1, (int)part.width + PLOT_GAP, (int)part.height};
    Grid grid = {count, count, MAX((int)part.width, MAX_CAPTION_WIDTH) + PLOT_GAP,
                 (int)part.height + CAPTION_HEIGHT, CAPTION_HEIGHT};
    if (count * grid.width + margin > FRAME_MAX_SIDE) grid.across = 2;
    return grid;
}

static Canvas panel_of(Canvas canvas, const Grid *grid, int number, Region part) {
    return canvas_part(canvas, number % grid->across * grid->width,
                       number / grid->across * grid->height + grid->caption, (int)part.width,
                       (int)part.height);
}

static void copy_part(Canvas panel, const Frame *from, Region part) {
    for (unsigned y = 0; y < part.height; y++)
        memcpy(panel.pixels + (int)y * panel.stride,
               &from->pixels[(part.y + y) * from->width + part.x], part.width);
}

static uint8_t filled(uint8_t pixel, uint8_t under) {
    return pixel ? pixel : under;
}

static void fill_holes(uint8_t *restrict row, const uint8_t *restrict under, int width) {
    enum { GROUP = 16 }; /* a constant count lets the compiler use vectors */
    int x = 0;
    for (; x + GROUP <= width; x += GROUP)
        for (int k = 0; k < GROUP; k++) row[x + k] = filled(row[x + k], under[x + k]);
    for (; x < width; x++) row[x] = filled(row[x], under[x]);
}

static void check_holes(Canvas panel) {
    enum { SQUARE = 8 };
    uint8_t squares[SCREEN_MAX_WIDTH + SQUARE];
    for (size_t x = 0; x < sizeof squares; x++) squares[x] = x & SQUARE ? INK_GRID : INK_CHECK;
    for (int y = 0; y < panel.height; y++)
        fill_holes(panel.pixels + y * panel.stride, squares + (y & SQUARE), panel.width);
}

static void write_captions(Canvas canvas, const Grid *grid) {
    static const struct {
        const char *text;
        uint8_t ink;
    } CAPTIONS[PANELS] = {{"Plane B", INK_TRACE + PLANE_B},
                          {"Plane A", INK_TRACE + PLANE_A},
                          {"Sprites", INK_TEXT},
                          {"Screen", INK_TEXT}};
    for (int k = 0; grid->caption && k < grid->count; k++) {
        const int which = k + 1 < grid->count ? k : PANELS - 1;
        canvas_write(canvas, k % grid->across * grid->width + 2,
                     k / grid->across * grid->height + 3, CAPTIONS[which].text,
                     CAPTIONS[which].ink);
    }
}

/* Gives the frame its size and the picture's palettes, which its layers share. */
static Canvas begin_frame(Frame *frame, const Frame *drawn, const Grid *grid, Region part,
                          int margin) {
    const int last = grid->count - 1;
    memcpy(frame, drawn,
           offsetof(Frame, palettes) + drawn->palette_count * sizeof *drawn->palettes);
    frame->width = (uint16_t)MAX(grid->across * grid->width - PLOT_GAP,
                                 last % grid->across * grid->width + (int)part.width + margin);
    frame->height = (uint16_t)((last / grid->across + 1) * grid->height);
    for (int y = 0; y < frame->height; y++)
        frame->palette_of_line[y] =
            drawn->palette_of_line[(int)part.y + MAX(y % grid->height - grid->caption, 0)];
    if (margin || last) {
        frame->shaded = true;
        memset(frame->pixels, INK_PAPER, (size_t)frame->width * frame->height);
    }
    return (Canvas){frame->pixels, frame->width, frame->width, frame->height};
}

static bool next(Reel *reel, Frame *frame, FrameNeed need, Job *job) {
    (void)need;
    FigureReel *self = (FigureReel *)reel;
    const Figure *figure = &self->figure;
    Frame *drawn = reel->plain;
    if ((!self->played && !rehearse(self, job)) ||
        !self->picture->next(self->picture, drawn, NEED_PICTURE, job) ||
        (!self->played && !check_crop(figure->crop, drawn, job)) || !move_bands(self, job))
        return false;
    self->played++;

    const Region part = cropped(figure->crop, drawn->width, drawn->height);
    const int plot_width = figure->plot ? PLOT_WIDTH : 0;
    const Grid grid = grid_for(self, part, plot_width + self->bands_width);
    const Canvas canvas = begin_frame(frame, drawn, &grid, part, plot_width + self->bands_width);
    const Canvas picture = panel_of(canvas, &grid, grid.count - 1, part);
    copy_part(picture, drawn, part);
    Canvas beside = {picture.pixels + picture.width, picture.stride, plot_width, picture.height};
    if (figure->plot) plot_draw(&self->plot, &drawn->scroll, (int)part.y, beside);
    beside =
        (Canvas){beside.pixels + plot_width, picture.stride, self->bands_width, picture.height};
    bands_draw(&figure->bands, (int)part.y, beside);
    write_captions(canvas, &grid);
    for (int k = 0; k < grid.count - 1; k++) {
        if (!figure->layers[k]->next(figure->layers[k], self->drawn, NEED_PICTURE, job))
            return false;
        copy_part(panel_of(canvas, &grid, k, part), self->drawn, part);
        if (figure->checks_holes) check_holes(panel_of(canvas, &grid, k, part));
    }
    return true;
}

static void close_figure(Reel *reel) {
    FigureReel *self = (FigureReel *)reel;
    const Figure *figure = &self->figure;
    self->picture->close(self->picture);
    if (figure->rehearsal) figure->rehearsal->close(figure->rehearsal);
    for (int k = 0; k < layer_count(figure); k++) figure->layers[k]->close(figure->layers[k]);
    if (self->pose) motion_free(&self->motion);
    memory_free(self->pose);
    memory_free(self->drawn);
    memory_free(self);
}

Reel *figure_open(Reel *picture, const Figure *figure) {
    if (!figure->crop.width && !figure->plot && !figure->bands.count && !figure->layers[0])
        return picture;
    FigureReel *self = memory_zeroed(1, sizeof *self);
    *self = (FigureReel){
        .reel = {picture->first, picture->count, picture->pal, next, close_figure},
        .picture = picture,
        .figure = *figure,
        .plot = {figure->plot, .steady = true},
        .drawn = memory_resized(NULL, 1, sizeof(Frame)),
    };
    self->reel.plain = self->drawn;
    self->bands_width = bands_arrange(&self->figure.bands);
    for (size_t k = 0; figure->scene && k < figure->bands.count && !self->pose; k++) {
        if (!effect_wanders(figure->bands.items[k].effect)) continue;
        self->motion = scene_motion(figure->scene);
        self->pose = memory_zeroed(1, sizeof *self->pose);
    }
    return &self->reel;
}
