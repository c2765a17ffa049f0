#pragma once

#include "analysis/gioul/training/parameters.h"
