#pragma once

#include "analysis/gioul/training/scatter.h"
