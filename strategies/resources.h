// What the strategies of one run share while they are made.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <typeindex>

#include "sim/errors.h"
#include "strategies/entrant.h"
#include "strategies/text_file.h"

namespace dicelab {

/// Lets the matchups of a sweep or a tournament solve or load each thing once.
class Cache {
  public:
    /// What `make` returned when it was first called for this type and key.
    template <class T, class Make>
    std::shared_ptr<const T> once(const std::string& key, Make make) {
        std::shared_ptr<const void>& made = made_[{typeid(T), key}];
        if (!made) made = std::shared_ptr<const T>(make());
        return std::static_pointer_cast<const T>(made);
    }

    void clear_cache() { made_.clear(); }

  private:
    std::map<std::pair<std::type_index, std::string>, std::shared_ptr<const void>> made_;
};

struct BotSettings {
    double bot_timeout = 10;  ///< seconds for each answer
    bool finds_bots = false;  ///< refuse at once a bot whose program is not there
    /// If this is set, it hears each question to a bot or plugin, as a line of the protocol, and the answer.
    std::function<void(const std::string& question, int answer)> on_answer;
};

/// What making the strategies has shown of a game, as far as a release has changed the games that have it.
struct GameTraits {
    bool measures_gaps = false;          ///< Its file takes the length of a list with gaps.
    bool solves_slow_loop = false;       ///< Best play was found for a turn with a loop that is seldom left.
    bool breaks_ties_by_points = false;  ///< Best play takes a choice for its points, among equal chances of winning.
    bool has_cycling_replies = false;    ///< Best replies cycle in a race that ends at once.
};

/// The parts together. A function that needs only one takes that one.
struct Resources : InputFiles, Warnings, Cache, BotSettings {
    Guests guests;
    GameTraits traits;

    /// Lets go of what was read and made, so that each strategy ends with the last matchup that plays it.
    void release() {
        clear_cache();
        forget_bytes();
    }
};

}  // namespace dicelab
