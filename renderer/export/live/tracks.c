#include "renderer/export/live/tracks.h"

#include "renderer/motion/effect.h"

static const Term *end_term(Formulas *formulas, const Lines *lines, size_t end) {
    if (lines->moves) return whole_term(formulas, &lines->ends[end], NULL);
    return term_number(formulas->terms, end ? lines->last : lines->first);
}

static void find_covers(LiveTrack *track) {
    Formulas *formulas = track->formulas;
    const PlaneSpec *plane = &formulas->spec->planes[track->plane];
    track->covers =
        arena_zeroed(&formulas->routine->program->arena, plane->effects.count + 1, sizeof(Cover));
    track->cover_count = 0;
    if (plane->source == SOURCE_ROAD)
        track->covers[track->cover_count++] =
            (Cover){NULL, track->roads[track->plane].top,
                    term_number(formulas->terms, formulas->spec->screen.height - 1)};
    for (size_t k = 0; k < plane->effects.count; k++) {
        const EffectSpec *effect = &plane->effects.items[k];
        if (!effect_moves_along(effect, track->axis)) continue;
        Cover *cover = &track->covers[track->cover_count++];
        *cover = (Cover){effect};
        if (effect->rows.given) continue;
        cover->first = end_term(formulas, &effect->lines, 0);
        cover->last = end_term(formulas, &effect->lines, 1);
    }
}

void track_start(LiveTrack *track, Mode mode) {
    const ScreenSpec *screen = &track->plan->spec->screen;
    track->of_columns = track->axis == AXIS_Y && (track->plan->by_columns || mode == MODE_BLOCKS);
    track->unit = track->of_columns     ? 16
                  : mode == MODE_LINE   ? 1
                  : mode == MODE_BLOCKS ? 8
                                        : screen->height;
    track->count =
        mode == MODE_PLANE ? 1 : (track->of_columns ? screen->width : screen->height) / track->unit;
    find_covers(track);
}

static const Term *line_of(const LiveTrack *track, const Term *item) {
    Terms *terms = track->formulas->terms;
    return track->of_columns ? term_number(terms, track->band_line)
                             : term_linear(terms, item, track->unit, 0);
}

const Term *track_row(const LiveTrack *track, const Term *item) {
    Terms *terms = track->formulas->terms;
    const Term *line = line_of(track, item);
    if (track->rows.given)
        return term_index(
            terms,
            term_sum(terms, track->rows.first, (Part[]){{line, 1}, {track->rows_top, -1}}, 2),
            track->rows.first, track->rows.last);
    const LiveTrack *down = track->down;
    const Term *vscroll =
        track_term(down, down->of_columns || down->count == 1 ? term_number(terms, 0) : line);
    const size_t rows = (size_t)track->plan->art_rows[track->plane];
    return term_index(terms, term_picture(terms, term_add(terms, line, vscroll), rows), 0,
                      (double)rows - 1);
}

static bool is_on_columns(const LiveTrack *track, const Cover *cover) {
    return track->of_columns && cover->effect &&
           effect_span(cover->effect, AXIS_Y).kind == SPAN_OF_COLUMNS;
}

static const Term *within(Terms *terms, const Term *whole, Range range) {
    return term_between(terms, whole, term_number(terms, range.first),
                        term_number(terms, range.last));
}

const Term *cover_has(const LiveTrack *track, const Cover *cover, const Term *item) {
    Terms *terms = track->formulas->terms;
    if (cover->flag) return cover->flag;
    if (!cover->first && track->rows.given)
        return term_number(terms, track->rows.first >= cover->effect->rows.first &&
                                      track->rows.last <= cover->effect->rows.last);
    if (!cover->first) return within(terms, track_row(track, item), cover->effect->rows);
    const Term *has = term_between(terms, line_of(track, item), cover->first, cover->last);
    return is_on_columns(track, cover)
               ? term_choose(terms, has, within(terms, item, cover->effect->columns),
                             term_number(terms, 0))
               : has;
}

static Place place_in(const LiveTrack *track, const Cover *cover, const Term *item) {
    Terms *terms = track->formulas->terms;
    if (is_on_columns(track, cover) || !cover->first) {
        const Range span = cover->first ? cover->effect->columns : cover->effect->rows;
        const Term *at = cover->first ? item : track_row(track, item);
        const Term *index = term_linear(terms, at, 1, -span.first);
        if (index->low < 0) index = term_index(terms, index, 0, span.last - span.first);
        return (Place){term_linear(terms, at, cover->first ? track->unit : 1, 0), index,
                       term_number(terms, span.last + 1 - span.first)};
    }
    const Term *line = line_of(track, item), *index = term_subtract(terms, line, cover->first);
    const Term *size = term_sum(terms, 1, (Part[]){{cover->last, 1}, {cover->first, -1}}, 2);
    /* Where it is used at all, it is inside the span. */
    if (index->moves || index->low < 0 || index->high >= size->high)
        index = term_index(terms, index, 0, size->high - 1);
    if (size->moves) size = term_index(terms, term_clamp(terms, size, 1, INFINITY), 1, INFINITY);
    return (Place){line, index, size};
}

const Term *track_term(const LiveTrack *track, const Term *item) {
    Formulas *formulas = track->formulas;
    Terms *terms = formulas->terms;
    const RoadTerms *road = &track->roads[track->plane], *other = &track->roads[!track->plane];
    const Term *zero = term_number(terms, 0);
    const Term *camera = term_linear(terms, formulas->camera[track->axis],
                                     road->shape             ? 0
                                     : track->axis == AXIS_X ? -1
                                                             : 1,
                                     0);
    const Term *rest = other->shape && track->axis == AXIS_X ? other->drifted : zero;
    for (const Cover *cover = track->covers; cover < track->covers + track->cover_count &&
                                             program_continues(formulas->routine->program);
         cover++) {
        const Term *has = cover_has(track, cover, item);
        if (!cover->effect) {
            rest = term_choose(
                terms, has,
                has == zero ? zero : road_term(formulas, road, track->axis, line_of(track, item)),
                sky_term(formulas, road, track->axis));
            continue;
        }
        if (has == zero) continue;
        const Place place = place_in(track, cover, item);
        const Term *term = effect_term(formulas, cover->effect, track->axis, &place);
        if (effect_replaces_camera(cover->effect))
            camera = term_choose(terms, has, term, camera);
        else
            rest = term_add(terms, rest, term_choose(terms, has, term, zero));
    }
    return term_add(terms, camera, rest);
}
