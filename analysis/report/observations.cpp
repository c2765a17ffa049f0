#include "analysis/report/observations.h"

#include <algorithm>
#include <bit>
#include <climits>
#include <mutex>

#include "base/parallel.h"

namespace dicelab {

void Observations::add_moves(int its_rolls, int its_decisions) {
    rolls.add_set(its_rolls, 1);
    decisions.add_set(its_decisions, 1);
    rolls_and_decisions.add_set(its_rolls + its_decisions, 1);
    ++games_for_decisions;
}

Observations& Observations::operator+=(const Observations& other) {
    games += other.games;
    games_for_decisions += other.games_for_decisions;
    for (std::size_t seat = 0; seat < wins.size(); ++seat) wins[seat] += other.wins[seat];
    for (const auto part :
         {&Observations::level_endings, &Observations::turns, &Observations::busts, &Observations::lead_changes,
          &Observations::comebacks, &Observations::decisions, &Observations::rolls, &Observations::rolls_and_decisions})
        this->*part += other.*part;
    for (const auto& [length, count] : other.lengths) lengths[length] += count;
    for (const auto& [margin, count] : other.margins) margins[margin] += count;
    for (int part = 0; part < kPartsOfGame; ++part) {
        leaders[part].games += other.leaders[part].games;
        leaders[part].wins += other.leaders[part].wins;
    }
    return *this;
}

void Observer::begin(std::span<const int> scores, int sign) {
    sign_ = sign;
    leaders_.clear();
    last_sole_leader_ = 0;
    lead_changes_ = busts_ = 0;
    look_at(scores);
}

void Observer::look_at(std::span<const int> scores) {
    int best = sign_ * scores[0];
    for (const int score : scores) best = std::max(best, sign_ * score);
    std::uint32_t leaders = 0;
    for (std::size_t seat = 0; seat < scores.size(); ++seat) leaders |= (sign_ * scores[seat] == best ? 1U : 0) << seat;
    leaders_.push_back(leaders);
    if ((leaders & (leaders - 1)) != 0) return;
    lead_changes_ += last_sole_leader_ != 0 && last_sole_leader_ != leaders ? 1 : 0;
    last_sole_leader_ = leaders;
}

void Observer::end(const Outcome& outcome, std::span<const int> scores, bool was_level) {
    const std::uint32_t winners = outcome.tied != 0 ? outcome.tied : 1U << outcome.winner;
    for (std::uint32_t left = winners; left != 0; left &= left - 1)
        sums_.wins[std::countr_zero(left)].add_set(kWholeWin / std::popcount(winners), 1);
    ++sums_.games;
    ++sums_.lengths[outcome.turns];
    sums_.level_endings.add_set(was_level ? 1 : 0, 1);
    sums_.turns.add_set(outcome.turns, outcome.turns);
    sums_.busts.add_set(busts_, outcome.turns);
    sums_.lead_changes.add_set(lead_changes_, 1);
    sums_.comebacks.add_set((winners & ~leaders_[(leaders_.size() - 1) / 2]) != 0 ? 1 : 0, 1);
    if (scores.size() == 1) return;
    int margin = INT_MAX;
    for (int seat = 0; seat < std::ssize(scores); ++seat) {
        if (seat != outcome.winner) margin = std::min(margin, sign_ * (scores[outcome.winner] - scores[seat]));
    }
    ++sums_.margins[margin];
    for (int part = 1; part < kPartsOfGame; ++part) {
        const std::uint32_t leader = leaders_[(leaders_.size() - 1) * part / kPartsOfGame];
        if (!std::has_single_bit(leader)) continue;
        ++sums_.leaders[part].games;
        sums_.leaders[part].wins += (winners & leader) != 0 ? 1 : 0;
    }
}

Observations observe_games(int players, std::uint64_t games,
                           const std::function<void(std::uint64_t, Observer&, Observations&)>& watch) {
    constexpr std::uint64_t kGamesInPiece = 256;
    Observations all(players);
    std::mutex mutex;
    Phase phase("watching games", static_cast<double>(games));
    for_each_index(0, (games + kGamesInPiece - 1) / kGamesInPiece, [&](std::uint64_t piece) {
        Observations own(players);
        Observer observer(own);
        for (std::uint64_t set = piece * kGamesInPiece; set < std::min(games, (piece + 1) * kGamesInPiece); ++set)
            watch(set, observer, own);
        const std::lock_guard lock(mutex);
        all += own;
        phase.report(static_cast<double>(all.games));
    });
    return all;
}

}  // namespace dicelab
