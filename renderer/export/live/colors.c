/* What colour effects show depends on a few whole numbers: a cycle's step, a fade's amount, where a
 * line is. So the code works those out and looks the colours up, in tables that the preview's own
 * palette code has filled. Effects that share no entry have tables of their own. */
#include "renderer/export/live/interrupts.h"
#include "renderer/export/live/tables.h"

#include <string.h>

enum { MOST_STATES = 8192, DIALS = 3 /* for each effect: its step, and its lines' ends */ };

typedef struct {
    LiveParts *parts;
    const PalettePlan *plan;
    uint64_t entries;
    const Term **dials; /* DIALS for each effect; NULL for those of other groups */
    size_t dial_count;
    Catalog tops; /* the distinct rows of colours for the top of the screen */
} Group;

/* The entries that must be in one group with these. All that change by line share the handler. */
static uint64_t linked_entries(const PalettePlan *plan, uint64_t entries) {
    for (uint64_t before = 0; before != entries;) {
        before = entries;
        if (entries & plan->by_line) entries |= plan->by_line;
        for (size_t k = 0; k < plan->spec->palette.count; k++)
            if (entries & plan->targets[k].all) entries |= plan->targets[k].all;
    }
    return entries;
}

static void find_ends(Formulas *formulas, const PaletteEffectSpec *effect, const Term **ends) {
    Terms *terms = formulas->terms;
    const double height = formulas->spec->screen.height;
    if (!effect->lines.moves) {
        ends[0] = term_number(terms, effect->lines.first);
        ends[1] = term_number(terms, effect->lines.last);
        return;
    }
    for (size_t k = 0; k < 2; k++) ends[k] = whole_term(formulas, &effect->lines.ends[k], NULL);
    const Term *length = term_subtract(terms, ends[1], ends[0]);
    if (length->kind == TERM_NUMBER) {
        ends[0] = term_clamp(terms, ends[0], -fmax(length->number, 0) - 1, height);
        ends[1] = term_add(terms, ends[0], length);
    } else if (effect->type !=
               PALETTE_GRADIENT) { /* a gradient is stretched over lines off the screen too */
        ends[0] = term_clamp(terms, ends[0], 0, height);
        ends[1] = term_clamp(terms, ends[1], -1, height - 1);
    }
}

static const Term *find_step(Formulas *formulas, const PaletteEffectSpec *effect,
                             const Term *const *ends) {
    Terms *terms = formulas->terms;
    if (effect->type == PALETTE_CYCLE)
        return term_picture(terms,
                            term_linear(terms, term_time(terms), 1.0 / effect->hold,
                                        (double)effect->lead / effect->hold),
                            effect->colors.count);
    if (effect->type != PALETTE_GRADIENT)
        return term_unary(
            terms, TERM_FLOOR,
            term_linear(terms, term_clamp(terms, value_term(formulas, &effect->amount, NULL), 0, 1),
                        FULL_FADE, 0.5));
    const Term *length = term_subtract(terms, ends[1], ends[0]),
               *offset = value_term(formulas, &effect->offset, NULL);
    return length->kind == TERM_NUMBER
               ? term_picture(terms, offset, (size_t)fmax(length->number, 0) + 1)
               : term_unary(terms, TERM_FLOOR, offset);
}

static void find_dials(Group *group) {
    Formulas *formulas = &group->parts->formulas;
    const Spec *spec = group->plan->spec;
    group->dial_count = DIALS * spec->palette.count;
    group->dials =
        arena_zeroed(&group->parts->program->arena, group->dial_count, sizeof(const Term *));
    for (size_t k = 0; k < spec->palette.count; k++) {
        if (!(group->plan->targets[k].all & group->entries)) continue;
        const PaletteEffectSpec *effect = &spec->palette.items[k];
        const Term **dials = group->dials + DIALS * k;
        formulas->terms->pointer = formulas->routine->pointer = effect->pointer;
        find_ends(formulas, effect, dials + 1);
        dials[0] = find_step(formulas, effect, dials + 1);
    }
}

