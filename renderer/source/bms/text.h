/* The sentences of a BMS file: the lines that start with `#`. All other lines are comments.
 *
 * Commands are ASCII, and no byte of a Shift_JIS, EUC-KR or UTF-8 character is a `#` or a line
 * ending, so such text is never decoded. */
#pragma once

#include "renderer/spec/asset.h"
#include "support/job.h"

/* Two characters name a channel or an object. Each is a digit from 0 to 61: 0-9, A-Z, a-z. */
typedef uint16_t BmsId;
enum { BMS_BASE = 62, BMS_IDS = BMS_BASE * BMS_BASE };

typedef enum {
    BMS_HEADER,  /* #NAME value */
    BMS_CHANNEL, /* #mmmcc:value */
    BMS_MALFORMED,
} BmsSentenceKind;

typedef struct {
    BmsSentenceKind kind;
    uint32_t line;
    Span text, name, value; /* the text is all that follows the `#`, up to any comment */
    uint16_t measure;
    BmsId channel;
} BmsSentence;

/* Starts as {file->bytes, 0, file->pointer, job}. */
typedef struct {
    Span rest;
    uint32_t line;
    const char *pointer;
    Job *job;
} BmsText;

/* UTF-16 and UTF-32 text is put into the buffer with a byte for each unit. Any other stays as it
 * is. */
bool bms_narrow(Span *file, Buffer *narrowed, Job *job);

/* False at the end of the file, and once the job has expired. */
bool bms_next_sentence(BmsText *text, BmsSentence *sentence);

/* Where the text starts with the word, in any letter case, removes it. */
bool bms_take_word(Span *text, const char *word);
Span bms_without_indent(Span text);

/* What follows a command, less the blanks or the one sign that part the two. */
Span bms_argument(Span rest);

/* The number that is the text's first word, or NaN. */
double bms_number(Span text);

/* False where a character is no letter or digit. */
bool bms_id(const uint8_t pair[2], BmsId *id);
BmsId bms_id_in_capitals(BmsId id);

/* Is false, for `return bms_refuse(...)`. */
#define bms_refuse(text, line, format, ...)                                                        \
    job_refuse((text)->job, (text)->pointer, "Line %u of the chart: " format, line, __VA_ARGS__)

/* Only the first warning of each code is kept, since a chart repeats its habits on every line. */
void bms_warn(const BmsText *text, uint32_t line, const char *code, const char *detail);
