/*
 * Binds to the first version of each function that later glibc moved or renamed, so that a shim built anywhere loads on
 * glibc 2.28. There they are in libdl and libpthread, which build.sh names for that reason.
 */
#pragma once

#define USE_VERSION(name, old) __asm__(".symver " #name ", " old)

USE_VERSION(dladdr, "dladdr@GLIBC_2.2.5");
USE_VERSION(dlclose, "dlclose@GLIBC_2.2.5");
USE_VERSION(dlerror, "dlerror@GLIBC_2.2.5");
USE_VERSION(dlopen, "dlopen@GLIBC_2.2.5");
USE_VERSION(dlsym, "dlsym@GLIBC_2.2.5");
USE_VERSION(dlvsym, "dlvsym@GLIBC_2.2.5");
USE_VERSION(pthread_getcpuclockid, "pthread_getcpuclockid@GLIBC_2.2.5");
USE_VERSION(pthread_once, "pthread_once@GLIBC_2.2.5");
USE_VERSION(sem_init, "sem_init@GLIBC_2.2.5");
USE_VERSION(sem_post, "sem_post@GLIBC_2.2.5");
USE_VERSION(sem_wait, "sem_wait@GLIBC_2.2.5");
USE_VERSION(__pthread_register_cancel, "__pthread_register_cancel@GLIBC_2.3.3");
USE_VERSION(__pthread_unregister_cancel, "__pthread_unregister_cancel@GLIBC_2.3.3");
USE_VERSION(__pthread_unwind_next, "__pthread_unwind_next@GLIBC_2.3.3");
USE_VERSION(__isoc23_strtol, "strtol@GLIBC_2.2.5");
USE_VERSION(__isoc23_strtoul, "strtoul@GLIBC_2.2.5");
USE_VERSION(__isoc23_strtoull, "strtoull@GLIBC_2.2.5");
