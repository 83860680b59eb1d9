#include "renderer/source/bms/branches.h"

#include "support/memory.h"
#include "support/random.h"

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

typedef struct {
    int32_t value; /* what #IF or #CASE compares with */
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

static void begin_choice(BmsBranches *branches, const Command *command, int32_t number) {
    const bool live = is_live(branches);
    if (live && (command->action == RANDOM || command->action == SWITCH))
        number = 1 + (int32_t)random_below(&branches->random, number > 0 ? (uint32_t)number : 1);
    if (command->action == RANDOM || command->action == SET_RANDOM)
        push(branches, (Block){number, BMS_BLOCK_RANDOM, .live = live});
    else
        push(branches, (Block){number, BMS_BLOCK_SWITCH, .settled = !live});
}

static void offer_branch(Block *block, bool matches) {
    block->live = matches && !block->settled;
    block->settled |= matches;
}

/* These three are false where the command's opener is missing. */
static bool begin_if(BmsBranches *branches, const BmsText *text, int32_t number) {
    const Block *outer = innermost(branches);
    if (!outer) return false;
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

static bool continue_if(BmsBranches *branches, const Command *command, int32_t number) {
    Block *block = return_to(branches, BMS_BLOCK_IF);
    if (!block) return false;
    block->in_else = command->action == ELSE;
    offer_branch(block, block->in_else || number == block->value);
    return true;
}

static bool continue_switch(BmsBranches *branches, const Command *command, int32_t number) {
    if (branches->open[BMS_BLOCK_SWITCH] == 0) return false;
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
                 int32_t number) {
    switch (command->action) {
    case RANDOM:
    case SET_RANDOM:
    case SWITCH:
    case SET_SWITCH: begin_choice(branches, command, number); break;
    case IF: return begin_if(branches, text, number);
    case ELSE_IF:
    case ELSE: return continue_if(branches, command, number);
    case CASE:
    case DEFAULT:
    case SKIP: return continue_switch(branches, command, number);
    case END_RANDOM: end_block(branches, BMS_BLOCK_RANDOM); break;
    case END_IF: end_block(branches, BMS_BLOCK_IF); break;
    case END_SWITCH: end_block(branches, BMS_BLOCK_SWITCH); break;
    }
    return true;
}

/* A number may follow its command with no space, or with any character for the space. */
static const Command *command_of(const BmsSentence *sentence, Span *argument) {
    if (sentence->kind == BMS_CHANNEL) return NULL;
    for (size_t k = 0; k < COUNT_OF(COMMANDS); k++) {
        *argument = sentence->text;
        if (!bms_take_word(argument, COMMANDS[k].word)) continue;
        const bool ends = argument->size == 0 || !isalpha(argument->data[0]);
        *argument = bms_argument(*argument);
        if (ends || COMMANDS[k].action == END_IF || COMMANDS[k].action == END_RANDOM ||
            (COMMANDS[k].numbered && argument->size && isdigit(argument->data[0])))
            return &COMMANDS[k];
    }
    return NULL;
}

bool bms_branches_follow(BmsBranches *branches, const BmsText *text, const BmsSentence *sentence) {
    Span argument;
    const Command *command = command_of(sentence, &argument);
    if (!command) return is_live(branches);
    const double number = command->numbered ? bms_number(argument) : 0;
    if (!(fabs(number) <= INT32_MAX && number == floor(number)))
        bms_warn(text, text->line, "chart-branch-ignored",
                 "it is left out, since it needs a whole number, as in \"#IF 2\".");
    else if (!obey(branches, text, command, (int32_t)number))
        bms_warn(
            text, text->line, "chart-branch-ignored",
            "it is left out, since the #RANDOM, #IF or #SWITCH that it belongs to is missing.");
    return false;
}

void bms_branches_free(BmsBranches *branches) {
    buffer_free(&branches->blocks);
}
