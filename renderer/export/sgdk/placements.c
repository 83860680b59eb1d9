/* Live code for where a sprite's copies are. It follows renderer/scene/sprite_motion.c, and the
 * road_spots of renderer/source/road.c. */
#include "renderer/export/sgdk/header.h"

#include <string.h>
#include <sys/param.h>

enum {
    FLIP_BIT = 11, /* of a Placement's `look`, as in a name-table word */
    PLACEMENT_WORDS = 5,
    LONGEST_RECORDING = 1 << 18, /* in words */
    AHEAD_UNITS = 16,            /* in a road unit */
    LINE_UNITS = 64,             /* in a line below the horizon */
    FURTHEST = 8000,             /* in 16s of road units, which is how the engine sorts them */
};

typedef struct {
    Game *game;
    LiveParts *parts;
    size_t index;
    const SpriteSpec *spec;
    const SpriteSheet *art;
    const GameSheet *sheet;
    Place place;
    const Term *flips[AXES];
    Buffer code; /* for one copy */
    unsigned depth;
    Buffer numbers; /* of a recording */
} Placer;

#define PROGRAM (placer->parts->program)
#define TERMS (&PROGRAM->terms)
#define STEP (&placer->parts->step)
#define TEXT(...) program_text(PROGRAM, __VA_ARGS__)
#define VALUE(member) value_term(&placer->parts->formulas, &placer->spec->member, &placer->place)

static void say(Placer *placer, const char *line) {
    append_indented(&placer->code, 4 * placer->depth, span_of_text(line));
    routine_spend(STEP, 20, 10);
}

static void open_if(Placer *placer, const char *condition) {
    say(placer, TEXT("if (%s) {", condition));
    placer->depth++;
}

static void refuse(Placer *placer, const char *reason, const char *way_out) {
    program_refuse(PROGRAM, placer->spec->pointer, reason, way_out);
}

static const Term *is_set(Terms *terms, const Term *a) {
    if (a->exact_bits == 0 && a->low >= 0 && a->high <= 1) return a;
    return term_unary(terms, TERM_POSITIVE,
                      term_extreme(terms, TERM_MAX, a, term_linear(terms, a, -1, 0)));
}

static const char *anchor_code(Placer *placer, Axis axis) {
    const int32_t size = placer->art->pixels[axis];
    if (!placer->spec->anchor[axis].pointer)
        return TEXT("%d", axis == AXIS_X ? size / 2 : size - 1);
    const Term *anchor = term_unary(TERMS, TERM_FLOOR, VALUE(anchor[axis]));
    return pixels_code(STEP, term_choose(TERMS, placer->flips[axis],
                                         term_linear(TERMS, anchor, -1, size - 1), anchor));
}

static void write_ride(Placer *placer) {
    const ScrollPlane plane = (ScrollPlane)placer->spec->ride;
    const int32_t height = placer->game->facts->spec->screen.height;
    if (placer->game->planes[plane].way == PLANE_RECORDED ||
        plane_changes_between_lines(placer->game, plane)) {
        refuse(placer, "It rides a plane that is recorded, or whose vscroll changes between lines.",
               "Give its place by a formula.");
        return;
    }
    const LiveTrack *across = header_track(placer->game, placer->parts, plane, AXIS_X),
                    *down = across->down;
    const int32_t columns = down->of_columns ? down->count : 1;
    const char *hscroll = pixels_code(
        STEP, track_term(across, term_name(TERMS, "row", PER_ITEM, false, 0, across->count - 1)));
    const char *vscroll = pixels_code(
        STEP, track_term(down, term_name(TERMS, "column", PER_ITEM, false, 0, columns - 1)));
    const char *row = TEXT("row = within(y + %s - down, %d) / %d;", anchor_code(placer, AXIS_Y),
                           height - 1, across->unit);
    say(placer, TEXT("$UNUSED short row = %d, down = 0;", height / 2 / across->unit));
    if (columns > 1) {
        /* The column depends on the line's hscroll, and the line on the column's vscroll. */
        say(placer, TEXT("$REPEAT(3) {\n    $UNUSED const short column = within(((x + %s) >> 4) + "
                         "(%s >> 4), %d);\n"
                         "    down = %s;\n    %s\n}",
                         anchor_code(placer, AXIS_X), hscroll, columns - 1, vscroll, row));
        routine_spend(STEP, 1500, 0);
    } else {
        say(placer, TEXT("down = %s;\n%s", vscroll, row));
    }
    say(placer, TEXT("x += %s;\ny -= down;", hscroll));
}

