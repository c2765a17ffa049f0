// These return the bytes of the files in networks/. cmake/networks.cmake writes the definitions.
#pragma once

#include <string_view>

namespace dicelab::gioul::embedded {

std::string_view gioul();
std::string_view gul_bara();

}  // namespace dicelab::gioul::embedded