/* A term that goes by whatever any dial goes by. Its value is of no use. */
static const Term *all_dials(const Group *group, const Term *const *dials) {
    Terms *terms = group->parts->formulas.terms;
    const Term *all = term_number(terms, 0);
    for (size_t k = 0; k < group->dial_count; k++)
        if (dials[k])
            all = term_sum(terms, 0, (Part[]){{all, 1}, {dials[k], sqrt(2 + (double)k)}}, 2);
    return all;
}

/* The states are those of what drives the dials, or those of the dials, whichever are fewer. */
static const Term *choose_states(Group *group) {
    Program *program = group->parts->program;
    Terms *terms = &program->terms;
    const Term **turned = arena_zeroed(&program->arena, group->dial_count, sizeof(const Term *));
    for (size_t k = 0; k < group->dial_count; k++) {
        const Term *dial = group->dials[k];
        if (!dial) continue;
        const double constant = dial->kind == TERM_SUM ? dial->number : 0;
        turned[k] = term_linear(
            terms, term_index(terms, term_linear(terms, dial, 1, -constant), -INFINITY, INFINITY),
            1, constant);
    }
    if (table_size(program, all_dials(group, turned)) <
        table_size(program, all_dials(group, group->dials)))
        group->dials = turned;
    return all_dials(group, group->dials);
}

static PalettePhase phase_of(const PaletteEffectSpec *effect, const int32_t *dials, Job *job) {
    PaletteEffectSpec held = *effect;
    held.amount = (Value){.number = (double)dials[0] / FULL_FADE};
    held.lead = 0;
    held.offset = (Value){.number = dials[0]};
    for (size_t k = 0; k < 2; k++) held.lines.ends[k] = (Value){.number = dials[1 + k]};
    PalettePhase phase = {0};
    const Scope time = {.t = effect->type == PALETTE_CYCLE ? (double)dials[0] * effect->hold : 0,
                        .count = 1,
                        .kind = SPAN_OF_NOTHING};
    return palette_phase(&held, &time, &phase, job) ? phase : (PalettePhase){0};
}

/* Where the state's row of top colours and its first event lie. */
typedef struct {
    int32_t top, event;
} State;

static State add_state(Group *group, const int32_t *dials, FrameColors *colors) {
    LiveParts *parts = group->parts;
    const Spec *spec = group->plan->spec;
    palette_clear(group->plan, colors);
    for (size_t k = 0; k < spec->palette.count; k++) {
        if (!group->dials[DIALS * k]) continue;
        const PalettePhase phase =
            phase_of(&spec->palette.items[k], dials + DIALS * k, parts->program->job);
        palette_paint(group->plan, k, &phase, colors);
    }

    int32_t top[CRAM_ENTRIES], count = 0;
    uint16_t cram[CRAM_ENTRIES];
    for (unsigned entry = 0; entry < CRAM_ENTRIES; entry++) {
        cram[entry] = colors->at[entry][0];
        if (group->entries >> entry & 1) top[count++] = cram[entry];
    }
    State state = {(int32_t)catalog_add(&group->tops, top, (size_t)count * sizeof *top) * count};
    if (!(group->entries & group->plan->by_line)) return state;
    LineColors lines = {.colors = colors};
    ColorDebts debts = {0};
    const uint8_t *bands = parts->raster.band_plane;
    for (int32_t line = 1; line < spec->screen.height; line++) {
        if (bands[line] || (line + 1 < spec->screen.height && bands[line + 1])) continue;
        /* What a line shows depends on the camera, so the art as a whole ranks the colours. */
        static const uint16_t UNKNOWN_LINE[CRAM_ENTRIES];
        const uint64_t waiting = palette_waiting(group->plan, colors, line, cram, &debts);
        lines.entries[line] =
            palette_changes(group->plan, colors, line, cram, waiting, UNKNOWN_LINE, &debts);
        for (uint64_t rest = lines.entries[line]; rest; rest &= rest - 1)
            cram[first_entry(rest)] = colors->at[first_entry(rest)][line];
    }
    state.event = interrupts_add(parts, &lines);
    return state;
}

