#include "renderer/source/road.h"

#include "renderer/spec/elementary.h"
#include "support/vector.h"

/* The road on one frame. The arrays go by r, the lines below the horizon on level ground. */
typedef struct {
    VECTOR_ALIGNED double x[SPAN_MAX], curve[SPAN_MAX], hill[SPAN_MAX], stripe[SPAN_MAX];
    double horizon, height, fov, speed, drift;
    int32_t reach;     /* how many there are */
    double line_depth; /* the depth z at r = 1 */
} Scenery;

static bool bounded(const Value *value, double number, double least, double most, const Scope *time,
                    Job *job) {
    if (number >= least && number <= most) return true;
    return job_refuse(job, value->pointer, "This is %g on frame %.0f. It must be from %g to %g.",
                      number, time->t, least, most);
}

static bool bounded_value(const Value *value, const Scope *time, double least, double most,
                          double *number, Job *job) {
    return value_at(value, time, number, job) && bounded(value, *number, least, most, time, job);
}

static bool look(const RoadSpec *road, const ScreenSpec *screen, const Scope *time,
                 Scenery *scenery, Job *job) {
    if (!bounded_value(&road->horizon, time, 0, screen->height - 2, &scenery->horizon, job) ||
        !bounded_value(&road->height, time, 1, 1e6, &scenery->height, job) ||
        !bounded_value(&road->fov, time, 1, 179, &scenery->fov, job) ||
        !bounded_value(&road->speed, time, -1e6, 1e6, &scenery->speed, job) ||
        !value_at(&road->drift, time, &scenery->drift, job))
        return false;
    scenery->horizon = whole_pixels(scenery->horizon);
    scenery->reach = screen->height - (int32_t)scenery->horizon;
    scenery->line_depth =
        scenery->height * (screen->width / 2.0) / tangent(scenery->fov / 2 * M_PI / 180);
    Scope ground = *time;
    ground.kind = SPAN_OF_LINES;
    ground.first = (int32_t)scenery->horizon;
    ground.count = (size_t)scenery->reach;
    if (!value_over_span(&road->x, &ground, scenery->x, job) ||
        !value_over_span(&road->curve, &ground, scenery->curve, job) ||
        !value_over_span(&road->hill, &ground, scenery->hill, job) ||
        !check_size(scenery->hill, &ground, POSITION_LIMIT, road->hill.pointer, job) ||
        !value_over_span(&road->stripe, &ground, scenery->stripe, job))
        return false;
    for (int32_t r = 1; r < scenery->reach; r++)
        if (!bounded(&road->stripe, scenery->stripe[r], 1e-3, 1e9, time, job)) return false;
    return true;
}

/* Bends and hills ease in toward the horizon. */
static double farness(const Scenery *scenery, double r) {
    const double far = r < scenery->reach ? 1 - r / scenery->reach : 0;
    return far * far * far;
}

/* The screen line of the ground that would lie `r` below the horizon, with that `hill`. */
static double ground_line(const Scenery *scenery, double r, double hill) {
    return floor(scenery->horizon + r - hill * farness(scenery, r) + 0.5);
}

/* The built-in art's rows are widths, so a higher camera needs narrower ones. */
static double rows_per_line(const RoadShape *shape, const Scenery *scenery) {
    return shape->spec->image.pointer ? (double)shape->depth / scenery->reach
                                      : shape->height / scenery->height;
}

VECTORISED bool road_lines(const RoadShape *shape, const Scope *time, double driven,
                           double *hscroll, double *vscroll, RoadStep *step, Job *job) {
    Scenery scenery;
    if (!look(shape->spec, shape->screen, time, &scenery, job)) return false;
    const double scale = rows_per_line(shape, &scenery);
    if ((scenery.reach - 1) * scale >= shape->depth)
        return job_refuse(
            job, shape->spec->height.pointer,
            "On frame %.0f the camera is too low for the road drawn for frame 0. Keep "
            "it above %.0f, or start lower.",
            time->t, ceil(scenery.reach * shape->height / shape->depth));
    const double centered = (shape->screen->width - (double)shape->width) / 2;

    /* From near to far, ground shows only above all nearer ground: a crest hides the rest. */
    int32_t top = shape->screen->height;
    double shift = centered;
    for (int32_t r = scenery.reach - 1; r >= 1; r--) {
        const int32_t line = (int32_t)ground_line(&scenery, r, scenery.hill[r]);
        for (const int32_t nearer = top; top > line && top > 0;) {
            top--;
            const double at = r + (double)(top - line) / (nearer - line);
            const double stripes = floor((scenery.line_depth / at + driven) / scenery.stripe[r]);
            const double dark = stripes - 2 * floor(stripes / 2);
            shift = centered + scenery.x[r] * at / scenery.height +
                    scenery.curve[r] * farness(&scenery, at);
            hscroll[top] = shift;
            vscroll[top] = fmin(floor(at * scale), shape->depth - 1) + dark * shape->depth - top;
        }
    }
    /* The sky shows the emptiness above the art. */
    fill_span(hscroll, (size_t)top, shift);
    fill_span(vscroll, (size_t)top, -top);
    *step = (RoadStep){scenery.speed, -scenery.curve[1] * scenery.speed * scenery.drift};
    return true;
}

bool road_spots(const RoadShape *shape, const Scope *time, const double *ahead, const double *side,
                size_t count, RoadSpot *spots, Job *job) {
    Scenery scenery;
    if (!look(shape->spec, shape->screen, time, &scenery, job)) return false;
    const int32_t last = scenery.reach - 1;
    double crests[SPAN_MAX];
    crests[last] = shape->screen->height;
    for (int32_t r = last; r > 1; r--)
        crests[r - 1] = fmin(crests[r], ground_line(&scenery, r, scenery.hill[r]));
    for (size_t k = 0; k < count; k++) {
        spots[k].shows = ahead[k] >= 1 && ahead[k] <= scenery.line_depth;
        if (!spots[k].shows) continue;
        const double at = scenery.line_depth / ahead[k];
        const int32_t r = (int32_t)fmin(at, last);
        spots[k].scale = at / scenery.height;
        spots[k].x = shape->screen->width / 2.0 + (scenery.x[r] + side[k]) * spots[k].scale +
                     scenery.curve[r] * farness(&scenery, at);
        spots[k].y = ground_line(&scenery, at, scenery.hill[r]);
        spots[k].crest = (int32_t)crests[r];
    }
    return true;
}
