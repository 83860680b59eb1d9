#include "renderer/scene/palette.h"

#include "renderer/art/decode/second_palette.h"
#include "renderer/motion/drivers.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static unsigned distance(Color a, Color b) {
    unsigned sum = 0;
    for (unsigned channel = 0; channel < 3; channel++)
        sum += (unsigned)abs((int)color_level(a, channel) - (int)color_level(b, channel));
    return sum;
}

static bool find_entries(const PalettePlan *plan, const Art *art, const EntrySpec *entry,
                         uint64_t *found, Job *job) {
    *found = entry->by == ENTRY_INDEX ? (uint64_t)1 << entry->value : 0;
    if (*found & art->moved)
        return job_refuse(job, entry->pointer,
                          "Two images give entry %u different colours, so one had to move. Name "
                          "the colour, \"#rrggbb\", or give the images one palette.",
                          entry->value);
    if (*found) return true;
    Color nearest = plan->colors[0];
    for (uint64_t rest = art->used; rest; rest &= rest - 1) {
        const Color color = plan->colors[first_entry(rest)];
        if (color == entry->value) *found |= rest & -rest;
        if (distance(color, entry->value) < distance(nearest, entry->value)) nearest = color;
    }
    /* The backdrop answers to its colour only where the art does not. */
    if (!*found && entry->value == plan->colors[0]) *found = 1;
    return *found || job_refuse(job, entry->pointer,
                                "The art has no such colour. The nearest is \"#%02x%02x%02x\".",
                                color_level(nearest, 0) << 5, color_level(nearest, 1) << 5,
                                color_level(nearest, 2) << 5);
}

static uint64_t every_entry(const PalettePlan *plan, const Art *art) {
    uint64_t entries = art->used | 1;
    for (size_t k = 0; k < plan->spec->palette.count; k++) entries |= plan->targets[k].all;
    return entries;
}

/* Counts each tile once for every palette line that shows it, times its cells there. The backdrop
 * gets the transparent pixels. */
static void count_pixels(PalettePlan *plan, const Art *art) {
    enum { LINES = 4, LINE_ENTRIES = CRAM_ENTRIES / LINES };
    uint32_t(*cells)[LINES] = memory_zeroed(art->pool.count, sizeof *cells);
    for (const CellGrid *grid = art->grids; grid < art->grids + art->grid_count; grid++)
        for (size_t k = 0; k < (size_t)grid->columns * grid->rows; k++)
            cells[grid->cells[k] >> CELL_TILE_SHIFT][grid->cells[k] >> CELL_LINE_SHIFT & 3]++;
    for (uint32_t tile = 0; tile < art->pool.count; tile++)
        for (unsigned line = 0; line < LINES; line++)
            for (unsigned k = 0; cells[tile][line] && k < 64; k++) {
                const unsigned pixel = art->pool.tiles[tile].rows[k / 8] >> k % 8 * 4 & 15;
                plan->pixels[pixel ? line * LINE_ENTRIES + pixel : 0] += cells[tile][line];
            }
    memory_free(cells);
}

static bool swap_by_image(const PalettePlan *plan, const Art *art, const PaletteEffectSpec *effect,
                          PaletteTargets *targets, Job *job) {
    const Asset *image = &effect->image, *original = &effect->original;
    uint64_t changed = 0;
    memcpy(targets->swapped, plan->colors, sizeof plan->colors);
    if (original->pointer
            ? !second_palette_by_color(original, image, targets->swapped, &changed, job)
            : !second_palette_by_index(image, targets->swapped, &changed, job))
        return false;
    if (!original->pointer && changed & art->moved)
        return job_refuse(job, image->pointer,
                          "Two images give entry %u different colours, so one had to move. Add "
                          "\"original\" to match by colour, or give the images one palette.",
                          first_entry(changed & art->moved));
    targets->all &= changed;
    return targets->all ||
           job_refuse(job, original->pointer, "None of this picture's colours is in the art.");
}

static bool differs_by_line(const PaletteEffectSpec *effect, const ScreenSpec *screen) {
    const Lines *lines = &effect->lines;
    return effect->type == PALETTE_GRADIENT || lines->moves || lines->first > 0 ||
           lines->last < screen->height - 1;
}

