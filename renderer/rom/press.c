#include "renderer/rom/press.h"

#include "support/nearest.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { BUTTONS = 12, QUOTED_BYTES = 60 };

/* In the order of the BUTTON_ bits. */
static const char *const NAMES[BUTTONS + 1] = {"up", "down",  "left", "right", "b", "c",
                                               "a",  "start", "z",    "y",     "x", "mode"};
static const char SPACES[] = " \t\r\n", JOINERS[] = " \t\r\n+";

typedef struct {
    uint64_t frame;
    uint16_t buttons; /* those that go down or up; once sorted, those held from then on */
    bool down;
} Change;

typedef struct {
    const char *item, *at;
    Job *job;
} Parser;

static bool refuse_item(const Parser *parser, const char *reason) {
    const size_t length = strcspn(parser->item, ",");
    return job_refuse(parser->job, NULL,
                      "In press, \"%.*s\" %s. A script looks like 120-300:right+a,310:start.",
                      length < QUOTED_BYTES ? (int)length : QUOTED_BYTES, parser->item, reason);
}

static bool take(Parser *parser, char character) {
    parser->at += strspn(parser->at, SPACES);
    if (*parser->at != character) return false;
    parser->at++;
    return true;
}

static bool read_frame(Parser *parser, uint64_t *frame) {
    parser->at += strspn(parser->at, SPACES);
    if (!isdigit((unsigned char)*parser->at))
        return refuse_item(parser,
                           "needs a frame number, or two joined by \"-\", before its buttons");
    char *end;
    *frame = strtoull(parser->at, &end, 10);
    parser->at = end;
    return *frame <= UINT32_MAX || refuse_item(parser, "has a frame number that is too large");
}

static bool read_button(Parser *parser, uint16_t *buttons) {
    const size_t length = strcspn(parser->at, " \t\r\n+,");
    char name[QUOTED_BYTES], reason[320];
    snprintf(name, sizeof name, "%.*s", length < QUOTED_BYTES ? (int)length : QUOTED_BYTES,
             parser->at);
    parser->at += length;
    for (unsigned k = 0; k < BUTTONS; k++) {
        if (strcasecmp(name, NAMES[k]) != 0) continue;
        *buttons |= (uint16_t)(1 << k);
        return true;
    }
    if (strchr(name, ':')) return refuse_item(parser, "needs a comma between two presses");
    snprintf(reason, sizeof reason,
             "names the unknown button \"%s\".%s There are up, down, left, right, a, b, c, start, "
             "x, y, z and mode",
             name, suggest(nearest_among(name, NAMES), "\"", "\"").text);
    return refuse_item(parser, reason);
}

static bool read_item(Parser *parser, PressScript *script) {
    uint64_t first, last;
    if (!read_frame(parser, &first)) return false;
    last = first;
    if (take(parser, '-') && !read_frame(parser, &last)) return false;
    if (last < first) return refuse_item(parser, "ends before it starts");
    if (!take(parser, ':'))
        return refuse_item(parser, "needs a colon between its frames and buttons");
    uint16_t buttons = 0;
    while (parser->at += strspn(parser->at, JOINERS), *parser->at && *parser->at != ',')
        if (!read_button(parser, &buttons)) return false;
    if (!buttons) return refuse_item(parser, "names no button");
    const Change changes[] = {{first, buttons, true}, {last + 1, buttons, false}};
    buffer_append(&script->changes, changes, sizeof changes);
    script->buttons |= buttons;
    return true;
}

static int by_frame(const void *a, const void *b) {
    const uint64_t first = ((const Change *)a)->frame, second = ((const Change *)b)->frame;
    return (first > second) - (first < second);
}

/* Presses may overlap, so a button is held while any of them holds it. */
static void settle(Change *changes, size_t count) {
    int holders[BUTTONS] = {0};
    qsort(changes, count, sizeof *changes, by_frame);
    for (Change *change = changes; change < changes + count; change++) {
        uint16_t held = 0;
        for (unsigned k = 0; k < BUTTONS; k++) {
            if (change->buttons >> k & 1) holders[k] += change->down ? 1 : -1;
            if (holders[k] > 0) held |= (uint16_t)(1 << k);
        }
        change->buttons = held;
    }
}

bool press_parse(const char *text, PressScript *script, Job *job) {
    *script = (PressScript){0};
    Parser parser = {.at = text ? text : "", .job = job};
    while (parser.item = parser.at += strspn(parser.at, " \t\r\n,"), *parser.at)
        if (!read_item(&parser, script)) return false;
    if (script->changes.size)
        settle((Change *)script->changes.data, script->changes.size / sizeof(Change));
    return true;
}

void press_delay(PressScript *script, uint32_t frames) {
    for (size_t at = 0; at < script->changes.size; at += sizeof(Change))
        ((Change *)(script->changes.data + at))->frame += frames;
}

unsigned press_buttons_at(const PressScript *script, uint32_t frame) {
    const Change *changes = (const Change *)script->changes.data;
    size_t past = 0, limit = script->changes.size / sizeof *changes;
    while (past < limit) {
        const size_t middle = past + (limit - past) / 2;
        if (changes[middle].frame <= frame)
            past = middle + 1;
        else
            limit = middle;
    }
    return past ? changes[past - 1].buttons : 0;
}

void press_digest(const PressScript *script, uint32_t frames, uint8_t digest[SHA256_DIGEST_SIZE]) {
    const Change *changes = (const Change *)script->changes.data;
    const size_t count = script->changes.size / sizeof *changes;
    struct sha256_ctx hash;
    sha256_init(&hash);
    uint16_t held = 0;
    for (size_t k = 0; k < count && changes[k].frame < frames; k++) {
        const bool overruled = k + 1 < count && changes[k + 1].frame == changes[k].frame;
        if (overruled || changes[k].buttons == held) continue;
        held = changes[k].buttons;
        const uint64_t change = changes[k].frame << BUTTONS | held;
        sha256_update(&hash, sizeof change, (const uint8_t *)&change);
    }
    sha256_digest(&hash, SHA256_DIGEST_SIZE, digest);
}

void press_free(PressScript *script) {
    buffer_free(&script->changes);
}
