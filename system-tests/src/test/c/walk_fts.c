/* Prints what fts gives for these roots, in a physical and in a logical walk, with each instruction of fts_set. */
#include <fts.h>
#include <stdio.h>
#include <string.h>

static int by_name(const FTSENT **left, const FTSENT **right) {
    return strcmp((*left)->fts_name, (*right)->fts_name);
}

static void walk(char **roots, int options) {
    FTS *tree = fts_open(roots, options, by_name);
    for (FTSENT *at; (at = fts_read(tree));) {
        printf("%d %d %s %s %d\n", at->fts_info, at->fts_level, at->fts_path, at->fts_name, at->fts_errno);
        if (at->fts_level == 3 || strcmp(at->fts_name, "subsystem") == 0)
            fts_set(tree, at, FTS_SKIP);
        else if (at->fts_info == FTS_SL && at->fts_level == 1)
            fts_set(tree, at, FTS_FOLLOW);
        else if (at->fts_info == FTS_F && at->fts_number++ == 0)
            fts_set(tree, at, FTS_AGAIN);
        else if (at->fts_info == FTS_D && at->fts_level == 2)
            for (FTSENT *child = fts_children(tree, 0); child; child = child->fts_link)
                printf("child %s\n", child->fts_name);
    }
    fts_close(tree);
}

int main(__attribute__((unused)) int argc, char **argv) {
    walk(argv + 1, FTS_PHYSICAL);
    walk(argv + 1, FTS_LOGICAL | FTS_SEEDOT);
    return 0;
}
