#include "renderer/export/sgdk/header.h"

#include "renderer/export/live/tables.h"

#include <string.h>

/* The 68000's cycles for the project's own C and for SGDK, measured at -O2. */
enum {
    FRAME_CYCLES = 4500, /* SYS_doVBlankProcess, which reads the pads */
    LATE_CYCLES = 3000,  /* of those, the ones before the header's send */
    BAND_CYCLES = 700,
    ENGINE_CYCLES = 1500,
    MASK_CYCLES = 3000,
    ACTOR_CYCLES = 400,
    SLOT_CYCLES = 150,
    COPY_CYCLES = 300,   /* for each one that shows, with more for... */
    PART_CYCLES = 220,   /* each of its hardware sprites, */
    CHANGE_CYCLES = 600, /* a new frame, */
    SORT_CYCLES = 400,   /* and a place on a road */
    MOST_PERCENT = 95,
};

typedef struct {
    LiveAddition addition;
    Game *game;
} GameAddition;

/* Has a refusal since the last call name this part, for the plan to record it. */
static void blame(Program *program, bool was_refused, const char *pointer) {
    if (!was_refused && program->refusal.reason) program->refusal.pointer = pointer;
}

/* The world's pixel at the left of a line, or its row there. */
static const char *place_code(LiveParts *parts, LiveTrack *track, int32_t line) {
    Terms *terms = &parts->program->terms;
    if (track->of_columns) track->band_line = line;
    const Term *value =
        track_term(track, term_number(terms, track->of_columns ? 0 : line / track->unit));
    const char *code = pixels_code(&parts->step, value);
    return track->axis == AXIS_X
               ? program_text(parts->program, "-%s", code_operand(parts->program, code))
               : code;
}

static void write_rows_view(Game *game, LiveParts *parts, ScrollPlane index, const ViewBand *band,
                            size_t number) {
    Routine *step = &parts->step;
    Terms *terms = &parts->program->terms;
    const GamePlane *plane = &game->planes[index];
    const ScreenSpec *screen = &game->facts->spec->screen;
    const int32_t height = band->period / 2, margin = band->margin[AXIS_X];
    LiveTrack *track = header_track(game, parts, index, AXIS_X);
    if (band == plane->bands) {
        const char *top = place_code(parts, header_track(game, parts, index, AXIS_Y), 0);
        buffer_printf(&step->body, "\n    EXTENT_set(&s->rows_%c, %s, %d);\n", "ab"[index], top,
                      screen -> height);
        program_write(parts->program, "members", "    Extent rows_%c;\n", "ab"[index]);
        program_write(parts->program, "restart", "    s->rows_%c.first = 0;\n", "ab"[index]);
    }
    /* As if each end of the band lay on the screen's first line. */
    const char *ends[2];
    track->rows = (Range){true, band->first % height, band->last % height};
    for (size_t k = 0; k < 2; k++) {
        track->rows_top = term_number(terms, k ? band->first - band->last : 0);
        ends[k] = place_code(parts, track, 0);
    }
    buffer_printf(&step->body, "    /* What rows %d to %d show of plane %c's world. */\n",
                  band->first, band->last, "AB"[index]);
    if (plane->held[AXIS_X].given)
        buffer_printf(&step->body, "    EXTENT_set(&s->views[%zu].along[0], %d, %d);\n", number,
                      plane->held[AXIS_X].first,
                      plane->held[AXIS_X].last - plane->held[AXIS_X].first + 1);
    else
        buffer_printf(&step->body, "    EXTENT_span(&s->views[%zu].along[0], %s, %s, %d, %d);\n",
                      number, ends[0], ends[1], margin, screen->width);
    buffer_printf(&step->body,
                  "    EXTENT_rows(&s->views[%zu].along[1], &s->rows_%c, %d, %d, %d);\n", number,
                  "ab"[index], band -> first, band -> last - band -> first + 1, band -> period);
    routine_spend(step, BAND_CYCLES + 700, 100);
}

