#include "renderer/export/live/live.h"

#include "renderer/encode/encode.h"
#include "renderer/export/label.h"
#include "renderer/export/live/interrupts.h"
#include "renderer/export/sgdk_names.h"
#include "vdpmodel/vdp/timing.h"

#include <string.h>

enum {
    /* Tables of several things at once save time and cost ROM, so the large ones are only for an
     * effect that would take much of a frame without them. */
    SMALL_TABLES = 600,
    LARGE_TABLES = 1 << 14,
    EASY_PERCENT = 30,
    MOST_PERCENT = 90,
    STEP_CYCLES = 60, /* to call it, with the registers that it saves */
    SEND_CYCLES = 20,
};

static uint32_t all_cycles(const LiveCost *cost) {
    return cost->step_cycles + cost->send_cycles + cost->interrupt_cycles;
}

static void write_inputs(Program *program, const Spec *spec) {
    for (uint32_t written = 0; written < spec->variables.count; written++)
        for (const Variable *input = spec->variables.items;
             input < spec->variables.items + spec->variables.count; input++) {
            if (!input->is_input || input->written != written) continue;
            program_write(program, "inputs", "    long %s; /* %.0f to %.0f",
                          input_member(program, input), input_steps(input, input->min),
                          input_steps(input, input->max));
            if (input->step != 1)
                program_write(program, "inputs", ", in steps of %s",
                              program_number(program, input->step));
            if (input->description)
                program_write(program, "inputs", ". %s",
                              program_comment(program, input->description));
            program_write(program, "inputs", " */\n");
            program_write(program, "more_inputs", ", .%s = %.0f", input_member(program, input),
                          input_steps(input, input->value.kind == VALUE_NUMBER
                                                 ? input->value.number
                                                 : (input->min + input->max) / 2));
        }
}

static void write_introduction(Program *program, const Spec *spec, ExportLabel label, unsigned mode,
                               const LiveCost *cost) {
    program_write(program, "title", "%s",
                  label.title ? program_comment(program, label.title) : "A scroll effect");
    program_write(program, "mode", "%u", mode);
    program_write(program, "sgdk_modes", "%s, %s", SGDK_MODES[AXIS_X][mode % 4 ? mode % 4 - 1 : 0],
                  SGDK_MODES[AXIS_Y][mode / 4]);
    program_write(
        program, "cost",
        "%.1f%% of the 68000, %.1f lines of the vertical blank, %u bytes of ROM and %u of RAM",
        100.0 * all_cycles(cost) / cost->frame_cycles, (double)cost->send_cycles / LIVE_LINE_CYCLES,
        cost->rom_bytes, cost->ram_bytes);
    write_inputs(program, spec);
}

static uint32_t cycles_of(double cycles) {
    /* The 68000 loses 2 cycles in 130 to memory refresh. */
    return (uint32_t)fmin(cycles * 130 / 128, 1e9);
}

static LiveCost compile(Program *program, const SceneFacts *facts, ExportLabel label,
                        const LiveAddition *addition) {
    LiveParts *parts = arena_zeroed(&program->arena, 1, sizeof *parts);
    *parts = (LiveParts){facts, program, .step = {program, .cycles = STEP_CYCLES},
                         .send = {program, .cycles = SEND_CYCLES}, .rewind = {program}};
    program->rom_bytes = 0, program->ram_bytes = 4;
    formulas_start(&parts->formulas, &parts->step, facts->spec,
                   facts->spec->frames == FRAMES_LOOP ? facts->length : 0);
    parts->addition = addition;
    const unsigned mode = scroll_write(parts);
    if (!addition || !addition->leaves_colors) colors_write(parts);
    tiles_write(parts);
    interrupts_write(parts);
    if (addition) addition->write(addition, parts);
    routine_finish(&parts->step, "step");
    routine_finish(&parts->send, "send");
    routine_finish(&parts->rewind, "rewind");
    const ScreenSpec *screen = &facts->spec->screen;
    const uint32_t lines = screen->region == TV_PAL ? PAL_LINES : NTSC_LINES;
    const LiveCost cost = {
        cycles_of(parts->step.cycles),
        cycles_of(parts->send.cycles + parts->rewind.cycles + (parts->events.size ? 260 : 0)),
        (uint32_t)parts->interrupt_cycles,
        lines * LINE_TICKS / 7,
        (lines - (uint32_t)screen->height - 3) * LIVE_LINE_CYCLES,
        (uint32_t)program->rom_bytes,
        (uint32_t)program->ram_bytes};
    buffer_free(&parts->events);
    memo_free(&parts->known_events);
    write_introduction(program, facts->spec, label, mode, &cost);
    if (program->terms.too_deep)
        program_refuse(program, program->terms.too_deep->pointer, "It is nested too deeply.",
                       "Make it simpler.");
    return cost;
}