static int32_t frame_of(const Placer *placer, const SpritePicture *picture) {
    return picture ? placer->sheet
                         ->frames[picture - placer->game->facts->sprites->pictures[placer->index]]
                   : NO_FRAME;
}

static const char *frame_by_height(Placer *placer, const Term *height) {
    const int32_t tallest = placer->art->pixels[AXIS_Y];
    int32_t *frames = arena_zeroed(&PROGRAM->arena, (size_t)tallest + 1, sizeof *frames);
    for (int32_t k = 0; k <= tallest; k++)
        frames[k] = frame_of(
            placer,
            k ? sprites_picture_of_height(placer->game->facts->sprites, placer->index, k) : NULL);
    return TEXT("%s[within(%s, %d)]",
                program_table(PROGRAM, "sizes",
                              TEXT("The frame of %s for each height.", placer->spec->pointer),
                              frames, (size_t)tallest + 1, 2),
                pixels_code(STEP, term_linear(TERMS, height, 1, 0.5)), tallest);
}

static const char *frame_by_step(Placer *placer) {
    const SpriteSpec *spec = placer->spec;
    const size_t count = sprite_steps(spec, placer->art);
    uint32_t *holds = arena_zeroed(&PROGRAM->arena, count, sizeof *holds);
    int32_t *frames = arena_zeroed(&PROGRAM->arena, count, sizeof *frames);
    bool in_order = true;
    for (size_t k = 0; k < count; k++) {
        holds[k] = (uint32_t)(spec->holds ? spec->holds[k] : spec->hold);
        frames[k] = placer->sheet->frames[sprite_step_picture(spec, k)];
        in_order &= frames[k] == (int32_t)k;
    }
    if (count == 1) return TEXT("%d", frames[0]);
    const char *step =
        pixels_code(STEP, spec->frame.pointer ? term_picture(TERMS, VALUE(frame), count)
                                              : term_picture_by_time(TERMS, holds, count));
    if (in_order) return step;
    return TEXT("%s[%s]",
                program_table(PROGRAM, "frames",
                              TEXT("The frames that %s goes through.", spec->pointer), frames,
                              count, 2),
                step);
}

/* Opens a block in which the copy lies between the camera and the horizon. Returns its lines below
 * the horizon on level ground. */
static const Term *write_distance(Placer *placer, const RoadTerms *road, const Term *height) {
    Formulas *formulas = &placer->parts->formulas;
    const RoadPlaceSpec *place = &placer->spec->road;
    const ScreenSpec *screen = &formulas->spec->screen;
    const Term *ahead = place->distance.pointer
                            ? term_subtract(TERMS, VALUE(road.distance), road->driven)
                            : VALUE(road.ahead);
    if (place->every > 0) ahead = term_modulo(TERMS, ahead, term_number(TERMS, place->every));
    const Term *angle =
        term_linear(TERMS, value_term(formulas, &road->shape->spec->fov, NULL), M_PI / 360, 0);
    const Term *horizon = term_divide(TERMS, term_linear(TERMS, height, screen->width / 2.0, 0),
                                      term_call(TERMS, OP_TAN, &angle));
    if (!(horizon->high * AHEAD_UNITS * LINE_UNITS < INT32_MAX))
        refuse(placer, "Its road's horizon is too far off.",
               "Lower the road's \"height\", or widen its \"fov\".");
    const int32_t nearest = LINE_UNITS * MIN(screen->height - (int32_t)road->horizon->low +
                                                 2 * placer->art->pixels[AXIS_Y],
                                             INT16_MAX / LINE_UNITS);
    say(placer,
        TEXT("const long ahead = (long)%s;",
             code_operand(PROGRAM, fixed_code(STEP, ahead, AHEAD_UNITS, AHEAD_UNITS / 2.0))));
    say(placer,
        TEXT("const $Fixed near = ahead < %d ? 0 : ($Fixed)%s / ($Fixed)ahead;", AHEAD_UNITS,
             code_operand(PROGRAM, fixed_code(STEP, horizon, AHEAD_UNITS * LINE_UNITS, 1024))));
    routine_spend(STEP, 600, 0);
    open_if(placer, TEXT("near >= %d && near <= %d", LINE_UNITS, nearest));
    say(placer, "const short below = (short)near;");
    return term_linear(TERMS, term_name(TERMS, "below", PER_ITEM, true, LINE_UNITS, nearest),
                       1.0 / LINE_UNITS, 0);
}

