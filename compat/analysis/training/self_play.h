#pragma once

#include "analysis/gioul/training/self_play.h"
