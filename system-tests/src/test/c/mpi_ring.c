/* Passes a text round all ranks, each adding its host's name, and prints it. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

int main(int count, char **arguments) {
    MPI_Init(&count, &arguments);
    int rank, size, length;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    char path[4096] = "", name[MPI_MAX_PROCESSOR_NAME];
    MPI_Get_processor_name(name, &length);
    if (rank > 0)
        MPI_Recv(path, sizeof path, MPI_CHAR, rank - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    strcat(strcat(path, rank > 0 ? " " : ""), name);
    MPI_Send(path, sizeof path, MPI_CHAR, (rank + 1) % size, 0, MPI_COMM_WORLD);
    if (rank == 0) {
        MPI_Recv(path, sizeof path, MPI_CHAR, size - 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        puts(path);
    }
    return MPI_Finalize();
}
