#include "renderer/export/live/bands.h"

#include "renderer/export/live/pattern.h"
#include "renderer/export/live/runs.h"

#include <string.h>
#include <sys/param.h>

enum {
    SHORTEST_LEVEL = 6, /* on average, for a staircase to be sent as level bands */
    SHORTEST_DMA = 80,  /* fewer words are quicker through the 68000 */
};

typedef struct {
    LiveTrack *track;
    Outlet *outlet;
    Routine *step;
    Program *program;
    bool addressed; /* the VDP is ready for the next item */
} Writer;

/* Items with one formula. */
typedef struct {
    int32_t first, count;
    const Term *item, *term;
} Band;

static const Term *item_over(const LiveTrack *track, int32_t first, int32_t last) {
    return term_name(track->formulas->terms, track->of_columns ? "column" : "line", PER_ITEM, false,
                     first, last);
}

bool track_is_level(const LiveTrack *track) {
    return track_term(track, item_over(track, 0, track->count - 1))->pace == PER_FRAME;
}

static const char *items_words(const Writer *writer, int32_t first, int32_t count) {
    const LiveTrack *track = writer->track;
    const int32_t unit = track->of_columns ? 1 : track->unit;
    const char *plane = program_text(writer->program, "Plane %c %s", "AB"[track->plane],
                                     track -> axis == AXIS_X ? "across" : "down");
    if (track->band_line)
        plane = program_text(writer->program, "%s from line %d", plane, track->band_line);
    if (count == track->count) return plane;
    return program_text(writer->program, "%s, %s %d to %d", plane,
                        track->of_columns ? "columns" : "lines", first * unit,
                        (first + count) * unit - 1);
}

/* Starts a part of the step that is named after the last effect on it. */
static void introduce(Writer *writer, Band band) {
    const LiveTrack *track = writer->track;
    Routine *step = writer->step;
    const char *parts = "";
    step->topic = track->plane == PLANE_A ? "plane_a" : "plane_b";
    step->pointer = track->formulas->spec->planes[track->plane].pointer;
    for (const Cover *cover = track->covers; cover < track->covers + track->cover_count; cover++) {
        if (term_is(cover_has(track, cover, band.item), 0) || strlen(parts) > 2000) continue;
        parts =
            program_text(writer->program, "%s\n     *   %s", parts,
                         cover->effect ? effect_words(writer->program, cover->effect) : "the road");
        step->topic = cover->effect ? effect_word(writer->program, cover->effect) : "road";
        if (cover->effect) step->pointer = cover->effect->pointer;
    }
    buffer_printf(&step->body, *parts ? "\n    /* %s:%s */\n" : "\n    /* %s. */\n",
                  items_words(writer, band.first, band.count), parts);
}

static const char *command_at(const Writer *writer, int32_t item) {
    if (!item) return writer->outlet->command;
    return program_text(writer->program, "%s + $BYTES(%d * %d)", writer->outlet->command, item,
                        writer->outlet->step);
}

static void address(Writer *writer, int32_t item) {
    if (writer->addressed) return;
    buffer_printf(&writer->outlet->send->body, "    $COMMAND = %s;\n", command_at(writer, item));
    routine_spend(writer->outlet->send, 40, 12);
    writer->addressed = true;
}

static const char *array_at(const Writer *writer, const char *array, int32_t item) {
    return item ? program_text(writer->program, "%s + %d", array, item) : array;
}

static void write_level(Writer *writer, Band band) {
    Routine *step = writer->step, *send = writer->outlet->send;
    const char *value = pixels_code(step, band.term);
    if (writer->outlet->array) {
        buffer_printf(&step->body, "    %s\n",
                      fill_code(step, array_at(writer, writer->outlet->array, band.first),
                                program_text(writer->program, "%d", band.count), band.count,
                                value));
        return;
    }
    if (band.term->kind != TERM_NUMBER) {
        const char *member = program_member(writer->program, step->topic, "short", 2, 0);
        buffer_printf(&step->body, "    %s = %s;\n", member, value);
        routine_spend(step, 22, 5);
        value = member;
    }
    address(writer, band.first);
    program_use(writer->program, band.count > 1 ? "send_level" : "words", 0);
    buffer_printf(&send->body, band.count > 1 ? "    $SEND_LEVEL(%s, %d);\n" : "    $DATA = %s;\n",
                  value, band.count);
    routine_spend(send, 26 + 6.0 * band.count + (band.count >= 64 ? band.count * 10.0 / 32 : 0),
                  10 + (size_t)(band.count < 64 ? band.count : 36 + band.count % 32));
}

