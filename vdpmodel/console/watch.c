#include "vdpmodel/console/watch.h"

#include "vdpmodel/console/bus.h"
#include "vdpmodel/vdp/registers.h"

enum {
    /* A poll sees the vertical blank up to an instruction early, so the loop is looked at before
     * that can end it. */
    MAIN_LOOP_LEAD_TICKS = 48 * M68K_CYCLE_TICKS,
};

static int32_t tick_in_frame(const Console *console, Ticks time) {
    return (int32_t)(time - console->state.video.picture_start);
}

/* The handler runs for as long as its return address lies on the stack. */
static bool in_hint(const Console *console) {
    const M68kRegisters *now = &console->cpu.state, *before = &console->watch.before_hint;
    if (!console->watch.took_hint || m68k_interrupt_mask(now) < HINT_LEVEL ||
        m68k_supervisor_stack(now) >= m68k_supervisor_stack(before))
        return false;
    const uint8_t *stacked = bus_memory_at(console, (m68k_supervisor_stack(before) - 2) & ~1U);
    return stacked && (stacked[0] << 8 | stacked[1]) == (uint16_t)before->pc;
}

static VdpEvent event_at(const Console *console, EventKind kind, Ticks now, uint32_t pc) {
    const int32_t tick = tick_in_frame(console, now);
    return (VdpEvent){kind, tick, tick, pc & M68K_ADDRESS_MASK};
}

void watch_describe(const Console *console, VdpEvent *event, Ticks now) {
    const Vdp *vdp = &console->state.vdp;
    event->tick = tick_in_frame(console, now);
    event->pc = console->cpu.state.pc & M68K_ADDRESS_MASK;
    event->in_hint = in_hint(console);
    event->count = vdp_write_target(vdp, &event->memory);
    event->address = vdp->ports.address;
    event->step = vdp->registers[REG_STEP];
}

void watch_tell(const Console *console, VdpEvent *event, Ticks end) {
    event->end_tick = tick_in_frame(console, end);
    vdp_tell(&console->state.vdp, event);
}

void watch_interrupt(Console *console, EventKind kind) {
    Watch *watch = &console->watch;
    if (kind == EVENT_VINT || !in_hint(console)) {
        watch->took_hint = kind == EVENT_HINT;
        watch->before_hint = console->cpu.state;
    }
    if (!vdp_hears(&console->state.vdp, kind)) return;
    const VdpEvent event = event_at(console, kind, bus_time(console), console->cpu.state.pc);
    vdp_tell(&console->state.vdp, &event);
}

/* A main loop may hand its spare time to a task in user mode, as with SGDK's TSK_userSet. */
static bool main_loop_waits(Console *console, const M68kRegisters *state, int64_t cycle) {
    return (console->watch.supervisor_polls && !m68k_is_supervisor(state)) ||
           m68k_waits(&console->cpu, state, cycle);
}

static void tell_span(Console *console, EventKind kind, Ticks end) {
    Watch *watch = &console->watch;
    if (end <= watch->sampled_until) return;
    VdpEvent event = event_at(console, kind, watch->sampled_until, console->cpu.state.pc);
    watch_tell(console, &event, end);
    watch->sampled_until = end;
}

/* To be held by a transfer, or to wait for one, is work. */
static void tell_activity(Console *console, Ticks end) {
    const Video *video = &console->state.video;
    const bool waits = console->watch.waits;
    tell_span(console, EVENT_WORK, waits ? earlier(end, video->transfer_end) : end);
    tell_span(console, EVENT_WAIT, end);
}

/* Samples keep to a grid that starts at power-on, so they favour no place in a line or a frame. */
static Ticks plan_sample(Console *console, Ticks now) {
    const Ticks period = console->watch.sample_ticks, last = now - now % period;
    console->cpu.next_sample = m68k_cycle_at(last + period);
    return last;
}

bool watch_sample(Console *console, bool idle) {
    M68k *cpu = &console->cpu;
    console->watch.waits = idle || main_loop_waits(console, &cpu->state, cpu->cycle);
    tell_activity(console,
                  earlier(plan_sample(console, bus_time(console)), console->state.video.frame_end));
    return console->watch.waits;
}

void watch_begin_frame(Console *console) {
    Watch *watch = &console->watch;
    watch->took_hint = watch->supervisor_polls = false;
    watch->sample_ticks = 0;
    watch->sampled_until = console->state.video.frame_start;
    for (const VdpObserver *observer = console->state.vdp.observer; observer;
         observer = observer->next)
        if (observer->sample_ticks &&
            (!watch->sample_ticks || observer->sample_ticks < watch->sample_ticks))
            watch->sample_ticks = observer->sample_ticks;
    console->cpu.next_sample = M68K_NO_SAMPLES;
    if (watch->sample_ticks) plan_sample(console, watch->sampled_until);
}

Ticks watch_main_loop_time(const Console *console) {
    return vdp_hears(&console->state.vdp, EVENT_LAG)
               ? console->state.video.frame_end - MAIN_LOOP_LEAD_TICKS
               : NEVER;
}

/* The horizontal interrupt belongs to the picture, so what counts is the code that it stopped. */
void watch_main_loop(Console *console, Ticks now) {
    const M68kRegisters loop = in_hint(console) ? console->watch.before_hint : console->cpu.state;
    const bool held = console->state.video.transfer_end > now;
    if (!held && main_loop_waits(console, &loop, m68k_cycle_at(now))) return;
    const VdpEvent event = event_at(console, EVENT_LAG, now, loop.pc);
    vdp_tell(&console->state.vdp, &event);
}

void watch_end_frame(Console *console) {
    if (console->watch.sample_ticks) tell_activity(console, console->state.video.frame_end);
}