/* Fills in each state's top and event. */
static void list_states(Group *group, const Term *all, size_t count, double *tops, double *events) {
    Program *program = group->parts->program;
    FrameColors *colors = memory_zeroed(1, sizeof *colors);
    int32_t *dials = memory_zeroed(group->dial_count, sizeof *dials);
    const TableAxes axes = table_axes(program, all);
    Memo known = {0};
    for (size_t entry = 0; entry < count && program_continues(program); entry++) {
        for (size_t k = 0; k < group->dial_count; k++)
            if (group->dials[k])
                dials[k] = wrapped(
                    fmax(fmin(table_entry(program, group->dials[k], &axes, entry), 1e9), -1e9));
        void **slot = memo_slot(&known, dials, group->dial_count * sizeof *dials);
        if (!*slot) {
            const State state = add_state(group, dials, colors);
            *slot = arena_copy(&program->arena, &state, sizeof state);
        }
        tops[entry] = ((const State *)*slot)->top;
        events[entry] = ((const State *)*slot)->event;
    }
    memo_free(&known);
    memory_free(dials);
    memory_free(colors);
}

/* In runs, which end with each palette line since the game may have those in another order. */
static void send_tops(Routine *routine, uint64_t entries, const char *colors) {
    program_use(routine->program, "send_words", 0);
    program_use(routine->program, "colors", 0);
    for (unsigned entry = 0, sent = 0; entry < CRAM_ENTRIES;) {
        unsigned count = 0;
        while (entry + count < CRAM_ENTRIES && entries >> (entry + count) & 1 &&
               (!count || (entry + count) % 16))
            count++;
        if (count) {
            buffer_printf(
                &routine->body,
                "    $COMMAND = ($Fixed)$ENTRY(%u, %u) << 16;\n    $SEND_WORDS(%s + %u, %u);\n",
                entry / 16, entry % 16, colors, sent, count);
            routine_spend(routine, 50 + 10.0 * count, 16 + count);
        }
        sent += count;
        entry += count ? count : 1;
    }
}

static void write_group(Group *group) {
    LiveParts *parts = group->parts;
    Program *program = parts->program;
    Routine *step = &parts->step;
    step->topic = "colors";
    find_dials(group);
    const Term *all = choose_states(group);
    Tabulation states;
    if (!(table_size(program, all) <= MOST_STATES) || !tabulate(step, all, &states)) {
        program_refuse(program, step->pointer,
                       "With the effects that share its colours, it has over 8,192 states.",
                       "Give them colours of their own, or let fewer things change at once.");
        return;
    }
    double *tops = arena_zeroed(&program->arena, 2 * states.count, sizeof *tops),
           *events = tops + states.count;
    list_states(group, all, states.count, tops, events);
    if (group->tops.items.size / sizeof(int32_t) > LARGEST_TABLE)
        program_refuse(program, step->pointer, "Its colours would take over 64 KB of tables.",
                       "Let it change fewer colours, or in fewer steps.");
    if (!program_continues(program)) return;
    const char *table = program_table(
        program, "colors",
        program_text(program, "The colours of %s at the top of the screen, a row for each state.",
                     step->pointer),
        (const int32_t *)group->tops.items.data, group->tops.items.size / sizeof(int32_t), 2);
    buffer_printf(&step->body, "\n    /* The colours of %s. */\n", step->pointer);
    const char *top =
        whole_code(step, term_list(&program->terms, tops, states.count, states.index));
    const char *member = program_member(program, "colors", "const short *", 4, 0);
    buffer_printf(&step->body, "    %s = %s + (short)%s;\n", member, table,
                  code_operand(program, top));
    program_write(program, "init", "    %s = %s;\n", member, table);
    routine_spend(step, 40, 22);
    if (!(group->entries & group->plan->by_line)) {
        send_tops(&parts->send, group->entries, member);
        return;
    }
    const char *event =
        whole_code(step, term_list(&program->terms, events, states.count, states.index));
    buffer_printf(&step->body, "    s->first_event = (short)%s;\n", code_operand(program, event));
    program_write(program, "line_colors", "%s", member);
    send_tops(&parts->rewind, group->entries, "$beam.colors");
}

void colors_write(LiveParts *parts) {
    const PalettePlan *plan = parts->facts->palette;
    uint64_t done = 0;
    for (size_t k = 0; k < plan->spec->palette.count && program_continues(parts->program); k++) {
        if (!(plan->targets[k].all & ~done)) continue;
        Group group = {parts, plan, linked_entries(plan, plan->targets[k].all)};
        write_group(&group);
        catalog_free(&group.tops);
        done |= group.entries;
    }
}
