#pragma once

#include "strategies/resources.h"
