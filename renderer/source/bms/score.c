#include "renderer/source/bms/score.h"

#include "renderer/source/bms/branches.h"
#include "support/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* Channels, or their first digits, by value. */
enum { BACKGROUND_SOUND = 1, FIRST_MINES = 13, SECOND_MINES = 14, DIGIT_P = 25, DIGIT_S = 28 };

typedef struct {
    BmsText *text;
    BmsScore *score;
    Buffer objects, characters;
} Reader;

BmsRole bms_role(BmsId channel) {
    static const BmsRole TIMING[BMS_BASE] = {
        [2] = BMS_MEASURE_LENGTH, [3] = BMS_HEX_BPM, [8] = BMS_DEFINED_BPM, [9] = BMS_STOP};
    const unsigned key = channel % BMS_BASE;
    const bool has_lane = key >= 1 && key <= 9 && key != 7;
    switch (channel / BMS_BASE) {
    case 0: return TIMING[key];
    case 1: return has_lane ? BMS_NOTE : BMS_NOTE_WITHOUT_LANE;
    case 5: return has_lane ? BMS_LONG_NOTE : BMS_NOTE_WITHOUT_LANE;
    case 2:
    case 6:
    case FIRST_MINES:
    case SECOND_MINES: return BMS_NOTE_WITHOUT_LANE;
    case DIGIT_S: return key == 0xC || key == DIGIT_P ? BMS_SCROLL_SPEED : BMS_UNSEEN;
    default: return BMS_UNSEEN;
    }
}

static bool is_named(const BmsSentence *sentence, const char *name) {
    Span rest = sentence->name;
    return bms_take_word(&rest, name) && rest.size == 0;
}

/* For `#NAMExx value`, where any one character may stand for the space. */
static bool is_numbered(const BmsSentence *sentence, const char *name, BmsId *id, double *value) {
    Span rest = sentence->text;
    if (!bms_take_word(&rest, name) || rest.size < 3 || !bms_id(rest.data, id)) return false;
    const size_t skipped = isdigit(rest.data[2]) ? 3 : 2;
    rest = (Span){rest.data + skipped, rest.size - skipped};
    *value = bms_number(skipped == 3 ? rest : bms_argument(rest));
    return rest.size > 0;
}

static void warn_of_value(const Reader *reader, const BmsSentence *sentence, const char *detail) {
    bms_warn(reader->text, sentence->line, "chart-bad-value", detail);
}

static void define_tempo(const Reader *reader, const BmsSentence *sentence, double bpm,
                         BmsDefinition *definition) {
    if (bpm > 0)
        *definition = (BmsDefinition){bpm, sentence->line};
    else
        warn_of_value(reader, sentence,
                      "it is left out, since a tempo is a number above zero, as in \"#BPM 150.5\" "
                      "or \"#BPM01 200\".");
}

static void define_stop(const Reader *reader, const BmsSentence *sentence, double length,
                        BmsDefinition *definition) {
    if (!isnan(length)) *definition = (BmsDefinition){fabs(length), sentence->line};
    if (!(length >= 0))
        warn_of_value(reader, sentence,
                      "a stop's length is a number from zero up. A minus sign is dropped, and a "
                      "line with no number is left out.");
}

static void read_first_tempo(const Reader *reader, const BmsSentence *sentence, Span rest) {
    /* "#BPM150" could as well be tempo 15 with a value of nothing. */
    if (rest.size == 0 || (rest.size == 2 && rest.data[0] == '0')) return;
    const double bpm = isalnum(rest.data[0]) ? NAN : bms_number(bms_argument(rest));
    define_tempo(reader, sentence, bpm, &reader->score->bpm);
    if (!(bpm > 0)) reader->score->bad_bpm_line = sentence->line;
}

static void read_long_note_end(const Reader *reader, const BmsSentence *sentence, Span value) {
    size_t size = 0;
    while (size < value.size && isalnum(value.data[size])) size++;
    for (; size > 2 && value.data[0] == '0'; size--) value.data++;
    BmsId id = 0;
    if ((size == 1 && bms_id((const uint8_t[]){'0', value.data[0]}, &id)) ||
        (size == 2 && bms_id(value.data, &id)))
        reader->score->long_note_ends[id].line = sentence->line;
    else if (value.size > 0)
        warn_of_value(reader, sentence,
                      "it is left out, since #LNOBJ takes two letters or digits, as in "
                      "\"#LNOBJ ZZ\".");
}

static void read_header(const Reader *reader, const BmsSentence *sentence) {
    BmsScore *score = reader->score;
    Span rest = sentence->text;
    BmsId id = 0;
    double value = 0;
    if (is_numbered(sentence, "BPM", &id, &value) || is_numbered(sentence, "EXBPM", &id, &value))
        define_tempo(reader, sentence, value, &score->bpms[id]);
    else if (is_numbered(sentence, "STOP", &id, &value))
        define_stop(reader, sentence, value, &score->stops[id]);
    else if (bms_take_word(&rest, "BPM"))
        read_first_tempo(reader, sentence, rest);
    else if (bms_take_word(&rest, "LNOBJ"))
        read_long_note_end(reader, sentence,
                           rest.size == 2 && isalnum(rest.data[0]) ? rest : bms_argument(rest));
    else if (bms_take_word(&rest, "LNTYPE"))
        score->long_note_type = (BmsDefinition){bms_number(bms_argument(rest)), sentence->line};
    else if (bms_take_word(&rest, "BASE") && rest.size > 0 && !isalpha(rest.data[0]))
        score->base = (BmsDefinition){bms_number(bms_argument(rest)), sentence->line};
    else if (is_named(sentence, "STP"))
        bms_warn(reader->text, sentence->line, "chart-command-ignored",
                 "#STP is not applied. Write the pause with #STOPxx and channel 09.");
    else if (sentence->name.size > 0 && isdigit(sentence->name.data[0]))
        bms_warn(reader->text, sentence->line, "chart-line-ignored",
                 "it is left out, since a measure has three digits and a channel two, as in "
                 "\"#00111:0101\".");
}

