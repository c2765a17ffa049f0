#include "api/race/family.h"

#include "sim/race/matchup.h"

namespace dicelab::api {

Family race_family() { return {race::kFamily, {{"advise", race_advice()}, {"solve", race_solving()}}}; }

}  // namespace dicelab::api
