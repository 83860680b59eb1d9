/* Reads any file as symbols. They must come out in order, with names that JSON takes as they are.
 */
#include "renderer/rom/symbols.h"
#include "tests/fuzz/bounded_job.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Limits limits = fuzz_limits();
    Job job;
    fuzz_job_start(&job, &limits);
    Symbols symbols;
    const Span file = {data, size};
    if (!symbols_read(file, file, &symbols, &job) && !job.problem.detail[0]) abort();
    for (const Symbol *symbol = symbols.items; symbol && symbol < symbols.items + symbols.count;
         symbol++)
        if (symbol_at(&symbols, symbol->address) != symbol || strpbrk(symbol->name, "\"\\\n"))
            abort();
    symbols_free(&symbols);
    fuzz_job_end(&job);
    return 0;
}
