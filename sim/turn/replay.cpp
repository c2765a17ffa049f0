#include "sim/turn/replay.h"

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

struct ToldTurn {
    std::vector<std::string> rolls;
    std::vector<std::string> choices;
    std::string story;
    std::optional<TurnResult> result;  // There is none if the dice ran out.
};

ToldTurn tell(const Graph& graph, std::span<const Step> steps) {
    ToldTurn told;
    int points = 0;
    for (const Step& step : steps) {
        const std::string roll = graph.pool_of(step.node).text(step.roll);
        told.choices.push_back(step.choice ? graph.name_of(step.node, step.roll, *step.choice) : "bust");
        if (!roll.empty()) told.rolls.push_back(roll);
        told.story += fmt::format("  {}: {}", roll.empty() ? "Chooses" : "Rolls " + roll, told.choices.back());
        if (step.choice && step.choice->goes_on()) {
            points += step.choice->gain;
            if (step.choice->gain > 0) told.story += fmt::format(", with {} in the turn", points);
        } else {
            told.result = step.choice ? step.choice->result(points) : 0;
        }
        told.story += ".\n";
    }
    return told;
}

std::string describe_change(const std::optional<TurnResult>& result, int change) {
    if (!result) return "The dice run out.";
    if (change == 0) return "Scores nothing.";
    return fmt::format("{} {} point{}.", change > 0 ? "Banks" : "Loses", std::abs(change),
                       std::abs(change) == 1 ? "" : "s");
}

std::string describe_goal(const Rules& rules) {
    if (rules.ends_at_once()) return fmt::format("First to {}", rules.target);
    if (rules.is_race()) return fmt::format("The highest score wins, once somebody has {}", rules.target);
    return fmt::format("The {} score after {} round{} wins", rules.lowest_wins ? "lowest" : "highest", rules.rounds,
                       rules.rounds == 1 ? "" : "s");
}

}  // namespace

Replay begin_replay(const Rules& rules, const Standing& start) {
    Replay replay{
        {"choices", "banked", "lost"}, fmt::format("Scores: {}. {}.\n", to_text(start), describe_goal(rules)), {}, {}};
    replay.details_are_counts = true;
    replay.users_details = 1;
    return replay;
}

bool add_turn(Replay& replay, const Rules& rules, Standing& standing, std::span<const Step> steps) {
    const ToldTurn told = tell(*rules.graph, steps);
    if (!told.result && told.rolls.empty()) return false;
    const int seat = standing.seat;
    const int before = standing.score();
    if (told.result) end_turn(rules, standing, *told.result);
    const int change = standing.scores[seat] - before;
    const auto amount = [&](int points) { return told.result ? std::to_string(std::max(0, points)) : ""; };
    const std::string result = fmt::format("{} Scores: {}\n", describe_change(told.result, change), to_text(standing));
    replay.turns.push_back({seat,
                            join(told.rolls, " "),
                            to_text(standing),
                            {join(told.choices, "; "), amount(change), amount(-change)},
                            told.story + "  " + result,
                            result});
    return told.result.has_value();
}

Replay Matchup::replay(const GameKey& key, int starter, const std::optional<std::string>& dice) const {
    std::optional<GivenRolls> given;
    if (dice) given.emplace(*rules_->graph, *dice);
    Standing standing = start(starter);
    Replay replay = begin_replay(*rules_, standing);
    if (rules_->shows_only_points(players())) {
        replay.detail_columns = {"run", "banked"};
        replay.users_details = 0;
    }
    Outcome outcome;
    while (!standing.is_over) {
        const Player& mover = player(standing.seat);
        const std::uint32_t turn = outcome.turns;
        count_turn(*rules_, standing, outcome);
        const std::vector<Step> steps =
            given ? mover.show_turn(standing, key, turn, [&](std::uint32_t node) { return given->next(node); })
                  : mover.show_turn(standing, key, turn);
        const std::size_t turns_before = replay.turns.size();
        const bool is_whole = add_turn(replay, *rules_, standing, steps);
        if (rules_->shows_only_points(players()) && replay.turns.size() > turns_before) {
            const auto run =
                std::count_if(steps.begin(), steps.end(), [](const Step& step) { return step.choice.has_value(); });
            replay.turns.back().detail = {std::to_string(run), replay.turns.back().detail[1]};
        }
        if (!is_whole) return replay;
    }
    record_ending(standing, outcome);
    replay.outcome = outcome;
    replay.unused_rolls = given ? given->unused() : 0;
    return replay;
}

}  // namespace dicelab::turn
