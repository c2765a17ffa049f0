#pragma once

#include "analysis/gioul/training/gradient.h"