static void write_slant(Writer *writer, Band band, Slope slope) {
    Routine *step = writer->step, *send = writer->outlet->send;
    Terms *terms = writer->track->formulas->terms;
    const Term *first = term_sum(terms, slope.step->exact_bits <= 16 ? 0 : 0x1p-30,
                                 (Part[]){{slope.base, 1}, {slope.step, band.first}}, 2);
    const char *codes[] = {
        position_code(step, first),
        fixed_code(step, slope.step, ONE_PIXEL, (double)PIXEL_TOLERANCE / band.count)};
    if (writer->outlet->array) {
        buffer_printf(&step->body, "    %s\n",
                      slant_code(step, array_at(writer, writer->outlet->array, band.first),
                                 program_text(writer->program, "%d", band.count), band.count,
                                 codes[0], codes[1]));
        return;
    }
    for (size_t k = 0; k < 2; k++) {
        if ((k ? slope.step : first)->kind == TERM_NUMBER) continue;
        const char *member =
            program_member(writer->program,
                           k ? program_text(writer->program, "%s_step", step->topic) : step->topic,
                           "$Fixed", 4, 0);
        buffer_printf(&step->body, "    %s = %s;\n", member, codes[k]);
        routine_spend(step, 16, 4);
        codes[k] = member;
    }
    *writer->outlet->direct_lines -= band.count;
    address(writer, band.first);
    program_use(writer->program, "send_slant", 0);
    buffer_printf(&send->body, "    $SEND_SLANT(%s, %s, %d);\n", codes[0], codes[1], band.count);
    routine_spend(send, 64 + 16.7 * band.count,
                  24 + 26 + 6 * (size_t)(band.count % 16 + (band.count >= 16) * 16));
}

/* `made` items are in the array, and repeat. */
static void send_array(Writer *writer, const char *array, int32_t first, int32_t count,
                       int32_t made) {
    Routine *send = writer->outlet->send;
    for (int32_t done = 0; done < count; done += made) {
        const int32_t words = MIN(made, count - done);
        if (words < SHORTEST_DMA) {
            address(writer, first + done);
            program_use(writer->program, "send_words", 0);
            buffer_printf(&send->body, "    $SEND_WORDS(%s, %d);\n", array, words);
            routine_spend(send, 14 + 10.0 * words, 6 + (size_t)words);
            continue;
        }
        program_use(writer->program, "dma", 130);
        buffer_printf(&send->body, "    $dma(%s, %s, %d);\n", command_at(writer, first + done),
                      array, words);
        routine_spend(send,
                      DMA_START_CYCLES +
                          dma_cycles(&writer->track->formulas->spec->screen, (size_t)words),
                      24);
        writer->addressed = false;
    }
}

/* Where the band's values are to be worked out. */
static const char *array_for(Writer *writer, Band band, int32_t made) {
    if (writer->outlet->array) return array_at(writer, writer->outlet->array, band.first);
    return program_member(writer->program, writer->step->topic, "short", 2, (size_t)made);
}

static void write_loop(Writer *writer, Band band) {
    Routine *step = writer->step;
    Terms *terms = writer->track->formulas->terms;
    const int32_t made = items_to_make(terms, band.term, band.item, band.count);
    const Term *item = item_over(writer->track, band.first, band.first + made - 1);
    const char *array = array_for(writer, band, made);
    Loop loop = {item, term_number(terms, band.first), 1, made};
    const Term *term = track_term(writer->track, item);
    loop_open(step, &loop);
    const char *statement = store_code(step, term);
    buffer_printf(&step->body, "    {\n        short *out = %s;\n", array);
    append_indented(&step->body, 8, buffer_span(&loop.run));
    loop_write(step, &step->body, 8, program_text(writer->program, "%d", made), statement);
    step->pace = PER_RUN;
    if (made < band.count && writer->outlet->array)
        buffer_printf(&step->body, "        %s\n",
                      repeat_code(step, program_text(writer->program, "%d", band.count - made),
                                  band.count - made, made));
    buffer_printf(&step->body, "    }\n");
    loop_close(step);
    if (!writer->outlet->array) send_array(writer, array, band.first, band.count, made);
}

