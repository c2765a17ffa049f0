#include "strategies/gioul/expert/estimator.h"

#include <cmath>

#include "strategies/gioul/exact/bear_off_race.h"
#include "strategies/gioul/exact/winning_play.h"

namespace dicelab::gioul {

Sums Estimator::sum(const RowList& rows) const {
    static constexpr Sums kNothing{};
    Sums sums;
    inference_.update(*weights_, kNothing, rows, {}, sums);
    return sums;
}

Chances Estimator::chances(const Play& play, std::uint32_t turn) const {
    if (play.mine().finished()) return Chances::of_win(points_against(play.theirs()));
    if (loses_at_once(play, turn)) return Chances::of_win(points_against(play.mine())).for_opponent();
    const InputReader reader(play, turn);
    const Mobility mobility = reader.mobility(play.mine());
    return corrected(in_phase(sum(reader.board_rows(play.mine(), mobility)), reader.phase(play), mobility.summary),
                     play, turn);
}

Chances Estimator::before_roll(const Rules& rules, const Side& roller, const Side& other, std::uint32_t turn) const {
    return mean_of(with_each_roll(rules, roller, other, turn));
}

Chances Estimator::luck(const Rules& rules, const Side& roller, const Side& other, Roll roll,
                        std::uint32_t turn) const {
    const ByRoll chances = with_each_roll(rules, roller, other, turn);
    return chances[place_of(roll)] - mean_of(chances);
}

Estimator::ByRoll Estimator::with_each_roll(const Rules& rules, const Side& roller, const Side& other,
                                            std::uint32_t turn) const {
    const InputReader reader(Play(rules, roller, other, {}, false), turn);
    const Mobility mobility = reader.mobility(roller);
    const Sums board = sum(reader.board_rows(roller, mobility));
    ByRoll chances;
    for (std::size_t i = 0; i < kRolls.size(); ++i) {
        const Play play(rules, roller, other, Numbers::of(kRolls[i], rules.ladder_applies(turn)), false);
        chances[i] = corrected(in_phase(board, reader.phase(play), mobility.summary), play, turn);
    }
    return chances;
}

Chances Estimator::corrected(const Chances& opinion, const Play& play, std::uint32_t turn) const {
    const std::optional<double> chance = knows_bear_off_ ? chance_in_bear_off(play, turn) : std::nullopt;
    if (!chance) return opinion;
    const auto win = static_cast<std::int32_t>(std::lround(*chance * Chances::kCertain));
    return {win, play.theirs().borne_off() > 0 ? 0 : std::min(opinion.double_win, win),
            play.mine().borne_off() > 0 ? 0 : std::min(opinion.double_loss, Chances::kCertain - win)};
}

Chances Estimator::mean_of(const ByRoll& chances) {
    Chances total;
    for (std::size_t i = 0; i < kRolls.size(); ++i) total = total + chances[i] * ways_to_roll(kRolls[i]);
    return total / 36;
}

Chances Estimator::in_phase(const Sums& board, NextPhase phase, const Summary& summary) const {
    RowChanges changes;
    return Chances::from(evaluate(board, changes, summary, phase));
}

}  // namespace dicelab::gioul
