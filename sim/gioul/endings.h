// This file lists every distinct way in which a play can end.
#pragma once

#include <cstddef>
#include <functional>

#include "sim/gioul/play.h"

namespace dicelab::gioul {

inline constexpr std::size_t kMostEndings = 5'000'000;

/// Shows `visit` each finished play, in the order in which `rear` would come upon them. Returns how many there are.
/// Throws an InputError as soon as there are more than `most`.
std::size_t for_each_ending(const Play& play, const std::function<void(const Play&)>& visit,
                            std::size_t most = kMostEndings);

}  // namespace dicelab::gioul
