/* A live header while it is being written: its tables, its state, its functions and what they cost.
 *
 * In all its text `$` stands for the header's name and an underscore. Values are `$Fixed`, 32 bits
 * that wrap round, and a position has 16 of them after the point. */
#pragma once

#include "renderer/export/live/term.h"
#include "renderer/export/template.h"

typedef struct {
    const char *pointer, *reason, *way_out; /* no reason: nothing is refused */
} LiveRefusal;

typedef struct {
    const char *pointer;
    double cycles;
} Expense;

typedef struct {
    Job *job;
    Arena arena;
    Terms terms;
    size_t table_room; /* the most entries of a table that only saves time */
    Fields fields;     /* of live.h.in */
    Memo tables;       /* their names, by content */
    Memo labels;       /* a name for a term, by its id */
    Memo expenses;     /* by pointer */
    const Expense *dearest;
    unsigned name_count;
    size_t rom_bytes, ram_bytes;
    LiveRefusal refusal;
} Program;

/* A loop over items. Its text is held back, so that what it needs can still go before it. */
typedef struct {
    const Term *item, *start; /* the start is a number, or the first line of a run */
    double runs, items;       /* how many of each a frame has, at most */
    Buffer run, before, steps;
    bool reads_item;
    unsigned number;
} Loop;

typedef struct {
    Program *program;
    /* The body ends by adding to its totals, and only then moves its clocks on. */
    Buffer body, totals, closing;
    Buffer offers; /* of Offer */
    Memo known;    /* the code of each value that it has worked out */
    Loop *loop;
    Pace pace;           /* of the code being written */
    const char *pointer; /* of what that code is for */
    const char *topic;   /* names its values */
    double cycles;
} Routine;

void program_start(Program *program, size_t table_room, Job *job);
void program_free(Program *program);

static inline bool program_continues(const Program *program) {
    return !program->refusal.reason && !program->terms.too_deep && job_continues(program->job);
}

/* Keeps the first refusal. Returns code for 0, so that the caller can carry on. */
const char *program_refuse(Program *program, const char *pointer, const char *reason,
                           const char *way_out);

#define program_text(program, ...) arena_printf(&(program)->arena, __VA_ARGS__)
#define program_write(program, key, ...) buffer_printf(field(&(program)->fields, key), __VA_ARGS__)

/* Has the template's helper of that name written out. */
void program_use(Program *program, const char *helper, size_t rom_bytes);

/* The user's words made fit for a comment, and for a name. */
const char *program_comment(Program *program, const char *words);
const char *program_word(Program *program, const char *words);
/* A C name that starts with the word, and that nothing else has. */
const char *program_name(Program *program, const char *word);

/* Adds a member to the state, which init zeroes. With a `count` it is an array. */
const char *program_member(Program *program, const char *word, const char *type, size_t bytes,
                           size_t count);

/* A table of `$Fixed` or, with 2 bytes an entry, of `short`. Equal ones are one. */
const char *program_table(Program *program, const char *word, const char *comment,
                          const int32_t *entries, size_t count, size_t entry_bytes);

/* A number as a person would type it. */
const char *program_number(Program *program, double number);

/* Counts an operation at the routine's present pace. */
void routine_spend(Routine *routine, double cycles, size_t rom_bytes);
/* Gives the code a name, where its pace wants it: in the body, or at the start of a run. */
const char *routine_declare(Routine *routine, const char *word, const char *code);
/* A declaration for the start of the body, written only if the name comes to be used. */
void routine_offer(Routine *routine, const char *name, const char *declaration, double cycles);
/* Puts its text into the field. */
void routine_finish(Routine *routine, const char *key);

void loop_open(Routine *routine, Loop *loop);
/* Writes `statement` for each item, `count` times, and all that it needs. */
void loop_write(Routine *routine, Buffer *out, unsigned indent, const char *count,
                const char *statement);
void loop_close(Routine *routine);

/* Appends the lines, each moved right. */
void append_indented(Buffer *out, unsigned indent, Span lines);
