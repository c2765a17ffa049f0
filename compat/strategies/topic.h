#pragma once

#include "strategies/help_entry.h"
