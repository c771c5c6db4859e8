/* The start and end of Cray's PMI. The run has already put the job's credentials in the environment. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#define PMI_SUCCESS 0
#define PMI_FAIL (-1)

int PMI_Init(int *spawned);
int PMI_Finalize(void);

#ifdef __cplusplus
}
#endif
