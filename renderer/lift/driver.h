/* A number that changes in time: a formula where one fits, else keyframes. */
#pragma once

#include "renderer/lift/formula.h"
#include "renderer/spec/value.h"

typedef enum {
    DRIVER_FORMULA, /* of the time alone; a zeroed Driver is the number 0 */
    DRIVER_CYCLE,   /* straight pieces that repeat: a sawtooth, a zigzag, a flip between values */
    DRIVER_KEYS,
} DriverKind;

typedef struct Driver {
    DriverKind kind;
    Formula formula;
    const Keyframe *keys; /* a cycle's count (t + lead) % period as their frame */
    uint32_t key_count, period, lead;
    bool only_starts; /* it waits and then keeps one speed, which is better told as two scenes */
    double cost;
} Driver;

/* Passes through every corridor of the one item, none of which may be empty. */
Driver driver_fit(Fitter *fitter, const Samples *series);

/* A driver whose whole part is `numbers` on each frame. */
Driver driver_of_counts(Fitter *fitter, const uint32_t *numbers, uint32_t frames);

/* At each row's time. */
void driver_values(const Driver *driver, const Samples *samples, double *values);

bool driver_is_constant(const Driver *driver);
