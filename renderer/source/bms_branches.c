#include "renderer/source/bms_branches.h"

#include "renderer/support/memory.h"
#include "renderer/support/random.h"

#include <ctype.h>
#include <math.h>

typedef enum {
    RANDOM,
    SET_RANDOM,
    END_RANDOM,
    IF,
    ELSE_IF,
    ELSE,
    END_IF,
    SWITCH,
    SET_SWITCH,
    CASE,
    DEFAULT,
    SKIP,
    END_SWITCH,
} Action;

typedef struct {
    const char *word;
    Action action;
    bool numbered;
} Command;

/* Three of these are misspellings that published charts carry. */
static const Command COMMANDS[] = {
    {"RANDOM", RANDOM, true},
    {"RONDAM", RANDOM, true},
    {"SETRANDOM", SET_RANDOM, true},
    {"ENDRANDOM", END_RANDOM, false},
    {"IF", IF, true},
    {"ELSEIF", ELSE_IF, true},
    {"ELSE IF", ELSE_IF, true},
    {"ELSE", ELSE, false},
    {"ENDIF", END_IF, false},
    {"END IF", END_IF, false},
    {"IFEND", END_IF, false},
    {"SWITCH", SWITCH, true},
    {"SETSWITCH", SET_SWITCH, true},
    {"CASE", CASE, true},
    {"DEF", DEFAULT, false},
    {"SKIP", SKIP, false},
    {"ENDSW", END_SWITCH, false},
};

enum { MAX_NUMBER = 1000000000 };

typedef struct {
    uint32_t value; /* what #IF or #CASE compares with */
    uint8_t kind;
    bool live;    /* its sentences count now */
    bool settled; /* no later branch of it can be taken */
    bool in_else;
} Block;

/* NULL where no block is open. */
static Block *innermost(const BmsBranches *branches) {
    const Buffer *blocks = &branches->blocks;
    return blocks->size ? (Block *)(blocks->data + blocks->size) - 1 : NULL;
}

static bool is_live(const BmsBranches *branches) {
    const Block *block = innermost(branches);
    return !block || block->live;
}

static void push(BmsBranches *branches, Block block) {
    buffer_append(&branches->blocks, &block, sizeof block);
    branches->open[block.kind]++;
}

static void pop(BmsBranches *branches) {
    branches->open[innermost(branches)->kind]--;
    branches->blocks.size -= sizeof(Block);
}

/* Most charts leave out #ENDRANDOM, so a command ends all that is open inside its own block. */
static Block *return_to(BmsBranches *branches, unsigned kind) {
    if (branches->open[kind] == 0) return NULL;
    while (innermost(branches)->kind != kind) pop(branches);
    return innermost(branches);
}

static void end_block(BmsBranches *branches, unsigned kind) {
    if (return_to(branches, kind)) pop(branches);
}

static bool begin_choice(BmsBranches *branches, const BmsText *text, const Command *command,
                         uint32_t number) {
    const bool live = is_live(branches);
    if (live && (command->action == RANDOM || command->action == SWITCH)) {
        if (number == 0)
            return bms_refuse(text, text->line, "#%s 0 has nothing to pick from. Give 1 or more.",
                              command->word);
        number = 1 + random_below(&branches->random, number);
    }
    if (command->action == RANDOM || command->action == SET_RANDOM)
        push(branches, (Block){number, BMS_BLOCK_RANDOM, .live = live});
    else
        push(branches, (Block){number, BMS_BLOCK_SWITCH, .settled = !live});
    return true;
}

static void offer_branch(Block *block, bool matches) {
    block->live = matches && !block->settled;
    block->settled |= matches;
}

static bool refuse_stray(const BmsText *text, const Command *command, const char *opener) {
    return bms_refuse(text, text->line, "#%s has no #%s before it. Add one, or remove the line.",
                      command->word, opener);
}

static bool begin_if(BmsBranches *branches, const BmsText *text, const Command *command,
                     uint32_t number) {
    const Block *outer = innermost(branches);
    if (!outer) return refuse_stray(text, command, "RANDOM");
    if (outer->kind == BMS_BLOCK_IF && !outer->in_else) {
        bms_warn(text, text->line, "chart-missing-endif",
                 "the #IF before this one has no #ENDIF, so it is taken to end here.");
        pop(branches);
        outer = innermost(branches);
    }
    Block block = {outer->value, BMS_BLOCK_IF, .settled = !outer->live};
    offer_branch(&block, number == block.value);
    push(branches, block);
    return true;
}

static bool continue_if(BmsBranches *branches, const BmsText *text, const Command *command,
                        uint32_t number) {
    Block *block = return_to(branches, BMS_BLOCK_IF);
    if (!block) return refuse_stray(text, command, "IF");
    block->in_else = command->action == ELSE;
    offer_branch(block, block->in_else || number == block->value);
    return true;
}

static bool continue_switch(BmsBranches *branches, const BmsText *text, const Command *command,
                            uint32_t number) {
    if (branches->open[BMS_BLOCK_SWITCH] == 0) return refuse_stray(text, command, "SWITCH");
    if (command->action == SKIP) {
        /* It may stand inside an #IF, whose #ENDIF is still to come. */
        for (Block *block = innermost(branches); block->live; block--) {
            block->live = false;
            block->settled = true;
            if (block->kind == BMS_BLOCK_SWITCH) break;
        }
        return true;
    }
    Block *block = return_to(branches, BMS_BLOCK_SWITCH);
    if (!block->live) offer_branch(block, command->action == DEFAULT || number == block->value);
    return true;
}

static bool obey(BmsBranches *branches, const BmsText *text, const Command *command,
                 uint32_t number) {
    switch (command->action) {
    case RANDOM:
    case SET_RANDOM:
    case SWITCH:
    case SET_SWITCH: return begin_choice(branches, text, command, number);
    case IF: return begin_if(branches, text, command, number);
    case ELSE_IF:
    case ELSE: return continue_if(branches, text, command, number);
    case CASE:
    case DEFAULT:
    case SKIP: return continue_switch(branches, text, command, number);
    case END_RANDOM: end_block(branches, BMS_BLOCK_RANDOM); break;
    case END_IF: end_block(branches, BMS_BLOCK_IF); break;
    case END_SWITCH: end_block(branches, BMS_BLOCK_SWITCH); break;
    }
    return true;
}

/* A number may follow its command with no space. */
static const Command *command_of(const BmsSentence *sentence, Span *argument) {
    if (sentence->kind == BMS_CHANNEL) return NULL;
    for (size_t k = 0; k < COUNT_OF(COMMANDS); k++) {
        *argument = sentence->text;
        if (bms_take_word(argument, COMMANDS[k].word) &&
            (argument->size == 0 || !isalpha(argument->data[0])))
            return &COMMANDS[k];
    }
    return NULL;
}

bool bms_branches_follow(BmsBranches *branches, const BmsText *text, const BmsSentence *sentence,
                         bool *counts) {
    Span argument;
    const Command *command = command_of(sentence, &argument);
    *counts = !command && is_live(branches);
    if (!command) return true;
    const double number = command->numbered ? bms_number(argument) : 0;
    if (!(number >= 0 && number <= MAX_NUMBER && number == floor(number)))
        return bms_refuse(text, text->line, "#%s needs a whole number up to %d, as in \"#%s 2\".",
                          command->word, MAX_NUMBER, command->word);
    return obey(branches, text, command, (uint32_t)number);
}

void bms_branches_free(BmsBranches *branches) {
    buffer_free(&branches->blocks);
}
