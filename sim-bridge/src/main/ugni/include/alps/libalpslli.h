/* Clients include this name. */
#pragma once

#include "alps.h"
