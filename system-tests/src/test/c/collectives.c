/* Runs MPI collectives, large messages and one-sided calls, and checks their results. Each rank must be on its own
 * node. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition)                                                                                               \
    ((condition) ? 0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), MPI_Abort(MPI_COMM_WORLD, 1)))

enum { BLOCK = 20000 };

int main(int argc, char **argv) {
    int rank, size, length;
    char host[MPI_MAX_PROCESSOR_NAME], expected[32];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Get_processor_name(host, &length);
    snprintf(expected, sizeof expected, "node%d", rank + 1);
    CHECK(!strcmp(host, expected));

    int total = size * BLOCK, *out = malloc(total * sizeof *out), *in = malloc(total * sizeof *in);
    for (int i = 0; i < total; i++)
        out[i] = rank * total + i;
    MPI_Alltoall(out, BLOCK, MPI_INT, in, BLOCK, MPI_INT, MPI_COMM_WORLD);
    for (int i = 0; i < total; i++)
        CHECK(in[i] == i / BLOCK * total + rank * BLOCK + i % BLOCK);
    MPI_Allreduce(out, in, total, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    for (int i = 0; i < total; i++)
        CHECK(in[i] == size * (size - 1) / 2 * total + size * i);
    MPI_Bcast(rank == 1 ? out : in, total, MPI_INT, 1, MPI_COMM_WORLD);
    for (int i = 0; i < total && rank != 1; i++)
        CHECK(in[i] == total + i);

    MPI_Win window;
    int next = (rank + 1) % size, previous = (rank + size - 1) % size, one = 1, ticket,
        *shared = calloc(BLOCK + 1, sizeof *shared);
    MPI_Win_create(shared, (BLOCK + 1) * sizeof *shared, sizeof *shared, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_fence(0, window);
    MPI_Put(out, BLOCK, MPI_INT, next, 0, BLOCK, MPI_INT, window);
    MPI_Win_fence(0, window);
    MPI_Get(in, BLOCK, MPI_INT, next, 0, BLOCK, MPI_INT, window);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
    for (int i = 0; i < BLOCK; i++)
        CHECK(shared[i] == previous * total + i && in[i] == out[i]);
    MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window);
    MPI_Fetch_and_op(&one, &ticket, MPI_INT, 0, BLOCK, MPI_SUM, window);
    MPI_Win_unlock(0, window);
    MPI_Allreduce(MPI_IN_PLACE, &ticket, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    CHECK(ticket == size * (size - 1) / 2);
    MPI_Win_free(&window);

    if (rank == 0)
        printf("verified on %d nodes\n", size);
    MPI_Finalize();
    return 0;
}
