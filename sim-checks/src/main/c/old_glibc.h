/* Lets a driver that was built anywhere start on glibc 2.28. */
#pragma once

#include "../../../../sim-bridge/src/main/c/versions.h"

USE_VERSION(pthread_create, "pthread_create@GLIBC_2.2.5");
USE_VERSION(pthread_join, "pthread_join@GLIBC_2.2.5");

/*
 * The call is in the compiler's start file, so build.sh has the linker send it here. An old glibc then runs none of the
 * program's own constructors, and the driver has none.
 */
USE_VERSION(first_libc_start_main, "__libc_start_main@GLIBC_2.2.5");
__asm__(".text\n.globl __wrap___libc_start_main\n__wrap___libc_start_main: jmp first_libc_start_main@PLT");
