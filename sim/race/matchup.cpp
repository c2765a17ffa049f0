#include "sim/race/matchup.h"

#include "sim/text.h"

namespace dicelab::race {

Matchup::Matchup(std::shared_ptr<const Rules> rules, Scores start, Strategies strategies)
    : rules_(std::move(rules)), start_(std::move(start)), strategies_(std::move(strategies)) {
    if (start_.size() < 2 || start_.size() > kMostPlayers || start_.size() != strategies_.size())
        throw InputError("a race needs 2 to {} strategies, and a score for each", kMostPlayers);
    for (std::size_t seat = 0; seat < start_.size(); ++seat) {
        if (!strategies_[seat] || start_[seat] < 0 || start_[seat] >= rules_->target)
            throw InputError("player {} needs a strategy, and a score from 0 to {}", seat + 1, rules_->target - 1);
    }
}

Scoring Matchup::scoring() const {
    int longest_step = 0;
    for (const Advance& advance : rules_->advances.front()) longest_step = std::max(longest_step, advance.units);
    return {.most_points = rules_->target - 1 + rules_->unit * longest_step, .race = true, .head_starts = start_};
}

std::optional<std::vector<LanePolicy>> Matchup::lane_policies() const {
    std::vector<LanePolicy> policies;
    for (const auto& strategy : strategies_) {
        policies.push_back(strategy->lanes(start_));
        if (policies.back().kind == LanePolicy::Kind::none) return std::nullopt;
    }
    return policies;
}

Replay Matchup::replay_game(const GameKey& key, int starter,
                            const std::function<ShownTurn(const Turn&)>& show_turn) const {
    Replay replay{
        {"run", "banked"}, fmt::format("Scores: {}. First to {}.\n", to_text(start_), rules_->target), {}, {}};
    replay.details_are_counts = true;
    Scores scores = start_;
    replay.outcome = play_game(key, starter, [&](const Turn& turn) {
        const ShownTurn shown = show_turn(turn);
        if (shown.rolls.empty()) return shown.banked;
        const int seat = turn.seat();
        scores[seat] += shown.banked.value_or(0);
        const std::string banked = shown.banked ? std::to_string(*shown.banked) : "";
        const std::string ending = !shown.banked        ? "The dice run out."
                                   : *shown.banked == 0 ? "Scores nothing."
                                                        : fmt::format("Banks {} points.", banked);
        replay.turns.push_back({seat,
                                join(shown.rolls, " "),
                                to_text(scores),
                                {std::to_string(shown.run), banked},
                                fmt::format("{}  {} Scores: {}\n", shown.story, ending, to_text(scores))});
        return shown.banked;
    });
    return replay;
}

}  // namespace dicelab::race
