#pragma once

/*
 * Loads the rxe provider of the libibverbs that is in the process, if one is. Without it, a provider that the program
 * links, such as libmlx5, claims the adapter by its PCI id.
 */
void provider_load(void);