static void write_view(Game *game, LiveParts *parts, ScrollPlane index, const ViewBand *band,
                       size_t number) {
    const GamePlane *plane = &game->planes[index];
    Routine *step = &parts->step;
    buffer_printf(&step->body, "\n    /* What lines %d to %d show of plane %c's world. */\n",
                  band->first, band->last, "AB"[index]);
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const char *extent = program_text(parts->program, "&s->views[%zu].along[%d]", number, axis);
        const Range *held = &plane->held[axis];
        const int32_t margin = band->margin[axis];
        routine_spend(step, 110, 40);
        if (held->given) {
            buffer_printf(&step->body, "    EXTENT_set(%s, %d, %d);\n", extent, held->first,
                          held->last - held->first + 1);
            continue;
        }
        LiveTrack *track = header_track(game, parts, index, axis);
        const char *first = place_code(parts, track, band->first);
        const char *last = place_code(parts, track, band->last);
        const int32_t width = game->facts->spec->screen.width;
        if (strcmp(first, last) == 0)
            buffer_printf(&step->body, "    EXTENT_set(%s, %s + %d, %d);\n", extent, first,
                          (axis == AXIS_X ? 0 : band->first) - margin,
                          (axis == AXIS_X ? width : band->last - band->first + 1) + 2 * margin);
        else if (axis == AXIS_X)
            buffer_printf(&step->body, "    EXTENT_span(%s, %s, %s, %d, %d);\n", extent, first,
                          last, margin, width);
        else
            buffer_printf(&step->body, "    EXTENT_span(%s, %s + %d, %s + %d, %d, 1);\n", extent,
                          first, band->first, last, band->last, margin);
    }
    step->cycles += BAND_CYCLES;
}

static void write_views(Game *game, LiveParts *parts) {
    size_t count = 0;
    for (ScrollPlane index = PLANE_A; index < SCROLL_PLANES; index++) {
        const GamePlane *plane = &game->planes[index];
        const bool was_refused = parts->program->refusal.reason;
        parts->step.topic = "view";
        parts->step.pointer = game->facts->spec->planes[index].pointer;
        for (size_t k = 0; plane->way == PLANE_STREAMED && k < plane->band_count; k++)
            (plane->bands[k].period ? write_rows_view : write_view)(game, parts, index,
                                                                    &plane->bands[k], count++);
        blame(parts->program, was_refused, game->facts->spec->planes[index].pointer);
        if (plane->way != PLANE_STREAMED) continue;
        parts->step.cycles += plane->load.cycles;
        parts->send.cycles += plane->load.blank_cycles;
    }
    if (!count) return;
    program_write(parts->program, "members", "    View views[%zu];\n", count);
    program_write(parts->program, "restart",
                  "    for (u16 k = 0; k < %zu; k++) s->views[k].along[0].first = "
                  "s->views[k].along[1].first = 0;\n",
                  count);
}

static double engine_cycles(const Game *game, size_t index) {
    const GameSprite *sprite = &game->sprites[index];
    const GameSheet *sheet = &game->sprites[sprite->owner].sheet;
    const bool on_road = game->facts->spec->sprites.items[index].road.pointer;
    /* On a road they are of all sizes, and change one after another. */
    const double copy =
        on_road ? SORT_CYCLES + (CHANGE_CYCLES + sheet->most_parts * PART_CYCLES) / 2.0
                : (sheet->frame_count > 1 ? CHANGE_CYCLES : 0) + sheet->most_parts * PART_CYCLES;
    return ACTOR_CYCLES + sprite->slots * SLOT_CYCLES + sprite->most_shown * (COPY_CYCLES + copy);
}

