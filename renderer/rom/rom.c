#include "renderer/rom/rom.h"

#include "renderer/rom/dump.h"
#include "renderer/rom/marker.h"
#include "renderer/rom/warnings.h"
#include "support/memory.h"
#include "vdpmodel/vdp/planes.h"

#include <sys/param.h>

enum {
    DEFAULT_FRAMES = 240,
    PATIENCE_FRAMES = 1800, /* for a first picture */
    /* A program may well fill its table a moment before it sets the mode. */
    TABLE_PATIENCE_FRAMES = 60,
    TABLE_PATIENCE_AT_THE_END = 8,
    /* Snapshots are kept just before `start`, and sparsely on the way there. */
    SNAPSHOT_GRAIN = 32,
    SNAPSHOT_INTERVAL = 2048,
};

typedef struct {
    Reel reel;
    View view;
    bool written_tables;
    Dump dump;
    PressScript script;
    SnapshotCache *snapshots;
    bool started, knows_if_it_draws;
    unsigned faults_warned_of;
    bool warned_of_table;
    RomRecord *record, own_record;
    Console console;
} RomRun;

static uint32_t next_frame(const RomRun *run) {
    return run->console.state.monitor.frame;
}

static bool play_frame(RomRun *run, Frame *frame, FrameNeed need, View view, Job *job) {
    if (!job_continues(job)) return false;
    const unsigned buttons = press_buttons_at(&run->script, next_frame(run));
    console_play_frame(&run->console, buttons, frame, need, view);
    return true;
}

static void warn_of_faults(RomRun *run, Job *job) {
    const Monitor *monitor = &run->console.state.monitor;
    while (run->faults_warned_of < monitor->fault_count)
        warn_of_fault(&monitor->faults[run->faults_warned_of++], run->record, job);
}

/* Plays from power-on to the first frame that is not one flat colour. That is 0 if none comes. */
static bool find_first_picture(RomRun *run, uint32_t *found, Job *job) {
    ConsoleSetup unheard = run->record->setup;
    unheard.log = (LogListener){0};
    console_power_on(&run->console, &unheard);
    Frame *frame = memory_resized(NULL, 1, sizeof *frame);
    const uint32_t last = job->limits->last_frame;
    bool playing = true, flat = true;
    while (playing && flat && next_frame(run) < PATIENCE_FRAMES && next_frame(run) <= last) {
        playing = play_frame(run, frame, NEED_PICTURE, VIEW_SCREEN, job);
        flat = playing && frame_is_flat(frame);
    }
    memory_free(frame);
    *found = flat ? 0 : next_frame(run) - 1;
    run->knows_if_it_draws = true;
    if (!flat) return playing;
    warn_of_faults(run, job);
    warn_of_no_picture(&run->console.state, run->record, job);
    return true;
}

/* Plays the first `frames` undrawn, from the latest snapshot that there is. */
static bool seek(RomRun *run, uint32_t frames, Job *job) {
    Console *console = &run->console;
    RomRecord *record = run->record;
    SnapshotCache *cache = frames >= SNAPSHOT_GRAIN ? run->snapshots : NULL;
    const RunKey key = cache ? run_key(&record->setup, &run->script) : (RunKey){0};
    if (cache && snapshot_find(cache, &key, frames, &console->state, &record->log))
        console_resume(console, &record->setup, &console->state);
    else
        console_power_on(console, &record->setup);
    while (next_frame(run) < frames) {
        if (!play_frame(run, NULL, NEED_NOTHING, VIEW_SCREEN, job)) return false;
        const uint32_t played = next_frame(run);
        if (cache &&
            (played % SNAPSHOT_INTERVAL == 0 || played == frames - frames % SNAPSHOT_GRAIN))
            snapshot_keep(cache, &key, &console->state, &record->log);
    }
    return true;
}

static uint32_t first_frame(const RomRun *run) {
    return run->record->origin + run->reel.first;
}

static bool play_observed(RomRun *run, Frame *frame, FrameNeed need, Job *job) {
    Vdp *vdp = &run->console.state.vdp;
    Findings *findings = &run->record->findings;
    const bool counts = next_frame(run) >= first_frame(run);
    VdpObserver *observer = counts ? run->reel.observer : NULL;
    if (observer) {
        observer->frame = next_frame(run) - run->record->origin;
        observer->next = &findings->observer;
    }
    findings_begin_frame(findings, vdp);
    vdp->keeps_frames = run->reel.keeps_frames;
    vdp_observe(vdp, observer ? observer : &findings->observer);
    const bool played = play_frame(run, frame, need, counts ? run->view : VIEW_SCREEN, job);
    vdp_observe(vdp, NULL);
    if (played) findings_end_frame(findings, vdp, &run->console.state.monitor, counts);
    return played;
}

