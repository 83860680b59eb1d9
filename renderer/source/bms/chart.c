#include "renderer/source/bms/chart.h"

#include "renderer/source/bms/score.h"

#include <math.h>

enum { DEFAULT_BPM = 130, STOP_UNITS_PER_BEAT = 48 };

/* Wide enough for the charts that warp by a huge tempo, and no sum or quotient can overflow. */
static const double SMALLEST = 1e-6, LARGEST = 1e9;

typedef struct {
    const BmsText *text;
    const BmsScore *score;
    BmsChart *chart;
    BmsNote *last_short[BMS_LANES]; /* what #LNOBJ's object would lengthen */
    BmsNote *held[BMS_LANES];       /* begun on channels 51 to 59, and not yet ended */
    uint32_t held_line[BMS_LANES];
} Player;

static bool check_range(const Player *player, BmsDefinition number, const char *what,
                        double least) {
    if (number.value >= least && number.value <= LARGEST) return true;
    return bms_refuse(player->text, number.line, "%s is %g, but must be %s and at most %.0f.", what,
                      number.value, least > 0 ? "above zero (0.000001 or more)" : "zero or more",
                      LARGEST);
}

static double measure_beats(const BmsScore *score, size_t measure) {
    const BmsDefinition length = score->lengths[measure];
    return BMS_BEATS_PER_BAR * (length.line ? length.value : 1);
}

static bool place_bars(const Player *player) {
    const BmsChart *chart = player->chart;
    for (size_t measure = 0; measure + 1 < chart->bar_count; measure++) {
        const BmsDefinition length = player->score->lengths[measure];
        if (length.line && !check_range(player, length, "the measure's length", 0)) return false;
        chart->bars[measure + 1] = chart->bars[measure] + measure_beats(player->score, measure);
    }
    return true;
}

/* The tempo in force, as a stretch that starts on the beat. */
static BmsTempo tempo_from(const BmsChart *chart, double beat) {
    const BmsTempo *last = &chart->tempos[chart->tempo_count - 1];
    const double seconds = last->seconds + (beat - last->beat) / last->beats_per_second;
    return (BmsTempo){seconds, beat, last->beats_per_second};
}

static bool change_tempo(const Player *player, double beat, BmsDefinition bpm) {
    BmsChart *chart = player->chart;
    if (!check_range(player, bpm, "the BPM", SMALLEST)) return false;
    const double seconds = tempo_from(chart, beat).seconds;
    chart->tempos[chart->tempo_count++] = (BmsTempo){seconds, beat, bpm.value / 60};
    return true;
}

static bool change_to_hex_tempo(const Player *player, double beat, const BmsObject *object) {
    const BmsId id = bms_id_in_capitals(object->id);
    /* Players let the digits run on past F. */
    const int high = id / BMS_BASE, low = id % BMS_BASE;
    return change_tempo(player, beat, (BmsDefinition){high * 16 + low, object->line});
}

static bool stop(const Player *player, double beat, BmsDefinition length) {
    BmsChart *chart = player->chart;
    if (!check_range(player, length, "the stop's length", 0)) return false;
    BmsTempo tempo = tempo_from(chart, beat);
    chart->tempos[chart->tempo_count++] = (BmsTempo){tempo.seconds, beat, 0};
    tempo.seconds += length.value / STOP_UNITS_PER_BEAT / tempo.beats_per_second;
    chart->tempos[chart->tempo_count++] = tempo;
    return true;
}

static bool is_defined(const Player *player, const BmsDefinition *table, const BmsObject *object) {
    if (table[object->id].line) return true;
    bms_warn(player->text, object->line, "chart-undefined-object",
             "an object is left out, since no #BPMxx or #STOPxx defines it.");
    return false;
}

static uint8_t lane_of(const BmsObject *object) {
    static const uint8_t LANES[] = {[1] = 1, 2, 3, 4, 5, [6] = 0, [8] = 6, 7};
    return LANES[object->channel % BMS_BASE];
}

static BmsNote *add_note(BmsChart *chart, double beat, uint8_t lane) {
    chart->notes[chart->note_count] = (BmsNote){beat, beat, lane};
    return &chart->notes[chart->note_count++];
}

static void play_note(Player *player, double beat, const BmsObject *object) {
    BmsNote **last = &player->last_short[lane_of(object)];
    if (!player->score->long_note_ends[object->id].line) {
        *last = add_note(player->chart, beat, lane_of(object));
    } else if (*last) {
        (*last)->end = beat;
        *last = NULL;
    } else {
        bms_warn(player->text, object->line, "chart-unpaired-long-note",
                 "#LNOBJ's object is left out, since there is no note before it to lengthen.");
    }
}

static void play_long_note(Player *player, double beat, const BmsObject *object) {
    const BmsDefinition type = player->score->long_note_type;
    if (type.value == 2)
        bms_warn(
            player->text, type.line, "chart-command-ignored",
            "#LNTYPE 2 is not applied, so long notes are read as pairs of a start and an end.");
    const uint8_t lane = lane_of(object);
    if (player->held[lane]) {
        player->held[lane]->end = beat;
        player->held[lane] = NULL;
    } else {
        player->held[lane] = add_note(player->chart, beat, lane);
        player->held_line[lane] = object->line;
    }
}

