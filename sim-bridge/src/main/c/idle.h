/* When a polling thread gives up its CPU. */
#pragma once

#include "shim.h"

/* Call after each poll, with whether it found anything. */
void polled(bool found);
