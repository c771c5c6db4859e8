/* What kind of program a file holds. Allocates nothing, and trusts nothing in the file. */
#pragma once

#include "shim.h"

#include <elf.h>

struct elf_file {
    int fd;
    Elf64_Ehdr header;
    bool is_static, is_go;
};

/* False for anything but a 64-bit ELF file that we may read. */
bool elf_open(struct elf_file *file, const char *path);

/* Whether this text is among the program's constants. */
bool elf_mentions(const struct elf_file *file, const char *text);

void elf_close(struct elf_file *file);
