#pragma once

#include "analysis/gioul/training/training.h"