static void write_sprites(Game *game, LiveParts *parts) {
    const Spec *spec = game->facts->spec;
    uint32_t slots = 0;
    for (size_t k = 0; k < spec->sprites.count; k++) {
        const bool was_refused = parts->program->refusal.reason;
        if (game->sprites[k].slots) placements_write(game, parts, k, slots);
        blame(parts->program, was_refused, spec->sprites.items[k].pointer);
        slots += game->sprites[k].slots;
        parts->step.cycles += engine_cycles(game, k);
    }
    if (!slots) return;
    program_write(parts->program, "members", "    Placement placements[%u];\n    u16 shown[%zu];\n",
                  slots, spec->sprites.count);
    parts->step.cycles += ENGINE_CYCLES + (game->mask_lines ? MASK_CYCLES : 0);
    parts->send.cycles += dma_cycles(&spec->screen, game->most_shown * 2 * SPRITE_WORDS +
                                                        game->upload_tiles * TILE_WORDS);
}

/* ---- The stand-ins, as renderer/motion/drivers.c has them */

static const Term *stand_in(Routine *routine, const char *member, const char *code, double low,
                            double high) {
    const char *name = program_name(routine->program, program_word(routine->program, member));
    buffer_printf(&routine->body, "    $UNUSED const long %s = in->%s = (long)%s;\n", name, member,
                  code_operand(routine->program, code));
    routine_spend(routine, 24, 8);
    return term_name(&routine->program->terms, name, PER_FRAME, true, low, high);
}

static void write_variables(Formulas *formulas, bool using_camera) {
    Program *program = formulas->routine->program;
    Terms *terms = formulas->terms;
    for (size_t k = 0; k < formulas->spec->variables.count; k++) {
        const Variable *variable = &formulas->spec->variables.items[k];
        const unsigned uses = value_uses(&variable->value);
        if (uses & USES_SPAN || (bool)(uses & USES_CAMERA) != using_camera) continue;
        const Term *term = formulas->variables[k] = value_term(formulas, &variable->value, NULL);
        if (!variable->is_input) continue;
        const Term *clamped = term_clamp(terms, term, variable->min, variable->max);
        const Term *steps =
            term_unary(terms, TERM_FLOOR, term_linear(terms, clamped, 1 / variable->step, 0.5));
        steps = stand_in(formulas->routine, input_member(program, variable),
                         whole_code(formulas->routine, steps), input_steps(variable, variable->min),
                         input_steps(variable, variable->max));
        formulas->variables[k] = term_linear(terms, steps, variable->step, 0);
    }
}

static const Term *camera_term(Formulas *formulas, Axis axis) {
    const Spec *spec = formulas->spec;
    const CameraSpec *camera = &spec->camera;
    const double view = axis == AXIS_X ? spec->screen.width : spec->screen.height;
    const double world = axis == AXIS_X ? camera->world.width : camera->world.height;
    const Term *at = value_term(formulas, camera_value(spec, axis), NULL);
    if (camera->follow.pointer) at = term_linear(formulas->terms, at, 1, -view / 2);
    return camera->world.given ? term_clamp(formulas->terms, at, 0, fmax(world - view, 0)) : at;
}

static void write_camera(Formulas *formulas) {
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        formulas->camera[axis] = stand_in(
            formulas->routine, axis == AXIS_X ? "cam_x" : "cam_y",
            pixels_code(formulas->routine, camera_term(formulas, axis)), -INT16_MAX, INT16_MAX);
}

/* A camera that goes by inputs alone keeps doing so once the pad drives those. */
static void write_follower(Game *game, Program *program) {
    const Spec *spec = game->facts->spec;
    Routine routine = {program, .pointer = "/camera", .topic = "camera"};
    Formulas formulas;
    formulas_start(&formulas, &routine, spec, game_lap(game));
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const Term *at = camera_term(&formulas, axis);
        game->follows[axis] = !game->stand_ins_recorded &&
                              first_input_in(spec, camera_value(spec, axis)) && at->moves &&
                              !at->timed;
        if (game->follows[axis])
            buffer_printf(&routine.body,
                          "    const short %c = %s;\n    in->cam_%c = clamp(%c, %d, %d);\n",
                          "xy"[axis], pixels_code(&routine, at), "xy"[axis], "xy"[axis],
                          game -> camera[axis].first, game->camera[axis].last);
    }
    if (!game->follows[AXIS_X] && !game->follows[AXIS_Y]) routine.body.size = 0;
    routine_finish(&routine, "follow");
}

