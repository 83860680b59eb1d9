#include "renderer/export/live/program.h"

#include "renderer/export/label.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void program_start(Program *program, size_t table_room, Job *job) {
    *program = (Program){.job = job, .table_room = table_room};
    program->terms.arena = &program->arena;
}

void program_free(Program *program) {
    terms_free(&program->terms);
    fields_free(&program->fields);
    memo_free(&program->tables);
    memo_free(&program->labels);
    memo_free(&program->expenses);
    arena_free(&program->arena);
}

const char *program_refuse(Program *program, const char *pointer, const char *reason,
                           const char *way_out) {
    if (!program->refusal.reason) program->refusal = (LiveRefusal){pointer, reason, way_out};
    return "0";
}

void program_use(Program *program, const char *helper, size_t rom_bytes) {
    if (!field(&program->fields, helper)->size) program->rom_bytes += rom_bytes;
    field_set_flag(&program->fields, helper, !field(&program->fields, helper)->size);
}

const char *program_comment(Program *program, const char *words) {
    enum { LONGEST = 200 };
    Buffer quoted = {0};
    label_append_title(&quoted, words);
    size_t size = quoted.size - 2;
    const bool cut = size > LONGEST;
    for (size = cut ? LONGEST : size; cut && (quoted.data[1 + size] & 0xC0) == 0x80;) size--;
    char *text = program_text(program, "%.*s%s", (int)size, quoted.data + 1, cut ? " ..." : "");
    buffer_free(&quoted);
    for (char *dollar = text; (dollar = strchr(dollar, '$'));) *dollar = TEMPLATE_DOLLAR;
    return text;
}

const char *program_word(Program *program, const char *words) {
    char word[24] = "";
    size_t length = 0;
    for (const char *at = words; *at && length + 1 < sizeof word; at++)
        if (isalpha((unsigned char)*at) || (length && isdigit((unsigned char)*at)))
            word[length++] = (char)tolower((unsigned char)*at);
        else if (length && word[length - 1] != '_')
            word[length++] = '_';
    if (length && word[length - 1] == '_') length--;
    return length ? program_text(program, "%.*s", (int)length, word) : "part";
}

const char *program_name(Program *program, const char *word) {
    return program_text(program, "%s_%u", word, ++program->name_count);
}

const char *program_member(Program *program, const char *word, const char *type, size_t bytes,
                           size_t count) {
    const char *name = program_name(program, word);
    program_write(program, "members", count ? "    %s %s[%zu];\n" : "    %s %s;\n", type, name,
                  count);
    /* An array of words is filled anew on each frame. */
    if (!count || bytes > 2)
        program_write(program, "restart",
                      count ? "    memset(s->%s, 0, %zu);\n" : "    s->%s = 0;\n", name,
                      bytes * count);
    program->ram_bytes += bytes * (count ? count : 1);
    return program_text(program, "s->%s", name);
}

const char *program_table(Program *program, const char *word, const char *comment,
                          const int32_t *entries, size_t count, size_t entry_bytes) {
    enum { LINE_WIDTH = 92 };
    Buffer key = {0};
    buffer_append(&key, entries, count * sizeof *entries);
    buffer_append(&key, &entry_bytes, sizeof entry_bytes);
    void **known = memo_slot(&program->tables, key.data, key.size);
    buffer_free(&key);
    if (*known) return *known;
    char *name = *known = program_text(program, "$%s", program_name(program, word));
    for (char *letter = name; *letter; letter++) *letter = (char)toupper((unsigned char)*letter);
    Buffer *text = field(&program->fields, "tables");
    buffer_printf(text, "/* %s */\nstatic const %s %s[%zu] = {", comment,
                  entry_bytes == 2 ? "short" : "$Fixed", name, count);
    for (size_t k = 0, line = 0; k < count; k++) {
        if (!k || text->size - line > LINE_WIDTH) {
            line = text->size;
            buffer_printf(text, "\n   ");
        }
        buffer_printf(text, entries[k] == INT32_MIN ? " 0x%X," : " %d,",
                      entry_bytes == 2 ? (int16_t)entries[k] : entries[k]);
    }
    buffer_printf(text, "\n};\n\n");
    program->rom_bytes += count * entry_bytes;
    return name;
}

static bool is_short_decimal(double number, const char *text) {
    return fabs(strtod(text, NULL) - number) <= fabs(number) * 1e-14;
}

const char *program_number(Program *program, double number) {
    const char *text = program_text(program, "%.9g", number);
    if (is_short_decimal(number, text)) return text;
    for (int denominator = 3; denominator <= 1000; denominator++) {
        text = program_text(program, "%.7g", number * denominator);
        if (is_short_decimal(number * denominator, text))
            return program_text(program, "%s%s / %d", text, strpbrk(text, ".e") ? "" : ".0",
                                denominator);
    }
    return program_text(program, "%.17g", number);
}

