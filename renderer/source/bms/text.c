#include "renderer/source/bms/text.h"

#include "support/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LETTERS = 26, FIRST_CAPITAL = 10, FIRST_SMALL = FIRST_CAPITAL + LETTERS };
enum { NO_BREAK_SPACE = 0xA0, WIDE_SPACE = 0x3000, BYTE_ORDER_MARK = 0xFEFF };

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
        if (text.data[0] == (uint8_t)*WIDE[k] && span_starts_with(text, WIDE[k]))
            return strlen(WIDE[k]);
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
        const uint8_t *colon = memchr(rest.data, ':', rest.size);
        if (colon)
            sentence.value = bms_without_indent(after(rest, (size_t)(colon - rest.data) + 1));
    } else if (sentence.name.size > 0 && (rest.size == 0 || leading_blank(rest))) {
        sentence.kind = BMS_HEADER;
    }
    return sentence;
}

/* The size of a unit, and the place in it of the byte that holds ASCII. */
typedef struct {
    size_t bytes, low;
} Encoding;

static uint32_t unit_at(Span text, size_t at, Encoding encoding) {
    uint32_t unit = 0;
    for (size_t k = 0; k < encoding.bytes; k++)
        unit |= (uint32_t)text.data[at + (encoding.low ? encoding.low - k : k)] << 8 * k;
    return unit;
}

/* Wide text starts with a byte order mark, or else with ASCII. */
static Encoding encoding_of(Span file) {
    static const Encoding WIDE[] = {{4, 0}, {4, 3}, {2, 0}, {2, 1}};
    for (size_t k = 0; k < COUNT_OF(WIDE); k++) {
        if (file.size < 2 * WIDE[k].bytes) continue;
        const uint32_t first = unit_at(file, 0, WIDE[k]);
        const uint32_t second = unit_at(file, WIDE[k].bytes, WIDE[k]);
        if (first == BYTE_ORDER_MARK || (first && first < 0x80 && second && second < 0x80))
            return WIDE[k];
    }
    return (Encoding){1, 0};
}

bool bms_narrow(Span *file, Buffer *narrowed, Job *job) {
    const Encoding encoding = encoding_of(*file);
    if (encoding.bytes == 1) return true;
    const size_t count = file->size / encoding.bytes;
    if (!job_affords(job, count, 1)) return false;
    uint8_t *to = buffer_extend(narrowed, count);
    for (size_t k = 0; k < count; k++) {
        const uint32_t unit = unit_at(*file, k * encoding.bytes, encoding);
        const bool blank = unit == BYTE_ORDER_MARK || unit == NO_BREAK_SPACE || unit == WIDE_SPACE;
        to[k] = (uint8_t)(unit < 0x80 ? unit : blank ? ' ' : '?');
    }
    *file = buffer_span(narrowed);
    return true;
}

bool bms_next_sentence(BmsText *text, BmsSentence *sentence) {
    while (text->rest.size > 0) {
        Span line = bms_without_indent(take_line(&text->rest));
        if (++text->line % 1024 == 0 && !job_continues(text->job)) return false;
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

Span bms_argument(Span rest) {
    /* Players skip one character, whatever it is; a full-width colon takes several bytes. */
    size_t sign = rest.size && !leading_blank(rest) && !isdigit(rest.data[0]);
    if (span_starts_with(rest, "\x81\x46") || span_starts_with(rest, "\xA3\xBA")) sign = 2;
    if (span_starts_with(rest, "\xEF\xBC\x9A")) sign = 3;
    return bms_without_indent(after(rest, sign));
}

double bms_number(Span text) {
    char word[400] = "", *end = NULL;
    size_t size = 0;
    for (text = bms_without_indent(text); text.size && !leading_blank(text);
         text = after(text, 1)) {
        if (size + 1 == sizeof word) return NAN;
        word[size++] = (char)text.data[0];
    }
    const double number = strtod(word, &end);
    if (end == word) return NAN;
    /* Java, and so jbms-parser, allows a letter for the number's type. */
    if (*end && strchr("fFdD", *end)) end++;
    return *end == '\0' ? number : NAN;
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
