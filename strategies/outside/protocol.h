// Writes decisions as the JSON lines of the bot protocol.
#pragma once

#include <string>

#include "strategies/outside/outsider.h"

namespace dicelab {

class Protocol {
  public:
    explicit Protocol(const StrategyRequest& request);

    /// Returns the line of a decision, without a line end.
    std::string line(const dicelab_decision& decision) const;

    /// Does the same for a decision that is already a JSON object.
    std::string line_of(const std::string& object) const { return opening_ + object.substr(1); }

  private:
    std::string opening_;  // This holds the game and its rules, which are the same in every line.
};

}  // namespace dicelab