static bool note_inputs(Game *game, const Pose *pose, void *numbers, Job *job) {
    const Spec *spec = game->facts->spec;
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        buffer_append(numbers, &(int32_t){(int32_t)pose->time.camera[axis]}, sizeof(int32_t));
    for (size_t k = 0; k < spec->variables.count; k++)
        if (spec->variables.items[k].is_input)
            buffer_append(
                numbers,
                &(int32_t){wrapped(input_steps(&spec->variables.items[k], pose->variables[k]))},
                sizeof(int32_t));
    return job_continues(job);
}

static void write_recorded_inputs(Game *game, Routine *routine) {
    Program *program = routine->program;
    const Spec *spec = game->facts->spec;
    Buffer numbers = {0};
    game_play(game, note_inputs, &numbers, program->job);
    const char *table =
        program_table(program, "stand_ins", "The camera and the inputs, frame by frame.",
                      (const int32_t *)numbers.data, numbers.size / sizeof(int32_t), 4);
    buffer_printf(&routine->body,
                  "    const long *next = (const long *)%s + (s->played - 1) * %zu;\n"
                  "    in->cam_x = *next++;\n    in->cam_y = *next++;\n",
                  table, numbers.size / sizeof(int32_t) / game->facts->count);
    for (size_t k = 0; k < spec->variables.count; k++)
        if (spec->variables.items[k].is_input)
            buffer_printf(&routine->body, "    in->%s = *next++;\n",
                          input_member(program, &spec->variables.items[k]));
    buffer_free(&numbers);
}

static void write_stand_ins(Game *game, LiveParts *parts) {
    Program *program = parts->program;
    const bool was_refused = program->refusal.reason;
    Routine routine = {program, .pointer = "/camera", .topic = "stand_in"};
    Formulas formulas = {&routine, &program->terms, game->facts->spec, game_lap(game)};
    program->terms.pointer = routine.pointer;
    if (game->stand_ins_recorded) {
        write_recorded_inputs(game, &routine);
    } else {
        write_variables(&formulas, false);
        write_camera(&formulas);
        write_variables(&formulas, true);
    }
    write_follower(game, program);
    blame(program, was_refused, "/camera");
    parts->step.cycles += routine.cycles;
    routine_finish(&routine, "stand_in");
    program_write(program, "members", "    long played;\n");
    program_write(program, "period", "%u",
                  game->stand_ins_recorded ? game->facts->count : game->period);
}

static void add_to_header(const LiveAddition *addition, LiveParts *parts) {
    Game *game = ((const GameAddition *)addition)->game;
    write_views(game, parts);
    write_sprites(game, parts);
    write_stand_ins(game, parts);
    parts->step.cycles += FRAME_CYCLES - LATE_CYCLES;
    parts->send.cycles += LATE_CYCLES + game->replay_cycles;
}

bool header_write(Game *game, Job *job) {
    GameAddition addition = {{add_to_header, .most_percent = MOST_PERCENT}, game};
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        addition.addition.leaves[plane] = game->planes[plane].way == PLANE_RECORDED;
    addition.addition.hscroll_mode = game_mode(game, AXIS_X);
    addition.addition.leaves_colors = game->colors_recorded;
    game->header.size = 0;
    /* One name for all, so that a new export replaces an old one's header. */
    return export_live_with(game->scene, (ExportLabel){"effect", game->label.title},
                            &addition.addition, &game->header, &game->cost, job);
}
