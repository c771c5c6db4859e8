/* A helper that never looks for a device. With -DGO it has the section that marks a dynamically linked Go program. */
#include <stdlib.h>

#ifdef GO
__attribute__((used, section(".go.buildinfo"))) static char build_info[] = "\xff Go buildinf:";
#endif

int main(int argc, char **argv) {
    return argc > 1 ? atoi(argv[1]) : 0;
}
