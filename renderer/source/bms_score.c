#include "renderer/source/bms_score.h"

#include "renderer/source/bms_branches.h"
#include "renderer/support/memory.h"

#include <ctype.h>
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

static bool is_numbered(const BmsSentence *sentence, const char *name, BmsId *id) {
    Span rest = sentence->name;
    return bms_take_word(&rest, name) && rest.size == 2 && bms_id(rest.data, id);
}

/* NULL for a header that has no bearing on the lanes. */
static BmsDefinition *defined_by(BmsScore *score, const BmsSentence *sentence) {
    BmsId id = 0;
    if (is_named(sentence, "BPM")) return &score->bpm;
    if (is_named(sentence, "LNTYPE")) return &score->long_note_type;
    if (is_named(sentence, "BASE")) return &score->base;
    if (is_numbered(sentence, "BPM", &id) || is_numbered(sentence, "EXBPM", &id))
        return &score->bpms[id];
    return is_numbered(sentence, "STOP", &id) ? &score->stops[id] : NULL;
}

static bool read_long_note_end(const Reader *reader, const BmsSentence *sentence) {
    const Span value = sentence->value;
    BmsId id = 0;
    if (value.size == 0) return true;
    if (value.size < 2 || !bms_id(value.data, &id) || (value.size > 2 && isalnum(value.data[2])))
        return bms_refuse(reader->text, sentence->line, "%s",
                          "#LNOBJ needs two letters or digits, as in \"#LNOBJ ZZ\".");
    reader->score->long_note_ends[id].line = sentence->line;
    return true;
}

/* As in "#BPM150" or "#BPM90", which would otherwise play at the default tempo. */
static bool is_tempo_without_space(const BmsSentence *sentence) {
    Span rest = sentence->text;
    return sentence->value.size == 0 && bms_take_word(&rest, "BPM") && rest.size > 0 &&
           rest.data[0] != '0' && isdigit(rest.data[0]);
}

static bool read_header(const Reader *reader, const BmsSentence *sentence) {
    if (is_named(sentence, "LNOBJ")) return read_long_note_end(reader, sentence);
    Span rest = sentence->text;
    const bool about_tempo = bms_take_word(&rest, "BPM");
    BmsDefinition *definition = defined_by(reader->score, sentence);
    if (is_tempo_without_space(sentence) ||
        (sentence->kind == BMS_MALFORMED && (definition || about_tempo)))
        return bms_refuse(reader->text, sentence->line, "%s",
                          "a space must part the command from its value, as in \"#BPM 150\".");
    if (definition && sentence->value.size > 0)
        *definition = (BmsDefinition){bms_number(sentence->value), sentence->line};
    if (is_named(sentence, "STP"))
        bms_warn(reader->text, sentence->line, "chart-command-ignored",
                 "#STP is not applied. Write the pause with #STOPxx and channel 09.");
    if (sentence->name.size > 0 && isdigit(sentence->name.data[0]))
        bms_warn(reader->text, sentence->line, "chart-line-ignored",
                 "it is left out, since a measure has three digits and a channel two, as in "
                 "\"#00111:0101\".");
    return true;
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
        reader->score->lengths[sentence->measure] =
            (BmsDefinition){bms_number(sentence->value), sentence->line};
        return true;
    }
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
    BmsSentence sentence;
    for (size_t count = 1; bms_next_sentence(reader->text, &sentence); count++) {
        bool counts = false;
        if (count % 4096 == 0 && !job_continues(reader->text->job)) return false;
        if (!bms_branches_follow(branches, reader->text, &sentence, &counts)) return false;
        if (counts && !(sentence.kind == BMS_CHANNEL ? read_channel(reader, &sentence)
                                                     : read_header(reader, &sentence)))
            return false;
    }
    if (branches->open[BMS_BLOCK_IF] > 0)
        bms_warn(reader->text, reader->text->line, "chart-missing-endif",
                 "an #IF has no #ENDIF, so it runs to the end of the file.");
    return true;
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