static bool play_up_to_start(RomRun *run, Job *job) {
    const uint32_t first = first_frame(run);
    run->started = true;
    findings_start(&run->record->findings);
    if (!seek(run, first - MIN(first, (uint32_t)FINDINGS_MEMORY_FRAMES), job)) return false;
    while (next_frame(run) < first)
        if (!play_observed(run, NULL, NEED_NOTHING, job)) return false;
    return true;
}

static bool next(Reel *reel, Frame *frame, FrameNeed need, Job *job) {
    RomRun *run = (RomRun *)reel;
    const Monitor *monitor = &run->console.state.monitor;
    if ((!run->started && !play_up_to_start(run, job)) || !play_observed(run, frame, need, job))
        return false;
    run->record->monitor = *monitor;
    if (run->written_tables && need != NEED_NOTHING)
        vdp_record_written_scroll(&run->console.state.vdp, &frame->scroll);

    const bool at_the_end = next_frame(run) == first_frame(run) + reel->count;
    const uint32_t patience = at_the_end ? TABLE_PATIENCE_AT_THE_END : TABLE_PATIENCE_FRAMES;
    warn_of_faults(run, job);
    if (!run->warned_of_table && monitor->frames_ignoring_table >= patience) {
        run->warned_of_table = true;
        warn_of_ignored_table(run->record, job);
    }
    if (at_the_end) {
        findings_finish(&run->record->findings);
        warn_of_findings(run->record, job);
    }
    if (!run->knows_if_it_draws && need == NEED_PICTURE && run->view == VIEW_SCREEN)
        run->knows_if_it_draws = !frame_is_flat(frame);
    /* The frames asked for may just be a blank moment, so only a look from the start can tell. */
    uint32_t first_picture;
    return !at_the_end || run->knows_if_it_draws || find_first_picture(run, &first_picture, job);
}

static void close_reel(Reel *reel) {
    RomRun *run = (RomRun *)reel;
    buffer_free(&run->dump.reordered);
    symbols_free(&run->record->symbols);
    press_free(&run->script);
    memory_free(run);
}

static bool choose_frames(RomRun *run, const RomOptions *options, Job *job) {
    Reel *reel = &run->reel;
    RomRecord *record = run->record;
    reel->first = options->range.has_start ? options->range.start : 0;
    reel->count = options->range.frames ? options->range.frames : DEFAULT_FRAMES;
    if (!reel_within_limits(reel->first, reel->count, job)) return false;
    if (options->marker) {
        if (!marker_find(options->marker, record->setup, run->snapshots, &run->console,
                         &record->origin, job))
            return false;
        press_delay(&run->script, record->origin);
    } else if (!options->range.has_start && !find_first_picture(run, &reel->first, job)) {
        return false;
    }
    record->log.first_frame = first_frame(run);
    return reel_within_limits(first_frame(run), reel->count, job);
}

static bool prepare(RomRun *run, Span file, const RomOptions *options, Job *job) {
    const Dump *dump = &run->dump;
    Reel *reel = &run->reel;
    if (!dump_read(file, &run->dump, job) || !press_parse(options->press, &run->script, job))
        return false;
    reel->pal = options->region == REGION_FROM_HEADER
                    ? dump->europe && !dump->japan && !dump->america
                    : options->region == REGION_PAL;
    run->view = options->view;
    run->written_tables = options->written_tables;
    run->snapshots = options->snapshots;
    run->record->script = &run->script;
    run->record->setup = (ConsoleSetup){
        .rom = dump->rom.data,
        .rom_size = dump->rom.size,
        .pal = reel->pal,
        .japanese = !reel->pal && dump->japan && !dump->america,
        .six_buttons = dump->six_buttons || run->script.buttons & EXTRA_BUTTONS,
        .log = log_listener(&run->record->log),
    };
    return (!options->symbols.data ||
            symbols_read(options->symbols, dump->rom, &run->record->symbols, job)) &&
           choose_frames(run, options, job);
}

Reel *rom_open(Span file, const RomOptions *options, Job *job) {
    RomRun *run = memory_zeroed(1, sizeof *run);
    run->reel = (Reel){.next = next, .close = close_reel};
    run->record = options->record ? options->record : &run->own_record;
    if (prepare(run, file, options, job)) return &run->reel;
    close_reel(&run->reel);
    return NULL;
}

bool rom_check(Span file, Job *job) {
    Dump dump;
    if (!dump_read(file, &dump, job)) return false;
    buffer_free(&dump.reordered);
    return true;
}
