#include "analysis/version.h"

namespace dicelab {

std::string_view version() { return DICELAB_VERSION; }

}  // namespace dicelab