/* Returns the code of its frame, where its height picks that. */
static const char *write_road(Placer *placer) {
    Formulas *formulas = &placer->parts->formulas;
    const RoadPlaceSpec *place = &placer->spec->road;
    const RoadTerms *road = &placer->parts->roads[place->plane];
    const ScreenSpec *screen = &formulas->spec->screen;
    const RoadSpec *spec = &formulas->spec->planes[place->plane].road;
    if (!road->shape || formulas->spec->planes[place->plane].effects.count ||
        spec->hill.varies & VARIES_IN_SPAN) {
        refuse(placer, "Its road has effects, or a hill that differs from line to line.",
               "Shape the road by its own keys.");
        return "0";
    }
    const Term *height = value_term(formulas, &spec->height, NULL),
               *below = write_distance(placer, road, height);
    const Term *reach = term_linear(TERMS, road->horizon, -1, screen->height);
    const Term *line = term_extreme(TERMS, TERM_MIN, term_unary(TERMS, TERM_FLOOR, below),
                                    term_linear(TERMS, reach, 1, -1));
    const Place ground = {term_add(TERMS, road->horizon, line), line, reach};
    const Term *far =
        term_extreme(TERMS, TERM_MAX, term_linear(TERMS, term_divide(TERMS, below, reach), -1, 1),
                     term_number(TERMS, 0));
    /* Named, so that each is worked out once. */
    say(placer, TEXT("$UNUSED const short far = (short)%s, far2 = (short)($muls(far, far) >> 14), "
                     "far3 = (short)($muls(far2, far) >> 14);",
                     code_operand(PROGRAM, fixed_code(STEP, far, 1 << 14, 2))));
    program_use(PROGRAM, "muls", 0);
    routine_spend(STEP, 240, 30);
    const Term *squared =
        term_linear(TERMS, term_name(TERMS, "far2", PER_ITEM, true, 0, 1 << 14), 0x1p-14, 0);
    const Term *cubed =
        term_linear(TERMS, term_name(TERMS, "far3", PER_ITEM, true, 0, 1 << 14), 0x1p-14, 0);
    const Term *hill = value_term(formulas, &spec->hill, &ground);
    const Term *aside = term_divide(
        TERMS, term_add(TERMS, value_term(formulas, &spec->x, &ground), VALUE(road.side)), height);
    const Part x[] = {{term_product(TERMS, aside, below), 1},
                      {term_product(TERMS, value_term(formulas, &spec->curve, &ground), cubed), 1}};
    const Part y[] = {{road->horizon, 1}, {below, 1}, {term_product(TERMS, hill, cubed), -1}};
    say(placer,
        TEXT("const short foot = %s;", pixels_code(STEP, term_sum(TERMS, 0.5, y, COUNT_OF(y)))));
    say(placer, TEXT("x += %s - %s;",
                     pixels_code(STEP, term_sum(TERMS, screen->width / 2.0, x, COUNT_OF(x))),
                     anchor_code(placer, AXIS_X)));
    say(placer, TEXT("y += foot - %s;", anchor_code(placer, AXIS_Y)));
    say(placer, TEXT("depth = ahead >> 8 < %d ? ahead >> 8 : %d;", FURTHEST, FURTHEST));
    if (hill->low < 0) {
        /* Beyond the crest, further ground lies lower on the screen. */
        const Term *falls =
            term_sum(TERMS, 0, (Part[]){{term_product(TERMS, hill, squared), -3}, {reach, -1}}, 2);
        const char *top = pixels_code(STEP, road->top);
        say(placer, TEXT("if (foot > %s && %s) crest = %s;", top,
                         condition_code(STEP, term_unary(TERMS, TERM_POSITIVE, falls)), top));
    }
    if (!place->height.pointer) return NULL;
    return frame_by_height(
        placer, term_product(TERMS, term_divide(TERMS, VALUE(road.height), height), below));
}

