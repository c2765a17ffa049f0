#pragma once

#include <string_view>

namespace dicelab {

std::string_view version();

}  // namespace dicelab
