#include "renderer/rom/symbols.h"

#include "vdpmodel/console/bus.h"

#include <ctype.h>
#include <elf.h>
#include <endian.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_NAME = 120, LONGEST_LINE = 256 };

typedef struct {
    Symbols *symbols;
    Buffer list;
    Job *job;
} Reader;

/* RAM repeats, and SGDK links it at $E0FF0000. */
static uint32_t canonical(uint32_t address) {
    address &= M68K_ADDRESS_MASK;
    return address >= RAM_START ? address | 0xFF0000 : address;
}

/* GCC names its copies of a function as in draw.constprop.0, and local labels as in .L12. */
static void add_symbol(Reader *reader, uint32_t address, Span name) {
    size_t length = 0;
    while (length < MIN(name.size, (size_t)LONGEST_NAME) && name.data[length] &&
           !strchr(".\t\r\n", name.data[length]))
        length++;
    while (length && name.data[length - 1] == ' ') length--;
    if (!length) return;
    char *copy = memcpy(arena_zeroed(&reader->symbols->arena, length + 1, 1), name.data, length);
    for (char *at = copy; *at; at++)
        if (*at < ' ' || *at > '~' || *at == '"' || *at == '\\') *at = '?';
    const Symbol symbol = {canonical(address), copy};
    buffer_append(&reader->list, &symbol, sizeof symbol);
}

/* "ADDRESS [SIZE] TYPE NAME", perhaps with a tab and the source line after it. */
static void read_line(Reader *reader, const char *line) {
    char *at;
    const uint32_t address = (uint32_t)strtoull(line, &at, 16);
    if (at == line || !isblank((unsigned char)*at)) return;
    at += strspn(at, " \t");
    const size_t size_digits = strspn(at, "0123456789abcdefABCDEF");
    if (size_digits > 1) at += size_digits + strspn(at + size_digits, " \t");
    if (!*at || !strchr("tTwWdDbBrRvV", *at) || !isblank((unsigned char)at[1])) return;
    add_symbol(reader, address, span_of_text(at + 1 + strspn(at + 1, " \t")));
}

/* Leaving out zeros and bytes past ASCII also reads a byte order mark, and PowerShell's UTF-16. */
static bool read_text(Reader *reader, Span text) {
    char line[LONGEST_LINE];
    size_t length = 0;
    for (size_t at = 0; at <= text.size; at++) {
        const uint8_t byte = at < text.size ? text.data[at] : '\n';
        if (byte == '\n' || byte == '\r') {
            line[length] = '\0';
            if (length && !job_continues(reader->job)) return false;
            read_line(reader, line);
            length = 0;
        } else if (byte && isascii(byte) && length + 1 < sizeof line) {
            line[length++] = (char)byte;
        }
    }
    return true;
}

/* Empty where it does not lie wholly in the file. */
static Span part_of(Span file, uint64_t offset, uint64_t size) {
    return offset + size <= file.size ? (Span){file.data + offset, size} : (Span){0};
}

/* Zeroed where there is none. */
static Elf32_Shdr section_of(Span file, const Elf32_Ehdr *header, uint32_t number) {
    Elf32_Shdr section = {0};
    const Span bytes =
        part_of(file, be32toh(header->e_shoff) + (uint64_t)number * sizeof section, sizeof section);
    if (bytes.size && number < be16toh(header->e_shnum)) memcpy(&section, bytes.data, bytes.size);
    return section;
}

static Span contents_of(Span file, Elf32_Shdr section) {
    return part_of(file, be32toh(section.sh_offset), be32toh(section.sh_size));
}

static bool read_table(Reader *reader, Span file, const Elf32_Ehdr *header, Elf32_Shdr table) {
    const Span entries = contents_of(file, table);
    const Span names = contents_of(file, section_of(file, header, be32toh(table.sh_link)));
    for (size_t at = 0; at + sizeof(Elf32_Sym) <= entries.size; at += sizeof(Elf32_Sym)) {
        if (!job_continues(reader->job)) return false;
        Elf32_Sym entry;
        memcpy(&entry, entries.data + at, sizeof entry);
        const uint32_t flags = be32toh(section_of(file, header, be16toh(entry.st_shndx)).sh_flags);
        const uint32_t name = be32toh(entry.st_name), type = ELF32_ST_TYPE(entry.st_info);
        if (flags & SHF_ALLOC && type <= STT_FUNC && name < names.size)
            add_symbol(reader, be32toh(entry.st_value),
                       (Span){names.data + name, names.size - name});
    }
    return true;
}