static void read_measure_length(const Reader *reader, const BmsSentence *sentence) {
    const double length = bms_number(sentence->value);
    if (isnan(length))
        warn_of_value(reader, sentence,
                      "it is left out, since a measure's length is a number, such as 0.75.");
    else
        reader->score->lengths[sentence->measure] = (BmsDefinition){length, sentence->line};
}

static Span without_blanks(Span text, Buffer *kept) {
    uint8_t *characters = buffer_reserve(kept, text.size);
    size_t count = 0;
    for (; (text = bms_without_indent(text)).size > 0; text.data++, text.size--)
        characters[count++] = text.data[0];
    return (Span){characters, count};
}

static bool read_channel(Reader *reader, const BmsSentence *sentence) {
    const BmsRole role = bms_role(sentence->channel);
    if (sentence->value.size == 0) return true;
    if (role == BMS_MEASURE_LENGTH) {
        read_measure_length(reader, sentence);
        return true;
    }
    if (sentence->value.size > reader->characters.capacity &&
        !job_affords(reader->text->job, sentence->value.size, 1))
        return false;
    const Span pairs = without_blanks(sentence->value, &reader->characters);
    const size_t slots = pairs.size / 2;
    bool tidy = 2 * slots == sentence->value.size;
    BmsObject object = {0, sentence->line, sentence->measure, sentence->channel, 0};
    for (size_t slot = 0; slot < slots; slot++) {
        object.id = 0;
        tidy &= bms_id(pairs.data + 2 * slot, &object.id);
        if (object.id == 0) continue;
        if (reader->objects.size == BMS_MAX_OBJECTS * sizeof object)
            return bms_refuse(reader->text, sentence->line,
                              "the chart passes the limit of %d objects. Use a shorter one.",
                              BMS_MAX_OBJECTS);
        object.fraction = (double)slot / (double)slots;
        buffer_append(&reader->objects, &object, sizeof object);
    }
    if (!tidy && role != BMS_UNSEEN)
        bms_warn(reader->text, sentence->line, "chart-untidy-objects",
                 "objects should be pairs of letters or digits. Spaces and an odd last character "
                 "are left out, and any other pair is a rest.");
    return true;
}

static bool read_sentences(Reader *reader, BmsBranches *branches) {
    for (BmsSentence sentence; bms_next_sentence(reader->text, &sentence);) {
        if (!bms_branches_follow(branches, reader->text, &sentence)) continue;
        if (sentence.kind != BMS_CHANNEL)
            read_header(reader, &sentence);
        else if (!read_channel(reader, &sentence))
            return false;
    }
    if (branches->open[BMS_BLOCK_IF] > 0)
        bms_warn(reader->text, reader->text->line, "chart-missing-endif",
                 "an #IF has no #ENDIF, so it runs to the end of the file.");
    /* qsort takes as much again as it sorts. */
    return job_affords(reader->text->job, reader->objects.size, 1);
}

/* Done last, since "#BASE 62", which makes letter case matter, may stand anywhere. */
static void ignore_letter_case(BmsScore *score) {
    BmsDefinition *const tables[] = {score->bpms, score->stops, score->long_note_ends};
    for (unsigned id = 0; id < BMS_IDS; id++) {
        const BmsId capitals = bms_id_in_capitals((BmsId)id);
        for (size_t k = 0; k < COUNT_OF(tables); k++)
            if (tables[k][id].line > tables[k][capitals].line) tables[k][capitals] = tables[k][id];
    }
    for (size_t k = 0; k < score->object_count; k++)
        score->objects[k].id = bms_id_in_capitals(score->objects[k].id);
}

static int compare_places(const BmsObject *a, const BmsObject *b) {
    if (a->measure != b->measure) return a->measure - b->measure;
    if (a->fraction != b->fraction) return a->fraction < b->fraction ? -1 : 1;
    return a->channel - b->channel;
}

static int compare_objects(const void *left, const void *right) {
    const BmsObject *a = left, *b = right;
    const int order = compare_places(a, b);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

/* A later line replaces an object in the same place, but background sounds play together. */
static void merge_objects(BmsScore *score) {
    BmsObject *objects = score->objects;
    size_t kept = 0;
    if (score->object_count > 0)
        qsort(objects, score->object_count, sizeof *objects, compare_objects);
    for (size_t k = 0; k < score->object_count; k++) {
        if (kept > 0 && objects[k].channel != BACKGROUND_SOUND &&
            compare_places(&objects[kept - 1], &objects[k]) == 0)
            kept--;
        objects[kept++] = objects[k];
    }
    score->object_count = kept;
}

BmsScore *bms_score_read(BmsText *text, int32_t seed) {
    BmsScore *score = memory_zeroed(1, sizeof *score);
    Reader reader = {.text = text, .score = score};
    BmsBranches branches = {.random = (uint64_t)seed};
    const bool read = read_sentences(&reader, &branches);
    bms_branches_free(&branches);
    buffer_free(&reader.characters);
    score->objects = (BmsObject *)reader.objects.data;
    score->object_count = reader.objects.size / sizeof(BmsObject);
    if (!read) {
        bms_score_free(score);
        return NULL;
    }
    if (score->base.value != BMS_BASE) ignore_letter_case(score);
    merge_objects(score);
    return score;
}

void bms_score_free(BmsScore *score) {
    if (score) memory_free(score->objects);
    memory_free(score);
}