static void note_changes(Writer *writer, Band band, bool level) {
    Range *changing = &writer->outlet->changing;
    const int32_t first = MAX(band.first, 1),
                  last = level ? band.first : band.first + band.count - 1;
    if (first > last) return;
    changing->first = MIN(changing->first, first);
    changing->last = MAX(changing->last, last);
}

static void write_band(Writer *writer, Band band) {
    introduce(writer, band);
    Slope slope = band.term->pace == PER_ITEM
                      ? slope_of(writer->track->formulas->terms, band.term, band.item)
                      : (Slope){0};
    note_changes(writer, band, !slope.rest);
    if (!slope.rest) {
        write_level(writer, band);
    } else if (!term_is(slope.rest, 0)) {
        write_loop(writer, band);
    } else if (writer->outlet->array || band.count <= *writer->outlet->direct_lines) {
        write_slant(writer, band, slope);
    } else {
        Outlet *outlet = writer->outlet, in_ram = *outlet;
        in_ram.array = array_for(writer, band, band.count);
        Terms *terms = writer->track->formulas->terms;
        slope.base = term_sum(terms, 0, (Part[]){{slope.base, 1}, {slope.step, band.first}}, 2);
        writer->outlet = &in_ram;
        write_slant(writer, (Band){0, band.count}, slope);
        writer->outlet = outlet;
        send_array(writer, in_ram.array, band.first, band.count, band.count);
    }
}

/* A staircase, such as floor(i / 12), is a few level bands. Returns how many, or 0. */
static size_t find_stairs(const Writer *writer, Band band, Band *stairs) {
    Terms *terms = writer->track->formulas->terms;
    const size_t most = (size_t)band.count / (writer->track->unit == 1 ? SHORTEST_LEVEL : 2);
    size_t count = 0;
    for (int32_t item = band.first; item < band.first + band.count; item++) {
        const Term *number = term_number(terms, item), *term = track_term(writer->track, number);
        if (!count || stairs[count - 1].term != term)
            stairs[count++] = (Band){item, 0, number, term};
        stairs[count - 1].count++;
        if (count > most) return 0;
    }
    return count;
}

static void write_steady(Writer *writer, Band band) {
    Band stairs[SCREEN_MAX_HEIGHT];
    const size_t count = band.term->pace == PER_ITEM ? find_stairs(writer, band, stairs) : 0;
    for (size_t k = 0; k < count; k++) write_band(writer, stairs[k]);
    if (!count) write_band(writer, band);
}

static void write_wandering(Writer *writer, Band band) {
    introduce(writer, band);
    note_changes(writer, band, false);
    const char *array = array_for(writer, band, band.count);
    runs_write(writer->track, band.item, array);
    if (!writer->outlet->array) send_array(writer, array, band.first, band.count, band.count);
}

static int32_t item_from_line(const LiveTrack *track, double line) {
    return (int32_t)fmin(fmax(ceil(line / track->unit), 0), track->count);
}

/* Marks the items on which a band must start, and those that effects move about on. */
static void mark_bands(const LiveTrack *track, bool *starts, bool *wanders) {
    for (const Cover *cover = track->covers;
         cover < track->covers + track->cover_count && track->count > 1; cover++) {
        if (track->of_columns) {
            starts[cover->effect->columns.first] = starts[cover->effect->columns.last + 1] = true;
            continue;
        }
        const int32_t first = cover->first ? item_from_line(track, cover->first->low) : 0;
        const int32_t end =
            cover->first ? item_from_line(track, cover->last->high + 1) : track->count;
        starts[first] = starts[end] = true;
        for (int32_t item = first;
             item < end && (!cover->first || cover->first->moves || cover->last->moves); item++)
            wanders[item] = true;
    }
}

void bands_write(LiveTrack *track, Outlet *outlet) {
    Routine *step = track->formulas->routine;
    Writer writer = {track, outlet, step, step->program};
    bool starts[SCREEN_MAX_HEIGHT + 1] = {0}, wanders[SCREEN_MAX_HEIGHT + 1] = {0};
    mark_bands(track, starts, wanders);
    outlet->changing = (Range){true, track->count, 0};
    for (int32_t first = 0, end = 0; first < track->count && program_continues(step->program);
         first = end) {
        for (end = first + 1; end < track->count && (wanders[first] ? wanders[end] : !starts[end]);)
            end++;
        Band band = {first, end - first, item_over(track, first, end - 1)};
        if (wanders[first] && band.count > 1) {
            write_wandering(&writer, band);
            continue;
        }
        band.term = track_term(track, band.item);
        write_steady(&writer, band);
    }
}
