#include "strategies/gioul/expert/opening_book.h"

#include "sim/gioul/written_play.h"
#include "strategies/gioul/expert/network_file.h"

namespace dicelab::gioul {
namespace {

struct Opening {
    Roll roll;
    std::string_view play;
};

/// `dicelab advise gioul --roll 5-5 --candidates 24 --games 20k` ranks this play first. In the other twenty rolls the
/// network's own play is the best, or too close to it to tell.
constexpr std::array kOpenings{Opening{{5, 5}, "24/19 24/14 24/12 24/7"}};

}  // namespace

std::optional<Play> book_play(const Network& network, const Play& play, const Stakes& stakes) {
    const Side start = Side::start(kMostCheckers);
    if (play.mine()[kPoints] != kMostCheckers || play.theirs() != start || play.passed() || !stakes.count_only_wins() ||
        play.rules() != Rules{} || &network != built_in_network(Direction::opposite).get())
        return std::nullopt;
    for (const Opening& opening : kOpenings) {
        if (play.numbers() == Numbers::of(opening.roll, true)) return whole_play_as_written(play, opening.play);
    }
    return std::nullopt;
}

}  // namespace dicelab::gioul
