#!/bin/sh
# build.sh OUTPUT: compiles the getinfo driver, unless OUTPUT is newer than its sources.
set -eu
cd "$(dirname "$0")"
if [ ! -f "$1" ] || [ -n "$(find . -newer "$1")" ]; then
    mkdir -p "$(dirname "$1")"
    "${CC:-cc}" -std=gnu11 -O2 -Wall -Wextra -Werror -D_GNU_SOURCE -include old_glibc.h -o "$1" getinfo_driver.c \
        -Wl,--wrap=__libc_start_main -pthread -Wl,--no-as-needed -l:libdl.so.2 -l:libpthread.so.0
fi