/* SGDK's tools change a few bytes after linking, such as the checksum. A shift changes most. */
static bool is_in_rom(Span code, uint32_t address, Span rom) {
    enum { PATCHED_BYTES = 16 };
    size_t differing = 0;
    for (size_t at = 0; at < code.size && address + at < rom.size; at++)
        differing +=
            address + at >= CARTRIDGE_HEADER_END && code.data[at] != rom.data[address + at];
    return differing <= PATCHED_BYTES;
}

/* A program has one table of symbols, and its first section of code stands for the rest. */
static bool read_elf(Reader *reader, Span file, Span rom) {
    Elf32_Ehdr header = {0};
    memcpy(&header, file.data, MIN(file.size, sizeof header));
    if (header.e_ident[EI_CLASS] != ELFCLASS32 || be16toh(header.e_machine) != EM_68K)
        return job_fail(reader->job, PROBLEM_UNREADABLE, NULL,
                        "The symbols are an ELF file that is not for the 68000. Send SGDK's "
                        "out/rom.out or out/symbol.txt.");
    Elf32_Shdr table = {0}, code = {0};
    for (uint32_t number = be16toh(header.e_shnum); number-- > 0;) {
        const Elf32_Shdr section = section_of(file, &header, number);
        if (be32toh(section.sh_type) == SHT_SYMTAB) table = section;
        if (be32toh(section.sh_flags) & SHF_EXECINSTR) code = section;
    }
    if (!is_in_rom(contents_of(file, code), be32toh(code.sh_addr), rom))
        job_warn(reader->job, "symbols-stale",
                 "The symbols' code is not this ROM's, so the names may be wrong. Send the rom.out "
                 "of the same build.");
    return read_table(reader, file, &header, table);
}

/* Of those at one address, the linker's marks such as _stext come last. */
static int by_address(const void *left, const void *right) {
    const Symbol *a = left, *b = right;
    if (a->address != b->address) return a->address < b->address ? -1 : 1;
    const int marks = (int)strspn(a->name, "_") - (int)strspn(b->name, "_");
    return marks ? marks : strcmp(a->name, b->name);
}

static void keep_sorted(Symbols *symbols, Symbol *list, size_t count) {
    qsort(list, count, sizeof *list, by_address);
    for (size_t k = 0; k < count; k++)
        if (!k || list[k].address != list[symbols->count - 1].address)
            list[symbols->count++] = list[k];
    symbols->items = arena_copy(&symbols->arena, list, symbols->count * sizeof *list);
}

bool symbols_read(Span file, Span rom, Symbols *symbols, Job *job) {
    *symbols = (Symbols){0};
    Reader reader = {symbols, .job = job};
    const bool read =
        span_starts_with(file, ELFMAG) ? read_elf(&reader, file, rom) : read_text(&reader, file);
    if (read && reader.list.size)
        keep_sorted(symbols, (Symbol *)reader.list.data, reader.list.size / sizeof(Symbol));
    buffer_free(&reader.list);
    return read && (symbols->count ||
                    job_fail(job, PROBLEM_UNREADABLE, NULL,
                             "The symbols name nothing. Send SGDK's out/symbol.txt, which has "
                             "lines such as \"00000200 T main\" from nm -n, or a whole out/rom.out "
                             "that is not stripped."));
}

void symbols_free(Symbols *symbols) {
    arena_free(&symbols->arena);
}

const Symbol *symbol_at(const Symbols *symbols, uint32_t address) {
    address = canonical(address);
    size_t past = 0, limit = symbols->count;
    while (past < limit) {
        const size_t middle = past + (limit - past) / 2;
        if (symbols->items[middle].address <= address)
            past = middle + 1;
        else
            limit = middle;
    }
    const Symbol *symbol = past ? &symbols->items[past - 1] : NULL;
    return symbol && (symbol->address >= RAM_START) == (address >= RAM_START) ? symbol : NULL;
}

const char *symbol_name_at(const Symbols *symbols, uint32_t address) {
    const Symbol *symbol = symbol_at(symbols, address);
    return symbol ? symbol->name : NULL;
}
