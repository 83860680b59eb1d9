#include "api/lift/lift.h"

#include "api/lift/art_json.h"
#include "api/lift/motion_json.h"
#include "api/lift/notation.h"
#include "api/lift/words.h"
#include "api/spec/read.h"
#include "renderer/encode/zip.h"
#include "renderer/scene/scene.h"

#include <nettle/base64.h>
#include <string.h>

typedef struct {
    Span rom;
    RomOptions options;
    Arena arena;
    Footage footage;
    Explanation explanation;
    Leftover leftover;
    json_t *spec; /* without its recordings */
} Lift;

/* The spec as scrolld itself will read it. */
static const Spec *read_back(Lift *lift, json_t *json, const FileSource *files, Job *job) {
    Buffer text = {0};
    append_laid_out(&text, json);
    const Spec *spec =
        job_continues(job) ? spec_read(buffer_span(&text), files, &lift->arena, job) : NULL;
    buffer_free(&text);
    return spec;
}

static bool find_motion(Lift *lift, Job *job) {
    lift->options.view = VIEW_SCREEN;
    Reel *reel = rom_open(lift->rom, &lift->options, job);
    if (!reel) return false;
    const bool taken = footage_take(reel, &lift->footage, &lift->arena, job);
    reel->close(reel);
    if (!taken || !explain(&lift->footage, &lift->explanation, &lift->arena, job)) return false;
    lift->spec = motion_json(&lift->explanation, &lift->arena);
    const Spec *spec = read_back(lift, lift->spec, NULL, job);
    return spec && leftover_find(&lift->footage, spec, &lift->leftover, &lift->arena, job);
}

/* Past the job's memory, jansson leaves out what it cannot allocate. */
static bool lift_end(Lift *lift, bool lifted, Job *job) {
    json_decref(lift->spec);
    arena_free(&lift->arena);
    return lifted && job_continues(job);
}

static const char *data_uri(Span bytes, Arena *arena) {
    static const char HEAD[] = "data:application/octet-stream;base64,";
    char *uri = arena_zeroed(arena, sizeof HEAD + BASE64_ENCODE_RAW_LENGTH(bytes.size), 1);
    memcpy(uri, HEAD, sizeof HEAD);
    base64_encode_raw(uri + strlen(HEAD), bytes.size, bytes.data);
    return uri;
}

static void add_recordings_inline(Lift *lift, json_t *spec) {
    for (size_t k = 0; k < lift->leftover.recordings.count; k++) {
        const Recording *recording = &lift->leftover.recordings.items[k];
        add_recording(spec, &lift->footage, recording, data_uri(recording->words, &lift->arena));
    }
}

static const char LACKS_COLUMNS[] = "Columns on some frames: a spec cannot have them beside values "
                                    "that differ by line, nor rewrite "
                                    "them on more than 7 lines.";

bool lift_motion(Span rom, const RomOptions *options, Buffer *out, Job *job) {
    Lift lift = {rom, *options};
    const bool found = find_motion(&lift, job);
    if (found) {
        if (lift.footage.lacks_columns)
            job_warn(job, "lift-left-out", "Left out: %s", LACKS_COLUMNS);
        add_recordings_inline(&lift, lift.spec);
        drop_still_plane(lift.spec, &lift.footage);
        append_laid_out(out, lift.spec);
    }
    return lift_end(&lift, found, job);
}

static void work_free(LiftedWork *work) {
    json_decref(work->spec);
    json_decref(work->explained);
    json_decref(work->left_out);
    buffer_free(&work->files);
}

static const LiftedFile *files_end(const LiftedWork *work) {
    return (const LiftedFile *)(work->files.data + work->files.size);
}

/* The motion alone, with its recordings as files. */
static LiftedWork work_begin(Lift *lift) {
    LiftedWork work = {json_deep_copy(lift->spec), bands_in_words(&lift->explanation, &lift->arena),
                       json_pack("[s*]", lift->footage.lacks_columns ? LACKS_COLUMNS : NULL)};
    buffer_reserve(&work.files, sizeof(LiftedFile));
    for (size_t k = 0; k < lift->leftover.recordings.count; k++) {
        const Recording *recording = &lift->leftover.recordings.items[k];
        const LiftedFile file = {arena_printf(&lift->arena, "recording-%zu.bin", k + 1),
                                 recording->words};
        buffer_append(&work.files, &file, sizeof file);
        add_recording(work.spec, &lift->footage, recording, file.name);
    }
    return work;
}

typedef struct {
    FileSource source;
    const LiftedWork *work;
} WorkFiles;

static bool fetch_from_work(const FileSource *source, const char *name, const char *pointer,
                            Arena *arena, Span *bytes, Job *job) {
    (void)arena;
    const LiftedWork *work = ((const WorkFiles *)source)->work;
    for (const LiftedFile *file = (const LiftedFile *)work->files.data; file < files_end(work);
         file++)
        if (strcmp(file->name, name) == 0) {
            *bytes = file->bytes;
            return true;
        }
    return job_fail(job, PROBLEM_NOT_FOUND, pointer, "There is no file \"%s\".", name);
}

