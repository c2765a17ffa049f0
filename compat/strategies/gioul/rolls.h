#pragma once

#include "sim/gioul/numbers.h"
