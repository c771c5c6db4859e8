#!/bin/sh
# build.sh FOLDER: puts libugni and its headers in FOLDER, unless they are newer than their sources.
set -eu
output=$1/lib/libugni.so.0
cd "$(dirname "$0")"
if [ -f "$output" ] && [ -z "$(find . ../c/rpc.h ../c/ugni.h -newer "$output")" ]; then
    exit 0
fi
mkdir -p "$1/lib"
cp -R include "$1"
"${CC:-cc}" -std=gnu11 -O2 -g -Wall -Wextra -Werror -D_GNU_SOURCE -fPIC -Iinclude -shared -Wl,-z,defs \
    -Wl,-soname,libugni.so.0 -o "$output" ./*.c -pthread
