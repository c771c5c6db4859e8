#include "elf_file.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>

enum { MOST_SEGMENTS = 24, MOST_NAME_BYTES = 2048, CHUNK_BYTES = 64 * 1024 };

static size_t read_at(const struct elf_file *file, void *to, size_t size, uint64_t offset) {
    long length = syscall(SYS_pread64, file->fd, to, size, offset);
    return length < 0 ? 0 : (size_t)length;
}

static size_t read_segments(const struct elf_file *file, Elf64_Phdr segments[MOST_SEGMENTS]) {
    size_t count = file->header.e_phnum < MOST_SEGMENTS ? file->header.e_phnum : MOST_SEGMENTS;
    return read_at(file, segments, count * sizeof *segments, file->header.e_phoff) / sizeof *segments;
}

static bool has_interpreter(const struct elf_file *file) {
    Elf64_Phdr segments[MOST_SEGMENTS];
    for (size_t i = read_segments(file, segments); i-- > 0;)
        if (segments[i].p_type == PT_INTERP)
            return true;
    return false;
}

static size_t read_section_names(const struct elf_file *file, char names[MOST_NAME_BYTES]) {
    Elf64_Shdr table;
    uint64_t offset = file->header.e_shoff + file->header.e_shstrndx * sizeof table;
    if (!file->header.e_shoff || read_at(file, &table, sizeof table, offset) != sizeof table)
        return 0;
    return read_at(file, names, table.sh_size < MOST_NAME_BYTES ? table.sh_size : MOST_NAME_BYTES, table.sh_offset);
}

static bool holds(const char *bytes, size_t length, const char *text) {
    return memmem(bytes, length, text, strlen(text));
}

bool elf_open(struct elf_file *file, const char *path) {
    file->fd = (int)syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file->fd < 0)
        return false;
    if (read_at(file, &file->header, sizeof file->header, 0) != sizeof file->header ||
        memcmp(file->header.e_ident, ELFMAG, SELFMAG) != 0 || file->header.e_ident[EI_CLASS] != ELFCLASS64) {
        elf_close(file);
        return false;
    }
    char names[MOST_NAME_BYTES];
    size_t length = read_section_names(file, names);
    file->is_go = holds(names, length, ".gopclntab") || holds(names, length, ".go.buildinfo");
    /* The dynamic loader has no interpreter either, but it defines symbol versions. */
    file->is_static = !has_interpreter(file) && !holds(names, length, ".gnu.version_d");
    return true;
}

/* Read and not mapped, since a file that is cut short would end the caller with SIGBUS. */
static bool segment_holds(const struct elf_file *file, const Elf64_Phdr *segment, char *chunk, const char *text) {
    for (uint64_t at = 0; at < segment->p_filesz; at += CHUNK_BYTES - strlen(text)) {
        size_t length = read_at(file, chunk, CHUNK_BYTES, segment->p_offset + at);
        if (length == 0 || holds(chunk, length, text))
            return length > 0;
    }
    return false;
}

bool elf_mentions(const struct elf_file *file, const char *text) {
    long chunk = syscall(SYS_mmap, 0L, (long)CHUNK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0L);
    if (chunk == -1)
        return false;
    Elf64_Phdr segments[MOST_SEGMENTS];
    size_t count = read_segments(file, segments);
    /* Older linkers keep constants with the code. */
    Elf64_Word flags = PF_R | PF_X;
    for (size_t i = 0; i < count; i++)
        if (segments[i].p_type == PT_LOAD && segments[i].p_flags == PF_R)
            flags = PF_R;
    bool found = false;
    for (size_t i = 0; i < count && !found; i++)
        found = segments[i].p_type == PT_LOAD && segments[i].p_flags == flags &&
                segment_holds(file, &segments[i], (char *)chunk, text);
    syscall(SYS_munmap, chunk, (long)CHUNK_BYTES);
    return found;
}

void elf_close(struct elf_file *file) {
    syscall(SYS_close, file->fd);
}
