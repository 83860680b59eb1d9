/* The pad script: "120-300:right+a,310:start". */
#pragma once

#include "support/bytes.h"
#include "support/job.h"

#include <nettle/sha2.h>

/* A zeroed one presses nothing. */
typedef struct {
    Buffer changes;   /* private */
    unsigned buttons; /* all that it ever presses */
} PressScript;

/* `text` may be NULL. The script is to be freed whether or not this succeeds. */
bool press_parse(const char *text, PressScript *script, Job *job);

/* Has everything pressed that many frames later. */
void press_delay(PressScript *script, uint32_t frames);

/* The BUTTON_ bits that are held during a frame. */
unsigned press_buttons_at(const PressScript *script, uint32_t frame);

/* Equal for scripts that hold the same buttons in each of the first `frames`. */
void press_digest(const PressScript *script, uint32_t frames, uint8_t digest[SHA256_DIGEST_SIZE]);

void press_free(PressScript *script);
