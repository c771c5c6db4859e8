#!/bin/sh
# build.sh OUTPUT: compiles the shim, unless OUTPUT is newer than its sources.
set -eu
output=$1
if [ "$(uname -sm)" != 'Linux x86_64' ]; then
    echo "Fauxbric builds only under Linux on x86-64, and this is $(uname -sm)" >&2
    exit 1
fi
cd "$(dirname "$0")"
if [ -f "$output" ] && [ -z "$(find . -newer "$output")" ]; then
    exit 0
fi
mkdir -p "$(dirname "$output")"
# Fortified headers would define the functions that the shim replaces.
"${CC:-cc}" -std=gnu11 -O2 -g -Wall -Wextra -Werror -D_GNU_SOURCE -U_FORTIFY_SOURCE -fPIC -fvisibility=hidden \
    -fno-delete-null-pointer-checks -shared -Wl,-z,defs -Wl,-z,now -Wl,-Bsymbolic-functions \
    -o "$output" ./*.c -pthread -Wl,--no-as-needed -l:libdl.so.2 -l:libpthread.so.0
