#pragma once

#include "api/simulation/campaign.h"

namespace dicelab::api {

/// Writes a row for each matchup, with the games and the time that it would take. `has_other_studies` says that the
/// experiment also has studies which are not simulated, and which the forecast leaves out.
void forecast_campaign(Campaign& campaign, const Arguments& arguments, bool has_other_studies);

}  // namespace dicelab::api
