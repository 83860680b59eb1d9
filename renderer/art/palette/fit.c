/* As in k-means, two steps take turns: each group goes to its best line, and each line is fitted to
 * its groups. To leave a poor optimum, one line at a time starts afresh from the worst groups. */
#include "renderer/art/palette/solvers.h"

#include "support/memory.h"
#include "support/random.h"

#include <string.h>

enum { SAMPLE_SIZE = 2048, RESTARTS = 12, MOST_TURNS = 6 };

typedef struct {
    uint64_t fixed, open;
    Rgb9 colors[RGB9_COUNT]; /* those of the art */
    unsigned color_count;
    uint32_t distances[RGB9_COUNT][PALETTE_LINES]; /* from a colour to its nearest in each line */
    uint64_t weights[PALETTE_LINES][RGB9_COUNT];   /* of the groups in each line */
    uint64_t random;
    const Job *job;
} Fit;

static void measure_lines(Fit *fit, const Palette *palette) {
    Appearance shown[PALETTE_ENTRIES];
    const uint64_t entries = (fit->fixed | fit->open) & palette->taken;
    FOR_EACH_BIT(entry, entries) shown[entry] = appearance_of(palette->colors[entry]);
    for (unsigned k = 0; k < fit->color_count; k++) {
        const Appearance wanted = appearance_of(fit->colors[k]);
        for (unsigned line = 0; line < PALETTE_LINES; line++) {
            uint32_t nearest = FARTHEST;
            FOR_EACH_BIT(entry, entries & line_entries(line)) {
                const uint32_t distance = appearance_distance(wanted, shown[entry]);
                if (distance < nearest) nearest = distance;
            }
            fit->distances[fit->colors[k]][line] = nearest;
        }
    }
}

static unsigned best_line(const Fit *fit, const Group *group, uint64_t *error) {
    uint64_t errors[PALETTE_LINES] = {0};
    for (const Share *share = group->shares; share < group->shares + group->share_count; share++)
#pragma GCC unroll 4
        for (unsigned line = 0; line < PALETTE_LINES; line++)
            errors[line] += (uint64_t)share->weight * fit->distances[share->color][line];
    unsigned best = 0;
    for (unsigned line = 1; line < PALETTE_LINES; line++)
        if (errors[line] < errors[best]) best = line;
    *error = errors[best];
    return best;
}

static void add_weights(uint64_t *weights, const Group *group) {
    for (unsigned k = 0; k < group->share_count; k++)
        weights[group->shares[k].color] += group->shares[k].weight;
}

/* Returns the total error. */
static uint64_t assign_groups(Fit *fit, const Palette *palette, GroupList groups) {
    measure_lines(fit, palette);
    memset(fit->weights, 0, sizeof fit->weights);
    uint64_t total = 0;
    for (uint32_t k = 0; k < groups.count; k++) {
        uint64_t error = 0;
        add_weights(fit->weights[best_line(fit, groups.items[k], &error)], groups.items[k]);
        total += error;
    }
    return total;
}

static void refit(const Fit *fit, Palette *palette, unsigned line, const uint64_t *weights) {
    fit_line(palette, fit->fixed & line_entries(line), fit->open & line_entries(line), weights);
}

static uint64_t settle(Fit *fit, Palette *palette, GroupList groups, unsigned turns) {
    uint64_t error = assign_groups(fit, palette, groups);
    for (; turns && error && !job_expired(fit->job); turns--) {
        for (unsigned line = 0; line < PALETTE_LINES; line++)
            refit(fit, palette, line, fit->weights[line]);
        const uint64_t before = error;
        error = assign_groups(fit, palette, groups);
        if (error >= before - before / 64) break;
    }
    return error;
}

/* Gives the line to one group, drawn with odds by its error without that line. */
static void restart_line(Fit *fit, Palette *palette, GroupList groups, unsigned line) {
    palette->taken &= ~(fit->open & line_entries(line));
    const uint64_t total = assign_groups(fit, palette, groups);
    if (!total) return;
    uint64_t lot = random_next(&fit->random) % total, error = 0;
    const Group *const *group = groups.items;
    for (; best_line(fit, *group, &error), lot >= error; group++) lot -= error;
    uint64_t weights[RGB9_COUNT] = {0};
    add_weights(weights, *group);
    refit(fit, palette, line, weights);
}

static void list_colors(Fit *fit, GroupList groups) {
    uint64_t weights[RGB9_COUNT] = {0};
    for (uint32_t k = 0; k < groups.count; k++) add_weights(weights, groups.items[k]);
    for (unsigned color = 0; color < RGB9_COUNT; color++)
        if (weights[color]) fit->colors[fit->color_count++] = (Rgb9)color;
}

/* Every sprite sheet, and some SAMPLE_SIZE raw tiles of the planes. */
static GroupList take_sample(Fit *fit, GroupList groups) {
    GroupList sample = {memory_zeroed(groups.count, sizeof(const Group *)), 0};
    for (uint32_t k = 0; k < groups.count; k++)
        if (groups.items[k]->kind != GROUP_PLANE ||
            random_below(&fit->random, groups.count) < SAMPLE_SIZE)
            sample.items[sample.count++] = groups.items[k];
    return sample;
}

static void search(Fit *fit, Palette *palette, GroupList sample) {
    for (unsigned line = 0; line < PALETTE_LINES; line++) restart_line(fit, palette, sample, line);
    uint64_t least = settle(fit, palette, sample, MOST_TURNS);
    for (unsigned k = 0; k < RESTARTS && least && !job_expired(fit->job); k++) {
        const unsigned line = k % PALETTE_LINES;
        if (!(fit->open & line_entries(line))) continue;
        Palette trial = *palette;
        restart_line(fit, &trial, sample, line);
        const uint64_t error = settle(fit, &trial, sample, MOST_TURNS);
        if (error >= least) continue;
        least = error;
        *palette = trial;
    }
}

bool fit_closely(Palette *palette, uint64_t allowed, GroupList groups, uint64_t *error, Job *job) {
    if (!job_affords(job, groups.count, sizeof(const Group *))) return false;
    Fit *fit = memory_zeroed(1, sizeof *fit);
    fit->job = job;
    fit->fixed = allowed & palette->taken;
    fit->open = allowed & ~palette->taken;
    list_colors(fit, groups);
    const GroupList sample = take_sample(fit, groups);
    search(fit, palette, sample);
    if (!job_expired(job)) *error = settle(fit, palette, groups, MOST_TURNS);
    memory_free(sample.items);
    memory_free(fit);
    return job_continues(job);
}
