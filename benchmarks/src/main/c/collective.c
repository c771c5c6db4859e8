/* collective allreduce|alltoall: prints the microseconds that one call takes, with 1 KiB from or for each rank. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 256, CALLS_AT_ONCE = 5 };

/* Repeats the call for about that long, and returns the time of one. */
static double repeat(int reduce, int *out, int *in, double seconds) {
    double start = MPI_Wtime(), spent = 0;
    long calls = 0;
    for (; spent < seconds; calls += CALLS_AT_ONCE) {
        for (int i = 0; i < CALLS_AT_ONCE; i++)
            reduce ? MPI_Allreduce(out, in, COUNT, MPI_INT, MPI_SUM, MPI_COMM_WORLD)
                   : MPI_Alltoall(out, COUNT, MPI_INT, in, COUNT, MPI_INT, MPI_COMM_WORLD);
        spent = MPI_Wtime() - start;
        MPI_Bcast(&spent, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    }
    return spent / calls;
}

int main(int argc, char **argv) {
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    int reduce = !strcmp(argv[1], "allreduce"), *out = calloc(size * COUNT, sizeof *out),
        *in = calloc(size * COUNT, sizeof *in);
    /* UCX goes on growing its buffer pools for seconds when there are many peers. */
    repeat(reduce, out, in, size > 8 ? 5 : 2);
    double each = repeat(reduce, out, in, 1);
    if (rank == 0)
        printf("%.1f\n", each * 1e6);
    MPI_Finalize();
    return 0;
}