bool palette_plan(PalettePlan *plan, const Spec *spec, const Art *art, Color backdrop, Arena *arena,
                  Job *job) {
    *plan = (PalettePlan){
        .spec = spec, .targets = arena_zeroed(arena, spec->palette.count, sizeof *plan->targets)};
    memcpy(plan->colors, art->palette, sizeof plan->colors);
    plan->colors[0] = backdrop;
    for (size_t k = 0; k < spec->palette.count; k++) {
        const PaletteEffectSpec *effect = &spec->palette.items[k];
        const bool gradient = effect->type == PALETTE_GRADIENT;
        const size_t count = gradient ? 1 : effect->colors.count;
        PaletteTargets *targets = &plan->targets[k];
        targets->named = arena_zeroed(arena, count, sizeof *targets->named);
        for (size_t name = 0; name < count; name++) {
            const EntrySpec *entry = gradient ? &effect->color : &effect->colors.items[name];
            if (!find_entries(plan, art, entry, &targets->named[name], job)) return false;
            targets->all |= targets->named[name];
            for (uint64_t rest = effect->swapped.count ? targets->named[name] : 0; rest;
                 rest &= rest - 1)
                targets->swapped[first_entry(rest)] = effect->swapped.items[name];
        }
        if (count == 0) targets->all = every_entry(plan, art);
        if (effect->image.pointer && !swap_by_image(plan, art, effect, targets, job)) return false;
        if (differs_by_line(effect, &spec->screen)) {
            plan->by_line |= targets->all;
            plan->has_water_line |= !gradient;
        }
        /* A cycle hands such colours on round its ring. */
        if (effect->type == PALETTE_CYCLE && plan->by_line & targets->all)
            plan->by_line |= targets->all;
    }
    if ((unsigned)__builtin_popcountll(plan->by_line) > colors_between_lines(&spec->screen))
        count_pixels(plan, art);
    return true;
}

bool palette_phase(const PaletteEffectSpec *effect, const Scope *time, PalettePhase *phase,
                   Job *job) {
    Scope lines;
    double number = 0;
    *phase = (PalettePhase){0};
    if (!lines_at(&effect->lines, time, &lines, job)) return false;
    if (lines.count == 0) return true;
    phase->first = lines.first;
    phase->end = lines.first + (int32_t)lines.count;
    if (effect->type == PALETTE_CYCLE) {
        phase->step =
            ((int32_t)time->t + effect->lead) / effect->hold % (int32_t)effect->colors.count;
    } else if (effect->type == PALETTE_GRADIENT) {
        if (!value_at(&effect->offset, time, &number, job)) return false;
        const double size = scope_size(&lines), rest = fmod(whole_pixels(number), size);
        phase->step = (int32_t)(rest < 0 ? rest + size : rest);
        phase->before = lines.before;
        phase->size = (int32_t)size;
    } else {
        if (!value_at(&effect->amount, time, &number, job)) return false;
        phase->step = (int32_t)floor(fmin(fmax(number, 0), 1) * FULL_FADE + 0.5);
    }
    return true;
}

/* Past the last of the phase's lines that the entry keeps a colour for. */
static int32_t end_for(const PalettePlan *plan, unsigned entry, const PalettePhase *phase) {
    return plan->by_line >> entry & 1 ? phase->end : MIN(phase->end, 1);
}

static void cycle(const PalettePlan *plan, const PaletteTargets *ring, size_t count,
                  const PalettePhase *phase, FrameColors *colors) {
    const bool by_line = (plan->by_line & ring->all) == ring->all;
    const int32_t end = by_line ? phase->end : MIN(phase->end, 1);
    for (int32_t line = phase->first; line < end; line++) {
        Color before[CRAM_ENTRIES];
        for (size_t k = 0; k < count; k++)
            before[k] = colors->at[first_entry(ring->named[k])][line];
        for (size_t k = 0; k < count; k++)
            for (uint64_t rest = ring->named[(k + (size_t)phase->step) % count]; rest;
                 rest &= rest - 1)
                colors->at[first_entry(rest)][line] = before[k];
    }
    /* A later effect may go on to change some of them by line. */
    for (uint64_t rest = by_line ? 0 : plan->by_line & ring->all; rest; rest &= rest - 1)
        for (int32_t line = 1; line < phase->end; line++)
            colors->at[first_entry(rest)][line] = colors->at[first_entry(rest)][0];
}

static Color multiplied(Color color, Color by) {
    unsigned levels[3];
    for (unsigned channel = 0; channel < 3; channel++)
        levels[channel] = (color_level(color, channel) * color_level(by, channel) + 3) / 7;
    return color_from_levels(levels[0], levels[1], levels[2]);
}

