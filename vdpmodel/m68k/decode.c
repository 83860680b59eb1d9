#include "vdpmodel/m68k/forms.h"

/* The last table ends with a form that fits every opcode. */
static const Form *const TABLES[] = {
    M68K_MOVE_FORMS,  M68K_FLOW_FORMS,     M68K_TRANSFER_FORMS, M68K_BINARY_FORMS, M68K_UNARY_FORMS,
    M68K_SHIFT_FORMS, M68K_MULTIPLY_FORMS, M68K_BIT_FORMS,      M68K_SYSTEM_FORMS,
};

static M68kHandler *handler_of(unsigned opcode) {
    for (const Form *const *table = TABLES;; table++)
        for (const Form *form = *table; form->handler; form++)
            if ((opcode & form->mask) == form->bits) return form->handler;
}

void m68k_decode(M68k *cpu, const uint8_t *code, int32_t budget, unsigned opcode) {
    cpu->handlers[opcode] = handler_of(opcode);
    dispatch(cpu, code, budget);
}
