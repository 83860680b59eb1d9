/* #RANDOM, #IF, #SWITCH and their kin, which decide the sentences of a chart that count. */
#pragma once

#include "renderer/source/bms/text.h"

enum { BMS_BLOCK_RANDOM, BMS_BLOCK_IF, BMS_BLOCK_SWITCH, BMS_BLOCK_KINDS };

/* Starts zeroed, but for the seed in `random`. */
typedef struct {
    uint64_t random;
    Buffer blocks; /* a stack of the open ones */
    size_t open[BMS_BLOCK_KINDS];
} BmsBranches;

/* Obeys the sentence if it is one of these commands, and tells whether it is left to be read. */
bool bms_branches_follow(BmsBranches *branches, const BmsText *text, const BmsSentence *sentence);
void bms_branches_free(BmsBranches *branches);