/* The engine flips a frame of whole cells, which the picture need not fill. */
static int32_t flip_shift(const Placer *placer, Axis axis) {
    return 8 * (int32_t)placer->art->picture[axis] - placer->art->pixels[axis];
}

static void write_placement(Placer *placer, const char *frame, const char *end) {
    const ScreenSpec *screen = &placer->game->facts->spec->screen;
    const int32_t *size = placer->art->pixels;
    const bool on_road = placer->spec->road.pointer;
    open_if(placer, TEXT("x > %d && x < %d && y > %d && y < %s%s", -size[AXIS_X], screen->width,
                         -size[AXIS_Y], on_road ? "crest" : TEXT("%d", screen->height),
                         end ? TEXT(" && out < %s", end) : ""));
    say(placer, TEXT("const short frame = %s;", frame ? frame : frame_by_step(placer)));
    const char *look = "frame";
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        if (term_is(placer->flips[axis], 0)) continue;
        const char *flag = TEXT("flip_%c", "xy"[axis]);
        say(placer, TEXT("const short %s = %s;", flag, condition_code(STEP, placer->flips[axis])));
        if (flip_shift(placer, axis))
            say(placer, TEXT("if (%s) %c -= %d;", flag, "xy"[axis], flip_shift(placer, axis)));
        look = TEXT("%s | (%s ? TILE_ATTR_%cFLIP_MASK : 0)", look, flag, "HV"[axis]);
    }
    say(placer, TEXT("out->x = x, out->y = y, out->look = %s;", look));
    if (on_road) say(placer, "out->depth = depth, out->crest = crest;");
    say(placer, "if (frame >= 0) out++;");
    routine_spend(STEP, 60, 0);
}

static void write_copy(Placer *placer, const char *end) {
    const SpriteSpec *spec = placer->spec;
    const Term *visible = is_set(TERMS, VALUE(visible));
    if (!term_is(visible, 1)) open_if(placer, condition_code(STEP, visible));
    /* What follows is spent only on the copies that are visible. */
    if (STEP->loop && !term_is(visible, 1) && !spec->road.pointer)
        STEP->loop->items =
            MIN(spec->count, 1.25 * placer->game->sprites[placer->index].most_shown);
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        placer->flips[axis] = is_set(TERMS, VALUE(flip[axis]));
        say(placer, TEXT("short %c = %s%s;", "xy"[axis], pixels_code(STEP, VALUE(at[axis])),
                         spec -> space == SPACE_WORLD ? TEXT(" - cam_%c", "xy"[axis]) : ""));
    }
    if (spec->ride != RIDES_NOTHING) write_ride(placer);
    if (spec->road.pointer)
        say(placer, TEXT("short depth, crest = %d;", placer->game->facts->spec->screen.height));
    write_placement(placer, spec->road.pointer ? write_road(placer) : NULL, end);
    while (placer->depth) {
        placer->depth--;
        append_indented(&placer->code, 4 * placer->depth, span_of_text("}"));
    }
}

static void write_live(Placer *placer, uint32_t first) {
    const SpriteSpec *spec = placer->spec;
    Buffer *body = &STEP->body;
    const uint32_t slots = placer->game->sprites[placer->index].slots;
    const bool repeats = spec->count > 1;
    const Term *zero = term_number(TERMS, 0);
    Loop loop = {term_name(TERMS, "i", PER_ITEM, false, 0, MAX(spec->count - 1, 1)), zero, 1,
                 spec->count};
    placer->place = (Place){zero, repeats ? loop.item : zero, term_number(TERMS, spec->count)};
    loop_open(STEP, &loop);
    write_copy(placer,
               slots < (uint32_t)spec->count ? TEXT("s->placements + %u", first + slots) : NULL);
    loop.items = spec->count;
    buffer_printf(body, "    {\n        Placement *out = s->placements + %u;\n", first);
    append_indented(body, 8, buffer_span(&loop.run));
    buffer_append(&placer->code, "", 1);
    if (repeats)
        loop_write(STEP, body, 8, TEXT("%d", spec->count), (const char *)placer->code.data);
    else
        append_indented(body, 8, span_of_text((const char *)placer->code.data));
    buffer_printf(body,
                  "        s->shown[%zu] = (u16)((char *)out - (char *)(s->placements + %u)) / "
                  "sizeof(*out);\n    }\n",
                  placer->index, first);
    loop_close(STEP);
    routine_spend(STEP, 100, 20);
}