static const Spec *read_work(Lift *lift, const LiftedWork *work, Job *job) {
    const WorkFiles files = {{fetch_from_work}, work};
    return read_back(lift, work->spec, &files.source, job);
}

/* Whether scrolld can play the work through. If not, `problem` says why. */
static bool plays(Lift *lift, const LiftedWork *work, Problem *problem, Job *job) {
    Job trial = job_trial(job);
    const Spec *spec = read_work(lift, work, &trial);
    Scene *scene = spec ? scene_compile(spec, &(SceneOptions){0}, &trial) : NULL;
    ScenePlayer *player = scene ? scene_player_new(scene) : NULL;
    uint32_t played = 0;
    while (player && played < lift->footage.frames && scene_player_next(player, &trial)) played++;
    if (player) scene_player_free(player);
    if (scene) scene_free(scene);
    *problem = trial.problem;
    return played == lift->footage.frames;
}

/* Plays the ROM again, now that the spec tells where in its world each line is. */
static SeenArt *watch_art(Lift *lift, const LiftedWork *motion, Job *job) {
    lift->options.range = (FrameRange){true, lift->footage.start, lift->footage.frames};
    const Spec *spec = read_work(lift, motion, job);
    Reel *reel = spec ? rom_open(lift->rom, &lift->options, job) : NULL;
    SeenArt *seen = reel ? seen_art_take(reel, spec, &lift->arena, job) : NULL;
    if (reel) reel->close(reel);
    return seen;
}

/* Where the whole art is more than a console holds, it makes do with the name tables. */
static bool find_art(Lift *lift, LiftedWork *work, Job *job) {
    SeenArt *seen = watch_art(lift, work, job);
    if (!seen) return false;
    Problem problem;
    add_art(work, seen, lift->footage.height, false, &lift->arena, job);
    bool good = plays(lift, work, &problem, job);
    if (!good && job_continues(job)) {
        work_free(work);
        *work = work_begin(lift);
        add_art(work, seen, lift->footage.height, true, &lift->arena, job);
        json_array_append_new(
            work->left_out,
            json_sprintf("Streamed art and animated tiles, with which the spec is refused: %s",
                         problem.detail));
        good = plays(lift, work, &problem, job);
    }
    seen_art_free(seen);
    return job_continues(job) &&
           (good ||
            job_refuse(job, NULL,
                       "The art of these frames makes no spec that can be played. %s The motion "
                       "alone is to be had as .spec.json.",
                       problem.detail));
}

static json_t *percent(uint64_t part, uint64_t whole) {
    return plain_number(floor(1000.0 * (double)part / (double)whole) / 10);
}

static json_t *work_report(Lift *lift, const LiftedWork *work) {
    const Leftover *leftover = &lift->leftover;
    return json_pack("{sO so sO so so}", "explained", work->explained, "recorded",
                     recordings_in_words(&lift->footage, leftover, &lift->arena), "left_out",
                     work->left_out, "exact_percent",
                     percent(leftover->exact_words, leftover->words), "recorded_percent",
                     percent(leftover->recorded_words, leftover->words));
}

static void add_json_file(Zip *zip, const char *name, json_t *json) {
    Buffer text = {0};
    append_laid_out(&text, json);
    zip_add(zip, name, buffer_span(&text), true);
    buffer_free(&text);
}

static void write_zip(Lift *lift, const LiftedWork *work, Buffer *out) {
    Zip zip = {.out = out};
    add_json_file(&zip, "spec.json", work->spec);
    for (const LiftedFile *file = (const LiftedFile *)work->files.data; file < files_end(work);
         file++)
        zip_add(&zip, file->name, file->bytes, !span_starts_with(file->bytes, "\x89PNG"));
    Buffer notes = {0};
    json_t *report = work_report(lift, work);
    append_report_text(&notes, report, &lift->footage);
    json_decref(report);
    zip_add(&zip, "README.txt", buffer_span(&notes), true);
    buffer_free(&notes);
    zip_finish(&zip);
}

bool lift_work(Span rom, const RomOptions *options, Buffer *out, Job *job) {
    Lift lift = {rom, *options};
    if (!find_motion(&lift, job)) return lift_end(&lift, false, job);
    LiftedWork work = work_begin(&lift);
    const bool found = find_art(&lift, &work, job);
    if (found) write_zip(&lift, &work, out);
    work_free(&work);
    return lift_end(&lift, found, job);
}

json_t *lift_report(Span rom, const RomOptions *options, bool with_art, Job *job) {
    Lift lift = {rom, *options};
    json_t *report = NULL;
    if (find_motion(&lift, job)) {
        LiftedWork work = work_begin(&lift);
        if (!with_art || find_art(&lift, &work, job)) report = work_report(&lift, &work);
        work_free(&work);
    }
    if (lift_end(&lift, report, job)) return report;
    json_decref(report);
    return NULL;
}
