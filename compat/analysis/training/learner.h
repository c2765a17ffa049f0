#pragma once

#include "analysis/gioul/training/learner.h"