/* For each frame a count, then that many Placements. */
static bool note_copies(Game *game, const Pose *pose, void *context, Job *job) {
    Placer *placer = context;
    SpriteCopies copies;
    if (!sprite_copies(placer->spec, placer->art, game->facts->motion, pose, &copies, job))
        return false;
    const size_t count_at = placer->numbers.size;
    int32_t count = 0;
    buffer_append(&placer->numbers, &count, sizeof count);
    for (const SpriteCopy *copy = copies.items; copy < copies.items + copies.count; copy++) {
        const int32_t frame =
            copy->height ? frame_of(placer, sprites_picture_of_height(game->facts->sprites,
                                                                      placer->index, copy->height))
                         : placer->sheet->frames[copy->picture];
        int32_t words[PLACEMENT_WORDS] = {
            0, 0, frame, (int32_t)fmin(copy->ahead / AHEAD_UNITS, FURTHEST), copy->crest};
        for (Axis axis = AXIS_X; axis < AXES; axis++) {
            words[axis] = copy->at[axis] - (copy->flip[axis] ? flip_shift(placer, axis) : 0);
            words[2] |= copy->flip[axis] << (FLIP_BIT + axis);
        }
        if (frame == NO_FRAME) continue;
        buffer_append(&placer->numbers, words, sizeof words);
        count++;
    }
    memcpy(placer->numbers.data + count_at, &count, sizeof count);
    return placer->numbers.size / sizeof count <= LONGEST_RECORDING;
}

static void write_recorded(Placer *placer, uint32_t first) {
    if (!game_play(placer->game, note_copies, placer, PROGRAM->job)) {
        refuse(placer, "Its recording would take over 512 KB.", "Ask for fewer frames.");
        return;
    }
    const size_t words = placer->numbers.size / sizeof(int32_t);
    const char *table =
        program_table(PROGRAM, "recording",
                      TEXT("For each frame, how many copies of %s show, and their Placements.",
                           placer->spec->pointer),
                      (const int32_t *)placer->numbers.data, words, 2);
    const char *next = program_member(PROGRAM, "recording", "const short *", 4, 0);
    buffer_printf(&STEP->body,
                  "    if (!%s || %s == %s + %zu) %s = %s;\n    s->shown[%zu] = *%s++;\n"
                  "    memcpy(s->placements + %u, %s, s->shown[%zu] * sizeof(Placement));\n"
                  "    %s += s->shown[%zu] * %d;\n",
                  next, next, table, words, next, table, placer->index, next, first, next,
                  placer->index, next, placer->index, PLACEMENT_WORDS);
    routine_spend(STEP, 500 + 60.0 * placer->game->sprites[placer->index].most_shown, 80);
}

void placements_write(Game *game, LiveParts *parts, size_t index, uint32_t first) {
    const SpriteSpec *spec = &game->facts->spec->sprites.items[index];
    Placer placer = {game,
                     parts,
                     index,
                     spec,
                     &game->facts->sprites->sheets[index],
                     &game->sprites[game->sprites[index].owner].sheet};
    parts->step.topic = "sprite";
    parts->program->terms.pointer = parts->step.pointer = spec->pointer;
    const char *place = spec->road.pointer
                            ? "on the road"
                            : program_text(parts->program, "x %s, y %s",
                                           value_words(parts->program, &spec->at[AXIS_X]),
                                           value_words(parts->program, &spec->at[AXIS_Y]));
    buffer_printf(&parts->step.body, "\n    /* The sprite %s: %s. */\n", spec->pointer, place);
    if (game->sprites[index].recorded)
        write_recorded(&placer, first);
    else
        write_live(&placer, first);
    buffer_free(&placer.code);
    buffer_free(&placer.numbers);
}
