// A replay of a turn game is told by its state, a turn at a time.
#include "base/text.h"
#include "sim/turn/matchup.h"

namespace dicelab::turn {
namespace {

/// Hands out rolls as a user typed them. A step without dice takes none of them.
class GivenRolls {
  public:
    GivenRolls(const Graph& graph, std::string_view text) : graph_(graph), rolls_(words(text)) {
        if (rolls_.empty())
            throw InputError("--dice holds no rolls; separate rolls by spaces and faces by -, as in '1-5-5 2-3'");
    }

    std::size_t unused() const { return rolls_.size() - used_; }

    std::optional<std::size_t> next(std::uint32_t node) {
        const Pool& pool = graph_.pool_of(node);
        if (pool.shown(0).empty()) return 0;
        if (unused() == 0) return std::nullopt;
        if (const auto roll = pool.find(rolls_[used_++])) return roll;
        throw InputError("roll {} of --dice, {}, is none that the dice can show there; one that they can is {}", used_,
                         quote(rolls_[used_ - 1]), quote(pool.text(pool.rolls() / 2)));
    }

  private:
    const Graph& graph_;
    std::vector<std::string_view> rolls_;
    std::size_t used_ = 0;
};

std::string describe_change(bool is_whole, int change) {
    if (!is_whole) return "The dice run out.";
    if (change == 0) return "Scores nothing.";
    return fmt::format("{} {} point{}.", change > 0 ? "Banks" : "Loses", std::abs(change),
                       std::abs(change) == 1 ? "" : "s");
}

std::string describe_goal(const Rules& rules) {
    if (rules.ends_at_once()) return fmt::format("First to {}", rules.target);
    if (rules.is_race() && !rules.has_target()) return "A move finishes the game";
    if (rules.is_race()) return fmt::format("The highest score wins, once somebody has {}", rules.target);
    return fmt::format("The {} score after {} round{} wins", rules.lowest_wins ? "lowest" : "highest", rules.rounds,
                       rules.rounds == 1 ? "" : "s");
}

}  // namespace

Replay State::begin_replay() const {
    Replay replay{{"choices", "banked", "lost"},
                  fmt::format("Scores: {}. {}.\n{}", to_text(standing_), describe_goal(*rules_), picture(0)),
                  {},
                  {}};
    replay.details_are_counts = true;
    replay.users_details = 1;
    return replay;
}

/// The moves may stop short of the turn's end, if given dice have run out.
void State::add_turn(Replay& replay, const Moves& moves) const {
    State later = *this;
    std::vector<std::string> rolls;
    std::vector<std::string> choices;
    std::string story;
    for (std::size_t i = 0; i < moves.size(); i += 2) {
        later.apply(moves[i]);
        const std::string roll = later.roll_text();
        if (!roll.empty()) rolls.push_back(roll);
        story += fmt::format("  {}: {}", roll.empty() ? "Chooses" : "Rolls " + roll,
                             choices.emplace_back(later.move(moves[i + 1]).text));
        const int before = later.turn_.points();
        later.apply(moves[i + 1]);
        if (later.turn() == turn() && later.turn_.points() > before)
            story += fmt::format(", with {} in the turn", later.turn_.points());
        story += ".\n";
    }
    const bool is_whole = later.turn() > turn();
    if (!is_whole && rolls.empty()) return;
    const int change = later.standing_.scores[seat()] - standing_.score();
    const auto amount = [&](int points) { return is_whole ? std::to_string(std::max(0, points)) : ""; };
    const std::string result =
        fmt::format("{} Scores: {}\n", describe_change(is_whole, change), to_text(later.standing_));
    replay.turns.push_back({seat(),
                            join(rolls, " "),
                            later.text(),
                            {join(choices, "; "), amount(change), amount(-change)},
                            story + "  " + result + later.picture(0),
                            result});
}

/// Returns the moves of the turn that begins at `state`: those that the engines play, or else on the given dice.
Moves Matchup::moves_of_turn(State state, const GameKey& key, const Roller& roller) const {
    Moves moves;
    const auto make = [&](std::size_t move) {
        moves.push_back(static_cast<std::uint32_t>(move));
        state.apply(move);
    };
    if (!roller && !rules_->lasting) {
        for (const Step& step : player(state.seat()).show_turn(state.standing(), key, state.turns_played())) {
            make(step.roll);
            const std::span<const Choice> choices = state.current_turn().choices();
            make(std::find(choices.begin(), choices.end(), step.choice) - choices.begin());
        }
        return moves;
    }
    for (const int turn = state.turn(); state.turn() == turn; make(next_moves(state, key)[0])) {
        const std::optional<std::size_t> roll =
            roller ? roller(state.current_turn().node()) : next_moves(state, key)[0];
        if (!roll) break;
        make(*roll);
    }
    return moves;
}

Replay Matchup::replay(const GameKey& key, int starter, const std::optional<std::string>& dice,
                       const MatchScore& /*match*/) const {
    std::optional<GivenRolls> given;
    Roller roller;
    if (dice) roller = [&rolls = given.emplace(*rules_->graph, *dice)](std::uint32_t node) { return rolls.next(node); };
    const bool shows_run = rules_->shows_only_points(players());
    State state = first_state(starter);
    Replay replay = state.begin_replay();
    if (shows_run) {
        replay.detail_columns = {"run", "banked"};
        replay.users_details = 0;
    }
    while (state.next() != State::Next::nothing) {
        const int turn = state.turn();
        const std::size_t turns_before = replay.turns.size();
        const Moves moves = moves_of_turn(state, key, roller);
        state.add_turn(replay, moves);
        int run = 0;
        for (const std::uint32_t move : moves) {
            run += state.next() == State::Next::choice && !state.is_stuck() ? 1 : 0;
            state.apply(move);
        }
        if (shows_run && replay.turns.size() > turns_before)
            replay.turns.back().detail = {std::to_string(run), replay.turns.back().detail[1]};
        if (state.turn() == turn) return replay;
    }
    replay.outcome = state.outcome();
    replay.unused_rolls = given ? given->unused() : 0;
    return replay;
}

}  // namespace dicelab::turn
