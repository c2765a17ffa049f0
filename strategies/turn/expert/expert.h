// This file gives the knowledge of `expert` and `network:FILE`, each made once for all who need it.
#pragma once

#include <memory>
#include <string>

#include "strategies/turn/expert/knowledge.h"
#include "strategies/turn/variant.h"

namespace dicelab::turn {

/// Returns the expert of a variant, which does not rest on its start. It is learned unless the cache has it. The notes
/// say how it was checked, and a warning says if it failed.
std::shared_ptr<const Knowledge> shared_expert(const Variant& variant, double effort, Resources& resources);

std::shared_ptr<const Knowledge> shared_network(const Variant& variant, const std::string& path, Resources& resources);

}  // namespace dicelab::turn
