/* The 68000 abandons an instruction by a JavaScript exception, which machine.js throws and catches.
 */
#include "vdpmodel/m68k/run.h"

/* Gives what `run_attempt` does with these arguments, or false where that throws. */
__attribute__((import_name("attempt"))) bool host_attempt(M68k *cpu, M68kRun *run, int32_t amount);

__attribute__((export_name("runAttempt"))) bool run_attempt(M68k *cpu, M68kRun *run,
                                                            int32_t amount) {
    return run(cpu, amount);
}

/* What is abandoned is always the innermost attempt. */
bool m68k_attempt(M68k *cpu, jmp_buf landing, M68kRun *run, int64_t amount) {
    (void)landing;
    /* An exception leaves the stack pointer where it was thrown. A function with a variable in
     * memory puts it back as it returns. */
    const volatile bool outcome = host_attempt(cpu, run, (int32_t)amount);
    return outcome;
}