static bool check(const Program *program, const LiveCost *cost, unsigned most_percent, Job *job) {
    const LiveRefusal *refusal = &program->refusal;
    if (!job_continues(job)) return false;
    if (refusal->reason)
        return job_refuse(job, refusal->pointer, "A 68000 cannot follow this live. %s %s",
                          refusal->reason, refusal->way_out);
    if (cost->send_cycles > cost->blank_cycles)
        return job_refuse(job, "/planes",
                          "Sending a frame would take %u lines, and the vertical blank has %u. "
                          "Animate fewer tiles.",
                          cost->send_cycles / LIVE_LINE_CYCLES,
                          cost->blank_cycles / LIVE_LINE_CYCLES);
    if (all_cycles(cost) <= cost->frame_cycles / 100 * most_percent) return true;
    const Expense interrupts = {"/planes", cost->interrupt_cycles};
    const Expense *dearest = program->dearest && program->dearest->cycles > interrupts.cycles
                                 ? program->dearest
                                 : &interrupts;
    const char *way_out =
        dearest == &interrupts ? "Change vscroll or colours on fewer lines."
        : strstr(dearest->pointer, "/road")
            ? "Lower the horizon or the hills, and make \"hill\" an input with few steps."
            : "Cover fewer lines, or write it as a formula of the line times a formula of time.";
    return job_refuse(
        job, dearest->pointer,
        "A 68000 cannot follow this live. It takes about %.0f cycles a frame, and the whole effect "
        "%u of the %u that a frame has. %s Or take the .gen, which plays a recording.",
        dearest->cycles, all_cycles(cost), cost->frame_cycles, way_out);
}

bool export_live_with(const Scene *scene, ExportLabel label, const LiveAddition *addition,
                      Buffer *out, LiveCost *cost, Job *job) {
    Program programs[2], *program = &programs[0];
    program_start(&programs[0], SMALL_TABLES, job);
    program_start(&programs[1], LARGE_TABLES, job);
    *cost = compile(program, scene_facts(scene), label, addition);
    if (program->refusal.reason || cost->step_cycles > cost->frame_cycles / 100 * EASY_PERCENT) {
        const LiveCost quicker = compile(&programs[1], scene_facts(scene), label, addition);
        if (!programs[1].refusal.reason &&
            (program->refusal.reason || quicker.step_cycles < cost->step_cycles / 4 * 3))
            program = &programs[1], *cost = quicker;
    }
    const bool made = check(program, cost, addition ? addition->most_percent : MOST_PERCENT, job);
    if (made && out) {
        Buffer text = {0};
        template_fill("live/live.h", &program->fields, &text);
        template_name(buffer_span(&text), label_identifier(label, job).text, out);
        buffer_free(&text);
    }
    program_free(&programs[0]);
    program_free(&programs[1]);
    return made && (!out || answer_fits(out->size, job));
}

bool export_live(const Scene *scene, ExportLabel label, Buffer *out, LiveCost *cost, Job *job) {
    return export_live_with(scene, label, NULL, out, cost, job);
}
