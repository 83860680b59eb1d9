/* Which buttons drive the camera and each input. */
#include "renderer/export/live/formulas.h"
#include "renderer/export/sgdk/project.h"

#include <sys/param.h>

enum { CAMERA_SPEED = 4, SWEEP_FRAMES = 64, SLOWEST = 8 };

/* A control is a direction of the cross with some buttons held: AXES for each of these. */
static const struct {
    const char *words, *code;
} HELD[] = {
    {"", "0"},
    {"A + ", "BUTTON_A"},
    {"B + ", "BUTTON_B"},
    {"C + ", "BUTTON_C"},
    {"A + B + ", "(BUTTON_A | BUTTON_B)"},
    {"B + C + ", "(BUTTON_B | BUTTON_C)"},
};

typedef struct {
    Project *project;
    Program program; /* for names */
    bool taken[COUNT_OF(HELD) * AXES];
    bool driven[VARIABLES_MAX];
} Controls;

/* Right and up add `steps` on every `frames`th frame. */
static void bind(Controls *controls, size_t control, const char *member, double steps,
                 unsigned frames, double least, double most) {
    const bool across = control % AXES == AXIS_X;
    Project *project = controls->project;
    controls->taken[control] = true;
    project_write(project, "drive", "    if (held == %s", HELD[control / AXES].code);
    if (frames > 1) project_write(project, "drive", " && (vtimer & %u) == 0", frames - 1);
    project_write(project, "drive", ")\n        in->%s = clamp(in->%s %c %s * %.0f, %.0f, %.0f);\n",
                  member, member, steps < 0 ? '-' : '+', across ? "right" : "up", fabs(steps),
                  least, most);
    project_write(project, "controls", "    %-24s%s\n",
                  program_text(&controls->program, "%s%s", HELD[control / AXES].words,
                               across ? "left, right" : "up, down"),
                  member);
    field_set_flag(&project->fields, across ? "uses_right" : "uses_up", true);
}

/* `speed` is in the input's units a frame. With 0, it sweeps its range in about a second. */
static void bind_input(Controls *controls, size_t control, const Variable *input, int sign,
                       double speed) {
    if (!input || controls->driven[input->written] || controls->taken[control]) return;
    const double least = input_steps(input, input->min), most = input_steps(input, input->max);
    const double steps = speed > 0 ? speed / input->step : (most - least) / SWEEP_FRAMES;
    unsigned frames = 1;
    while (frames < SLOWEST && frames * steps < 0.5) frames *= 2;
    controls->driven[input->written] = true;
    bind(controls, control, input_member(&controls->program, input), sign * fmax(round(steps), 1),
         frames, least, most);
}

const Variable *first_input_in(const Spec *spec, const Value *value) {
    for (size_t k = 0; value->expression && k < value->expression->length; k++) {
        const Instruction *instruction = &value->expression->code[k];
        if (instruction->operation == OP_VARIABLE &&
            spec->variables.items[instruction->variable].is_input)
            return &spec->variables.items[instruction->variable];
    }
    return NULL;
}

void project_add_controls(Project *project, const Game *game) {
    const Spec *spec = game->facts->spec;
    Controls controls = {project};
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        if (!game->follows[axis]) continue;
        bind_input(&controls, axis, first_input_in(spec, camera_value(spec, axis)),
                   axis == AXIS_X ? 1 : -1, CAMERA_SPEED);
        field_set_flag(&project->fields, "follows", true);
    }
    for (const PlaneSpec *plane = spec->planes; plane < spec->planes + SCROLL_PLANES; plane++) {
        if (plane->source != SOURCE_ROAD) continue;
        /* Steering right moves the road to the left. */
        bind_input(&controls, AXIS_X, first_input_in(spec, &plane->road.x), -1, 0);
        bind_input(&controls, AXIS_X, first_input_in(spec, &plane->road.curve), 1, 0);
        bind_input(&controls, AXIS_Y, first_input_in(spec, &plane->road.speed), 1, 0);
    }
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        if (!controls.taken[axis] && !game->follows[axis] &&
            game->camera[axis].first < game->camera[axis].last)
            bind(&controls, axis, axis == AXIS_X ? "cam_x" : "cam_y",
                 axis == AXIS_X ? CAMERA_SPEED : -CAMERA_SPEED, 1, game->camera[axis].first,
                 game->camera[axis].last);
    for (uint32_t written = 0; written < spec->variables.count; written++)
        for (size_t k = 0; k < spec->variables.count; k++) {
            const Variable *input = &spec->variables.items[k];
            if (!input->is_input || input->written != written) continue;
            /* Up and down come first, as they suit an amount better. */
            size_t turn = 0;
            while (turn < COUNT_OF(controls.taken) && controls.taken[turn ^ 1]) turn++;
            if (turn < COUNT_OF(controls.taken)) bind_input(&controls, turn ^ 1, input, 1, 0);
        }
    program_free(&controls.program);
}
