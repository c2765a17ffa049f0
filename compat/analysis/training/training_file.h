#pragma once

#include "analysis/gioul/training/training_file.h"
