#pragma once

#include "api/simulation/campaign.h"

namespace dicelab::api {

/// A row for each matchup, with the games and the time that it would take. `has_other_studies` are not simulated.
void forecast_campaign(Campaign& campaign, const Arguments& arguments, bool has_other_studies);

}  // namespace dicelab::api
