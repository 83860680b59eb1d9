#include "renderer/source/bms_text.h"

#include "renderer/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LETTERS = 26, FIRST_CAPITAL = 10, FIRST_SMALL = FIRST_CAPITAL + LETTERS };

static int digit_of(uint8_t character) {
    if (character >= '0' && character <= '9') return character - '0';
    if (character >= 'A' && character <= 'Z') return character - 'A' + FIRST_CAPITAL;
    if (character >= 'a' && character <= 'z') return character - 'a' + FIRST_SMALL;
    return -1;
}

static Span after(Span text, size_t count) {
    return (Span){text.data + count, text.size - count};
}

static size_t leading_blank(Span text) {
    /* The full-width space in Shift_JIS, EUC-KR and UTF-8; UTF-8's no-break space and BOM. */
    static const char *const WIDE[] = {"\x81\x40", "\xA1\xA1", "\xE3\x80\x80", "\xC2\xA0",
                                       "\xEF\xBB\xBF"};
    if (text.size == 0) return 0;
    if (text.data[0] < 0x80) return text.data[0] <= ' ';
    for (size_t k = 0; k < COUNT_OF(WIDE); k++)
        if (span_starts_with(text, WIDE[k])) return strlen(WIDE[k]);
    return 0;
}

Span bms_without_indent(Span text) {
    for (size_t blank; (blank = leading_blank(text)) > 0;) text = after(text, blank);
    return text;
}

static Span without_comment(Span text) {
    size_t end = 0;
    for (Span rest = text; (rest = bms_without_indent(rest)).size > 0; rest = after(rest, 1)) {
        if (rest.data[0] == ';' || (rest.data[0] == '/' && span_starts_with(rest, "//"))) break;
        end = text.size - rest.size + 1;
    }
    return (Span){text.data, end};
}

static Span take_line(Span *rest) {
    Span line = {rest->data, 0};
    while (line.size < rest->size && line.data[line.size] != '\n' && line.data[line.size] != '\r')
        line.size++;
    *rest = after(*rest, line.size);
    bms_take_word(rest, "\r");
    bms_take_word(rest, "\n");
    return line;
}

static bool read_channel_name(BmsSentence *sentence) {
    const uint8_t *name = sentence->name.data;
    if (sentence->name.size != 5 || !bms_id(name + 3, &sentence->channel)) return false;
    for (size_t k = 0; k < 3; k++) {
        if (digit_of(name[k]) >= FIRST_CAPITAL) return false;
        sentence->measure = (uint16_t)(sentence->measure * 10 + digit_of(name[k]));
    }
    sentence->channel = bms_id_in_capitals(sentence->channel);
    return true;
}

static BmsSentence sentence_of(Span text, uint32_t line) {
    BmsSentence sentence = {BMS_MALFORMED, line, .text = text, .name = {text.data, 0}};
    while (sentence.name.size < text.size && digit_of(text.data[sentence.name.size]) >= 0)
        sentence.name.size++;
    const Span rest = after(text, sentence.name.size);
    sentence.value = bms_without_indent(rest);
    if (read_channel_name(&sentence)) {
        sentence.kind = BMS_CHANNEL;
        bms_take_word(&sentence.value, ":");
        sentence.value = bms_without_indent(sentence.value);
    } else if (sentence.name.size > 0 && (rest.size == 0 || leading_blank(rest))) {
        sentence.kind = BMS_HEADER;
    }
    return sentence;
}

bool bms_next_sentence(BmsText *text, BmsSentence *sentence) {
    while (text->rest.size > 0) {
        Span line = bms_without_indent(take_line(&text->rest));
        text->line++;
        if (!bms_take_word(&line, "#")) continue;
        *sentence = sentence_of(without_comment(line), text->line);
        return true;
    }
    return false;
}

bool bms_take_word(Span *text, const char *word) {
    const size_t size = strlen(word);
    if (text->size < size || strncasecmp((const char *)text->data, word, size) != 0) return false;
    *text = after(*text, size);
    return true;
}

double bms_number(Span text) {
    char word[400] = "", *end = NULL;
    size_t size = 0;
    for (text = bms_without_indent(text); text.size && !leading_blank(text);
         text = after(text, 1)) {
        if (size + 1 == sizeof word || !strchr("0123456789.+-eE", text.data[0])) return NAN;
        word[size++] = (char)text.data[0];
    }
    const double number = strtod(word, &end);
    return size > 0 && *end == '\0' ? number : NAN;
}

bool bms_id(const uint8_t pair[2], BmsId *id) {
    const int high = digit_of(pair[0]), low = digit_of(pair[1]);
    if (high < 0 || low < 0) return false;
    *id = (BmsId)(high * BMS_BASE + low);
    return true;
}

static int in_capitals(int digit) {
    return digit >= FIRST_SMALL ? digit - LETTERS : digit;
}

BmsId bms_id_in_capitals(BmsId id) {
    return (BmsId)(in_capitals(id / BMS_BASE) * BMS_BASE + in_capitals(id % BMS_BASE));
}

void bms_warn(const BmsText *text, uint32_t line, const char *code, const char *detail) {
    if (!job_has_warning(text->job, code))
        job_warn(text->job, code, "Line %u of the chart: %s", line, detail);
}
