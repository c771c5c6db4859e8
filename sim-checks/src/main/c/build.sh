#!/bin/sh
# build.sh OUTPUT: compiles the getinfo driver, unless OUTPUT is newer than its sources.
set -eu
cd "$(dirname "$0")"
if [ ! -f "$1" ] || [ -n "$(find . -newer "$1")" ]; then
    mkdir -p "$(dirname "$1")"
    "${CC:-cc}" -std=gnu11 -O2 -Wall -Wextra -Werror -D_GNU_SOURCE -o "$1" getinfo_driver.c -pthread -ldl
fi
