// This file picks a Highway function for a given target. Highway's own dispatch reads one setting for the whole
// process.
#pragma once

#include <hwy/targets.h>

#include <cstddef>

#include "sim/isa.h"

namespace dicelab {

/// Returns the entry for `isa` in a table that HWY_EXPORT made; `scalar` gets the portable one.
template <class Function, std::size_t kSize>
Function for_target(Function const (&table)[kSize], Isa isa) {
    if constexpr (kSize == 1) return table[0];
    hwy::ChosenTarget chosen;
    chosen.Update(isa.is_scalar() ? HWY_STATIC_TARGET : isa.target());
    return table[chosen.GetIndex()];
}

}  // namespace dicelab

#define DICELAB_FOR_TARGET(function, isa) ::dicelab::for_target(HWY_DISPATCH_TABLE(function), isa)