/* A fade, a tint or a swap: each takes colours some of the way to another. */
static void fade(const PalettePlan *plan, const PaletteEffectSpec *effect,
                 const PaletteTargets *targets, const PalettePhase *phase, FrameColors *colors) {
    for (uint64_t rest = targets->all; rest; rest &= rest - 1) {
        const unsigned entry = first_entry(rest);
        Color *lines = colors->at[entry];
        /* Most lines have the colour of the one above. */
        for (int32_t line = phase->first, end = end_for(plan, entry, phase); line < end;) {
            const Color from = lines[line];
            const Color to = effect->type == PALETTE_SWAP   ? targets->swapped[entry]
                             : effect->type == PALETTE_TINT ? multiplied(from, effect->to)
                                                            : effect->to;
            const Color faded = color_blend(from, to, (uint64_t)phase->step, FULL_FADE);
            while (line < end && lines[line] == from) lines[line++] = faded;
        }
    }
}

static void gradient(const PaletteEffectSpec *effect, uint64_t entries, const PalettePhase *phase,
                     FrameColors *colors) {
    const uint64_t size = (uint64_t)phase->size, last_line = size > 1 ? size - 1 : 1;
    const size_t last_stop = effect->stops.count - 1;
    const Color *stops = effect->stops.items;
    uint64_t i = (uint64_t)phase->before + (uint64_t)phase->step;
    for (int32_t line = phase->first; line < phase->end; line++, i++) {
        colors->may_change[line] = true;
        const uint64_t along = i % size * last_stop, stop = along / last_line;
        const Color color = color_blend(stops[stop], stops[stop < last_stop ? stop + 1 : stop],
                                        along % last_line, last_line);
        for (uint64_t rest = entries; rest; rest &= rest - 1)
            colors->at[first_entry(rest)][line] = color;
    }
}

void palette_clear(const PalettePlan *plan, FrameColors *colors) {
    memset(colors->may_change, 0, sizeof colors->may_change);
    const PalettePhase everywhere = {.end = plan->spec->screen.height};
    for (unsigned entry = 0; entry < CRAM_ENTRIES; entry++)
        for (int32_t line = 0, end = end_for(plan, entry, &everywhere); line < end; line++)
            colors->at[entry][line] = plan->colors[entry];
}

void palette_paint(const PalettePlan *plan, size_t index, const PalettePhase *phase,
                   FrameColors *colors) {
    const PaletteEffectSpec *effect = &plan->spec->palette.items[index];
    const PaletteTargets *targets = &plan->targets[index];
    colors->may_change[phase->first] = colors->may_change[phase->end] = true;
    switch (effect->type) {
    case PALETTE_CYCLE: cycle(plan, targets, effect->colors.count, phase, colors); break;
    case PALETTE_GRADIENT: gradient(effect, targets->all, phase, colors); break;
    default: fade(plan, effect, targets, phase, colors);
    }
}

bool palette_colors(const PalettePlan *plan, const Scope *time, FrameColors *colors, Job *job) {
    palette_clear(plan, colors);
    for (size_t k = 0; k < plan->spec->palette.count; k++) {
        PalettePhase phase;
        if (!palette_phase(&plan->spec->palette.items[k], time, &phase, job)) return false;
        palette_paint(plan, k, &phase, colors);
    }
    return true;
}

uint64_t palette_waiting(const PalettePlan *plan, const FrameColors *colors, int32_t line,
                         const uint16_t cram[CRAM_ENTRIES], ColorDebts *debts) {
    if (line < debts->paid_until) return 0;
    uint64_t waiting = 0;
    for (uint64_t rest = plan->by_line; rest; rest &= rest - 1)
        if (colors->at[first_entry(rest)][line] != cram[first_entry(rest)]) waiting |= rest & -rest;
    debts->paid_until = line + 1;
    while (!waiting && debts->paid_until < SCREEN_MAX_HEIGHT &&
           !colors->may_change[debts->paid_until])
        debts->paid_until++;
    return waiting;
}

uint64_t palette_changes(const PalettePlan *plan, const FrameColors *colors, int32_t line,
                         const uint16_t cram[CRAM_ENTRIES], uint64_t waiting,
                         const uint16_t on_line[CRAM_ENTRIES], ColorDebts *debts) {
    uint64_t chosen = 0;
    for (uint64_t rest = waiting; rest; rest &= rest - 1) {
        const unsigned entry = first_entry(rest);
        const uint64_t pixels = ((uint64_t)on_line[entry] << 32) + plan->pixels[entry] + 1;
        debts->of[entry] += pixels * distance(colors->at[entry][line], cram[entry]);
    }
    for (unsigned room = colors_between_lines(&plan->spec->screen); room && waiting; room--) {
        unsigned most = first_entry(waiting);
        for (uint64_t rest = waiting; rest; rest &= rest - 1)
            if (debts->of[first_entry(rest)] > debts->of[most]) most = first_entry(rest);
        debts->of[most] = 0;
        waiting &= ~(UINT64_C(1) << most);
        chosen |= UINT64_C(1) << most;
    }
    return chosen;
}