void routine_spend(Routine *routine, double cycles, size_t rom_bytes) {
    Program *program = routine->program;
    if (routine->pace > PER_FRAME)
        cycles *= routine->pace == PER_RUN ? routine->loop->runs : routine->loop->items;
    routine->cycles += cycles;
    program->rom_bytes += rom_bytes;
    if (!routine->pointer) return;
    void **slot = memo_slot(&program->expenses, routine->pointer, strlen(routine->pointer) + 1);
    if (!*slot) *slot = arena_copy(&program->arena, &(Expense){routine->pointer}, sizeof(Expense));
    Expense *expense = *slot;
    expense->cycles += cycles;
    if (!program->dearest || expense->cycles > program->dearest->cycles) program->dearest = expense;
}

const char *routine_declare(Routine *routine, const char *word, const char *code) {
    const char *name = program_name(routine->program, word);
    if (routine->pace == PER_FRAME)
        buffer_printf(&routine->body, "    const $Fixed %s = %s;\n", name, code);
    else
        buffer_printf(&routine->loop->run, "const $Fixed %s = %s;\n", name, code);
    return name;
}

typedef struct {
    const char *name, *declaration;
    double cycles;
} Offer;

void routine_offer(Routine *routine, const char *name, const char *declaration, double cycles) {
    buffer_append(&routine->offers, &(Offer){name, declaration, cycles}, sizeof(Offer));
}

static bool mentions(const Buffer *code, const char *name) {
    return code->size && memmem(code->data, code->size, name, strlen(name));
}

void routine_finish(Routine *routine, const char *key) {
    Buffer *text = field(&routine->program->fields, key);
    for (size_t at = 0; at < routine->offers.size; at += sizeof(Offer)) {
        const Offer *offer = (const Offer *)(routine->offers.data + at);
        if (!mentions(&routine->body, offer->name) && !mentions(&routine->totals, offer->name))
            continue;
        buffer_printf(text, "    $UNUSED %s\n", offer->declaration);
        routine_spend(routine, offer->cycles, (size_t)offer->cycles / 3);
    }
    buffer_free(&routine->offers);
    buffer_append(text, routine->body.data, routine->body.size);
    if (routine->totals.size + routine->closing.size)
        buffer_printf(text, "\n    /* On to the next frame. */\n");
    buffer_append(text, routine->totals.data, routine->totals.size);
    buffer_append(text, routine->closing.data, routine->closing.size);
    buffer_free(&routine->body);
    buffer_free(&routine->totals);
    buffer_free(&routine->closing);
    memo_free(&routine->known);
}

void append_indented(Buffer *out, unsigned indent, Span lines) {
    for (size_t at = 0; at < lines.size;) {
        const uint8_t *end = memchr(lines.data + at, '\n', lines.size - at);
        const size_t length = end ? (size_t)(end - lines.data) - at : lines.size - at;
        buffer_printf(out, "%*s%.*s\n", (int)indent, "", (int)length, lines.data + at);
        at += length + 1;
    }
}

void loop_open(Routine *routine, Loop *loop) {
    loop->number = ++routine->program->name_count;
    routine->loop = loop;
    routine->pace = PER_ITEM;
}

void loop_write(Routine *routine, Buffer *out, unsigned indent, const char *count,
                const char *statement) {
    const Loop *loop = routine->loop;
    const int width = (int)indent;
    append_indented(out, indent, buffer_span(&loop->before));
    if (loop->reads_item && loop->start->kind == TERM_NUMBER)
        buffer_printf(out, "%*sshort %s = %.0f;\n", width, "", (const char *)loop->item->data,
                      loop->start->number);
    else if (loop->reads_item)
        buffer_printf(out, "%*sshort %s = %s;\n", width, "", (const char *)loop->item->data,
                      (const char *)loop->start->data);
    buffer_printf(out, "%*s$REPEAT(%s) {\n", width, "", count);
    append_indented(out, indent + 4, span_of_text(statement));
    append_indented(out, indent + 4, buffer_span(&loop->steps));
    if (loop->reads_item)
        buffer_printf(out, "%*s    %s++;\n", width, "", (const char *)loop->item->data);
    buffer_printf(out, "%*s}\n", width, "");
    routine_spend(routine, loop->reads_item ? 18 : 14, 12);
}

void loop_close(Routine *routine) {
    buffer_free(&routine->loop->run);
    buffer_free(&routine->loop->before);
    buffer_free(&routine->loop->steps);
    routine->loop = NULL;
    routine->pace = PER_FRAME;
}
