#include "renderer/figure/bands.h"

#include "renderer/motion/drivers.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MARGIN = 3, TRACK_WIDTH = 3, LEADER = 4, LABEL_HEIGHT = FONT_HEIGHT + 1 };

void band_set_label(Band *band, Span text) {
    size_t length = 0;
    for (size_t k = 0; k < text.size && length < BAND_LABEL_LETTERS; k++)
        if ((text.data[k] & 0xC0) != 0x80) band->label[length++] = (char)text.data[k];
    band->label[length] = '\0';
}

static bool may_overlap(const Band *a, const Band *b) {
    return (a->first <= b->last && b->first <= a->last) ||
           (a->effect && effect_wanders(a->effect)) || (b->effect && effect_wanders(b->effect));
}

static int labels_left(const Bands *bands) {
    int last_track = 0;
    for (size_t k = 0; k < bands->count; k++) last_track = MAX(last_track, bands->items[k].track);
    return MARGIN + (last_track + 1) * TRACK_WIDTH + LEADER;
}

int bands_arrange(Bands *bands) {
    size_t letters = 0;
    for (Band *band = bands->items; band < bands->items + bands->count; band++) {
        unsigned taken = 0;
        for (const Band *other = bands->items; other < band; other++)
            taken |= (unsigned)may_overlap(band, other) << other->track;
        band->track = __builtin_ctz(~taken);
        letters = MAX(letters, strlen(band->label));
    }
    return bands->count ? labels_left(bands) + (int)letters * FONT_WIDTH + MARGIN : 0;
}

/* The first run of lines that show the effect's rows of the art. */
static void find_rows(Band *band, const MotionPlan *plan, const Pose *pose) {
    const Range rows = band->effect->rows;
    const Track *down = &pose->tracks[band->plane][AXIS_Y];
    const int32_t height = plan->art_rows[band->plane];
    band->first = 0;
    band->last = -1;
    for (int line = 0; line < plan->spec->screen.height; line++) {
        const int32_t row =
            ((line + down->at[pose->by_columns ? 0 : line]) % height + height) % height;
        if (row >= rows.first && row <= rows.last) {
            band->last = line;
        } else {
            if (band->last >= 0) return;
            band->first = line + 1;
        }
    }
}

bool bands_follow(Bands *bands, const MotionPlan *plan, const Pose *pose, Job *job) {
    for (Band *band = bands->items; band < bands->items + bands->count; band++) {
        if (band->effect->rows.given) {
            find_rows(band, plan, pose);
            continue;
        }
        Scope span = pose->time;
        if (!lines_at(&band->effect->lines, &pose->time, &span, job)) return false;
        band->first = MAX(span.first, 0);
        band->last = span.first + (int)span.count - 1;
    }
    return true;
}

typedef struct {
    const Band *band;
    int top, bottom, label_top;
} Bracket;

static int by_label(const void *a, const void *b) {
    const Bracket *one = a, *other = b;
    return one->label_top != other->label_top ? one->label_top - other->label_top
                                              : (int)(one->band - other->band);
}

/* Each as near to its bracket's middle as the others let it be. */
static void spread_labels(Bracket *brackets, size_t count, int height) {
    qsort(brackets, count, sizeof *brackets, by_label);
    int free_from = 0, free_to = height;
    for (size_t k = 0; k < count; k++) {
        brackets[k].label_top = MAX(brackets[k].label_top, free_from);
        free_from = brackets[k].label_top + LABEL_HEIGHT;
    }
    while (count--)
        free_to = brackets[count].label_top =
            MIN(brackets[count].label_top, free_to - LABEL_HEIGHT);
}

void bands_draw(const Bands *bands, int first_line, Canvas canvas) {
    Bracket brackets[BANDS_MAX];
    size_t count = 0;
    for (const Band *band = bands->items; band < bands->items + bands->count; band++) {
        const int top = MAX(band->first - first_line, 0);
        const int bottom = MIN(band->last - first_line, canvas.height - 1);
        if (top <= bottom)
            brackets[count++] =
                (Bracket){band, top, bottom, (top + bottom) / 2 - FONT_HEIGHT / 2 + 1};
    }
    spread_labels(brackets, count, canvas.height);
    const int left = labels_left(bands);
    for (const Bracket *bracket = brackets; bracket < brackets + count; bracket++) {
        const Band *band = bracket->band;
        const uint8_t ink = (uint8_t)(band->effect ? INK_TRACE + band->plane : INK_TEXT);
        const int x = MARGIN + (band->track + 1) * TRACK_WIDTH - 1;
        /* A line short, so that a bracket does not run into the next. */
        const int bottom = MAX(bracket->top, bracket->bottom - 1);
        const int middle = bracket->label_top + FONT_HEIGHT / 2 - 1;
        const int joint = MAX(bracket->top, MIN(bottom, middle));
        canvas_fill(canvas, x, bracket->top, 1, bottom - bracket->top + 1, ink);
        canvas_fill(canvas, x - 2, bracket->top, 2, 1, ink);
        canvas_fill(canvas, x - 2, bottom, 2, 1, ink);
        canvas_fill(canvas, x, joint, left - 2 - x, 1, ink);
        canvas_fill(canvas, left - 3, MIN(joint, middle), 1, abs(joint - middle) + 1, ink);
        canvas_write(canvas, left, bracket->label_top, band->label, ink);
    }
}
