#include "strategies/gioul/expert/estimator.h"

namespace dicelab::gioul {

Sums Estimator::sum(const RowList& rows) const {
    static constexpr Sums kNothing{};
    Sums sums;
    inference_.update(*weights_, kNothing, rows, {}, sums);
    return sums;
}

Chances Estimator::chances(const Play& play, std::uint32_t turn) const {
    if (play.mine().finished()) return Chances::of_win(points_against(play.theirs()));
    const InputReader reader(play, turn);
    const Mobility mobility = reader.mobility(play.mine());
    return in_phase(sum(reader.board_rows(play.mine(), mobility)), reader.phase_row(play), mobility.summary);
}

Chances Estimator::luck(const Rules& rules, const Side& roller, const Side& other, Roll roll,
                        std::uint32_t turn) const {
    const bool climbs = rules.ladder_applies(turn);
    const Play actual(rules, roller, other, Numbers::of(roll, climbs), false);
    const InputReader reader(actual, turn);
    const Mobility mobility = reader.mobility(roller);
    const Sums board = sum(reader.board_rows(roller, mobility));
    Chances rolled;
    Chances total;
    for (const Roll possible : kRolls) {
        const Play play(rules, roller, other, Numbers::of(possible, climbs), false);
        const Chances after = in_phase(board, reader.phase_row(play), mobility.summary);
        total = total + after * ways_to_roll(possible);
        if (play.numbers() == actual.numbers()) rolled = after;
    }
    return rolled - total / 36;
}

Chances Estimator::in_phase(const Sums& board, int phase_row, const Summary& summary) const {
    RowChanges changes;
    changes.on.push_back(phase_row);
    return Chances::from(evaluate(board, changes, summary));
}

}  // namespace dicelab::gioul
