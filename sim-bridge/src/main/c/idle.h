/* When a polling thread gives up its CPU. */
#pragma once

#include "shim.h"

/* Call after each poll, with whether it found anything. Returns false once nothing can ever come. */
bool polled(bool found);
