#pragma once

#include "api/arguments.h"
#include "sim/turn/standing.h"

namespace dicelab::api {

/// A decision in a turn game, as `advise` is asked about it.
struct TurnQuestion {
    explicit TurnQuestion(const Arguments& arguments);

    std::shared_ptr<const turn::Rules> rules;
    turn::Standing standing;
    std::uint32_t node = turn::Graph::kOpening;
    int points = 0;
    std::optional<std::size_t> roll;  ///< none if the question is only whether to stop or to roll on
    turn::Offer choices;              ///< those that are allowed

    std::string name_of(const turn::Choice& choice) const;

  private:
    void read_turn_so_far(const Arguments& arguments);
    void offer_stop_or_roll();
    void offer_choices();
};

}  // namespace dicelab::api
