#include "vdpmodel/console/fm_timers.h"

enum {
    CHIP_CYCLE_TICKS = 42,
    SAMPLE_TICKS = 24 * CHIP_CYCLE_TICKS,
    BUSY_TICKS = 32 * CHIP_CYCLE_TICKS,
    STATUS_BUSY = 0x80,
};
enum { TIMER_A, TIMER_B, TIMERS };
enum { TIMER_A_HIGH = 0x24, TIMER_A_LOW, TIMER_B_VALUE, TIMER_CONTROL };

static Ticks period_of(const FmTimers *fm, unsigned timer) {
    const Ticks start = fm->timers[timer].start_value;
    return (timer == TIMER_A ? 1024 - start : 16 * (256 - start)) * SAMPLE_TICKS;
}

static void catch_up(FmTimers *fm, Ticks now) {
    for (unsigned k = 0; k < TIMERS; k++) {
        FmTimer *timer = &fm->timers[k];
        if (!timer->running || now < timer->overflow) continue;
        const Ticks period = period_of(fm, k), late = now - timer->overflow;
        timer->overflow += late < period ? period : (late / period + 1) * period;
        if (timer->raises_flag) fm->flags |= (uint8_t)(1 << k);
    }
}

static void control(FmTimers *fm, uint8_t value, Ticks now) {
    for (unsigned k = 0; k < TIMERS; k++) {
        FmTimer *timer = &fm->timers[k];
        const bool runs = value >> k & 1;
        if (runs && !timer->running) timer->overflow = now - now % SAMPLE_TICKS + period_of(fm, k);
        timer->running = runs;
        timer->raises_flag = value >> k & 4;
    }
    fm->flags &= (uint8_t) ~(value >> 4);
}

/* Not inlined, so that the many other writes need save no registers. */
__attribute__((noinline)) static void write_timers(FmTimers *fm, uint8_t value, Ticks now) {
    catch_up(fm, now);
    unsigned *a = &fm->timers[TIMER_A].start_value;
    switch (fm->address) {
    case TIMER_A_HIGH: *a = (*a & 3) | (unsigned)value << 2; break;
    case TIMER_A_LOW: *a = (*a & ~3U) | (value & 3); break;
    case TIMER_B_VALUE: fm->timers[TIMER_B].start_value = value; break;
    default: control(fm, value, now); break;
    }
}

void fm_write(FmTimers *fm, unsigned port, uint8_t value, Ticks now) {
    if (port % 2 == 0) {
        fm->address = port << 7 | value;
        return;
    }
    fm->busy_until = now + BUSY_TICKS;
    fm->steady_until = 0;
    if (fm->address >= TIMER_A_HIGH && fm->address <= TIMER_CONTROL) write_timers(fm, value, now);
}

void fm_update_status(FmTimers *fm, Ticks now) {
    catch_up(fm, now);
    fm->status = now < fm->busy_until ? fm->flags | STATUS_BUSY : fm->flags;
    fm->steady_until = next_of(NEVER, fm->busy_until, now);
    for (unsigned k = 0; k < TIMERS; k++) {
        const FmTimer *timer = &fm->timers[k];
        if (timer->running && timer->raises_flag && !(fm->flags >> k & 1))
            fm->steady_until = earlier(fm->steady_until, timer->overflow);
    }
}