/* Objects on one beat come by channel, so a stop lasts by the tempo that is set with it. */
static bool play(Player *player, const BmsObject *object) {
    const BmsScore *score = player->score;
    const double beat = player->chart->bars[object->measure] +
                        object->fraction * measure_beats(score, object->measure);
    switch (bms_role(object->channel)) {
    case BMS_HEX_BPM: return change_to_hex_tempo(player, beat, object);
    case BMS_DEFINED_BPM:
        return !is_defined(player, score->bpms, object) ||
               change_tempo(player, beat, score->bpms[object->id]);
    case BMS_STOP:
        return !is_defined(player, score->stops, object) ||
               stop(player, beat, score->stops[object->id]);
    case BMS_LONG_NOTE: play_long_note(player, beat, object); break;
    case BMS_NOTE: play_note(player, beat, object); break;
    case BMS_NOTE_WITHOUT_LANE:
        bms_warn(player->text, object->line, "chart-notes-not-shown",
                 "the second player's notes, the pedal's and mines are not shown. The lanes are "
                 "channels 11 to 16, 18 and 19.");
        break;
    case BMS_SCROLL_SPEED:
        bms_warn(player->text, object->line, "chart-scroll-ignored",
                 "#SCROLLxx and #SPEEDxx are not applied, so notes fall by the BPM alone.");
        break;
    case BMS_MEASURE_LENGTH:
    case BMS_UNSEEN: break;
    }
    return true;
}

static bool make_room(const BmsScore *score, BmsChart *chart, Arena *arena, Job *job) {
    size_t notes = 0, tempos = 2, bars = 2;
    for (size_t k = 0; k < score->object_count; k++) {
        const BmsRole role = bms_role(score->objects[k].channel);
        notes += role == BMS_NOTE || role == BMS_LONG_NOTE;
        tempos += role == BMS_STOP ? 2 : role == BMS_HEX_BPM || role == BMS_DEFINED_BPM;
        bars = score->objects[k].measure + 2U;
    }
    if (!job_affords(job, 1, notes * sizeof(BmsNote) + tempos * sizeof(BmsTempo))) return false;
    *chart = (BmsChart){
        .notes = arena_zeroed(arena, notes, sizeof(BmsNote)),
        .bars = arena_zeroed(arena, bars, sizeof(double)),
        .tempos = arena_zeroed(arena, tempos, sizeof(BmsTempo)),
        .bar_count = bars,
    };
    return true;
}

/* The default tempo is for charts that give none, not for one that was mistyped. */
static bool check_first_tempo(const Player *player) {
    const BmsChart *chart = player->chart;
    if (!player->score->bad_bpm_line) return true;
    /* A stop is followed by the tempo that it goes back to. */
    for (size_t k = 1; k < chart->tempo_count && chart->tempos[k].beat == 0; k += 2)
        if (chart->tempos[k].beats_per_second > 0) return true;
    return bms_refuse(player->text, player->score->bad_bpm_line, "%s",
                      "the first tempo must be a space and a number above zero, as in "
                      "\"#BPM 150.5\".");
}

static bool play_score(const BmsText *text, const BmsScore *score, BmsChart *chart, Arena *arena) {
    Player player = {.text = text, .score = score, .chart = chart};
    if (!make_room(score, chart, arena, text->job)) return false;
    chart->tempos[chart->tempo_count++].beats_per_second = DEFAULT_BPM / 60.0;
    if (score->bpm.line && !change_tempo(&player, 0, score->bpm)) return false;
    if (!place_bars(&player)) return false;
    for (size_t k = 0; k < score->object_count; k++)
        if (!play(&player, &score->objects[k])) return false;
    if (!check_first_tempo(&player)) return false;
    for (size_t lane = 0; lane < BMS_LANES; lane++)
        if (player.held[lane])
            bms_warn(text, player.held_line[lane], "chart-unpaired-long-note",
                     "a long note never ends, so it is shown as a short one.");
    if (chart->note_count == 0)
        job_warn(
            text->job, "chart-without-notes",
            "The chart has no notes on channels 11 to 19 or 51 to 59, so its lanes are empty.");
    return true;
}

static bool check_is_chart(BmsText text) {
    for (BmsSentence sentence; bms_next_sentence(&text, &sentence);)
        if (sentence.kind == BMS_CHANNEL || bms_take_word(&sentence.text, "BPM ")) return true;
    return job_refuse(text.job, text.pointer,
                      "The file is not a BMS chart: it has no line of objects such as "
                      "\"#00111:0101\". Give a .bms, .bme or .bml file.");
}

bool bms_read(const Asset *file, int32_t seed, BmsChart *chart, Arena *arena, Job *job) {
    BmsText text = {file->bytes, 0, file->pointer, job};
    Buffer narrowed = {0};
    const bool is_chart = bms_narrow(&text.rest, &narrowed, job) && check_is_chart(text);
    BmsScore *score = is_chart ? bms_score_read(&text, seed) : NULL;
    const bool played = score && play_score(&text, score, chart, arena);
    bms_score_free(score);
    buffer_free(&narrowed);
    return played;
}

double bms_beat_at(const BmsChart *chart, double seconds) {
    size_t current = 0, next = chart->tempo_count;
    while (next - current > 1) {
        const size_t middle = (current + next) / 2;
        *(chart->tempos[middle].seconds <= seconds ? &current : &next) = middle;
    }
    const BmsTempo *tempo = &chart->tempos[current];
    const double beat = tempo->beat + (seconds - tempo->seconds) * tempo->beats_per_second;
    return next < chart->tempo_count ? fmin(beat, tempo[1].beat) : beat;
}
