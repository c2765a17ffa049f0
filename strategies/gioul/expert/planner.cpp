#include "strategies/gioul/expert/planner.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "sim/gioul/ending_search.h"
#include "strategies/gioul/exact/race.h"
#include "strategies/gioul/exact/winning_play.h"

namespace dicelab::gioul {
namespace {

/// A node's key adds one of these for each checker's point and each number played, so the order of steps drops out.
constexpr auto kKeys = [] {
    std::array<std::uint64_t, kPoints + 7> keys{};
    std::uint64_t state = 1;
    for (auto& key : keys) {
        state = state * 6364136223846793005 + 1442695040888963407;
        key = state ^ state >> 29;
    }
    return keys;
}();

std::uint64_t key_change(Step step) { return kKeys[step.to()] - kKeys[step.from] + kKeys[kPoints + step.number]; }

/// These are beyond any score that the network can give.
constexpr std::int32_t kWon = std::numeric_limits<std::int32_t>::max();
constexpr std::int32_t kFastest = kWon - 1;
constexpr std::int32_t kLost = std::numeric_limits<std::int32_t>::min();

/// Log-odds still tell plays apart where the chances have rounded to 0 or 1.
std::int32_t score_of(const LogOdds& log_odds, const Stakes& stakes) {
    return stakes.count_only_wins() ? log_odds[0] : Chances::from(log_odds).worth(stakes);
}

}  // namespace

struct Planner::Context {
    const Estimator& estimator;
    const Search& search;
    InputReader reader;
    std::uint32_t turn;
    std::size_t width;
    Points sources = kBoard;  ///< The steps of a double are tried from these points.
};

std::span<const PlannedPlay> Planner::plan(const Estimator& estimator, const Play& play, std::uint32_t turn,
                                           const Search& search) {
    plans_.clear();
    plan_scores_.clear();
    if (play.over()) {
        plans_.push_back({play, estimator.chances(play, turn)});
        return plans_;
    }
    const bool is_double = play.numbers().from_double();
    Context context{estimator, search, InputReader(play, turn), turn,
                    is_double ? search.width : std::size_t{2} * kMostCheckers};
    offer_exact_play(context, play);
    if (!search.lists_all && !plans_.empty() && plans_[0].is_sure) return plans_;
    seen_.assign(std::bit_ceil(std::max<std::size_t>(128, is_double ? 32 * context.width : 0)), 0);
    if (sums_.size() < context.width) sums_.resize(context.width);
    if (next_sums_.size() < context.width) next_sums_.resize(context.width);

    const Mobility mobility = context.reader.mobility(play.mine());
    beam_.assign(1, {play, mobility, 0});
    sums_[0] = estimator.sum(context.reader.board_rows(play.mine(), mobility));
    while (!beam_.empty()) {
        list_branches(context);
        judge_branches(context);
        follow_best_branches(context);
    }
    return plans_;
}

/// The bear-off table knows nothing of 2-point losses. While they count and are possible, its play is only one more
/// that the network judges.
void Planner::offer_exact_play(Context& context, const Play& play) {
    if (const std::optional<Play> won = winning_play(play))
        return offer_ending(context, *won, Chances::of_win(points_against(play.theirs())), kWon);
    if (!is_race(play)) return;
    const Stakes& stakes = context.search.stakes;
    if (const std::optional<Play> fastest = fastest_race(play, play.rules().ladder_applies(context.turn))) {
        const bool is_sure = stakes.double_loss == 0 || fastest->mine().borne_off() > 0;
        const Chances chances = context.estimator.chances(*fastest, context.turn);
        offer_ending(context, *fastest, chances, is_sure ? kFastest : chances.worth(stakes));
    } else if (play.numbers().from_double() && !context.search.lists_all) {
        // The double cannot bring all checkers home, so a step within home would be wasted.
        context.sources = kBoard & ~kHome;
    }
}

void Planner::list_branches(const Context& context) {
    if (room_.size() < beam_.size() * 2 * kMostCheckers) room_.resize(beam_.size() * 2 * kMostCheckers);
    std::uint32_t count = 0;
    for (std::size_t parent = 0; parent < beam_.size(); ++parent) {
        const Node& node = beam_[parent];
        const auto add = [&](Points sources, int number) {
            for (; sources != 0; sources ^= point(highest(sources))) {
                const Step step(highest(sources), number);
                const std::uint64_t key = node.key + key_change(step);
                room_[count] = {0, static_cast<std::uint16_t>(parent), step, count};
                // A key that another has displaced is only evaluated twice.
                count += std::exchange(seen_[key >> 32 & (seen_.size() - 1)], key) != key ? 1 : 0;
            }
        };
        add(node.play.legal().high_sources & context.sources, node.play.legal().high);
        add(node.play.legal().low_sources, node.play.legal().low);
    }
    branches_ = std::span(room_).first(count);
}

/// Offers the branches that end the play, and keeps the others. Those are scored unless the beam holds them all.
void Planner::judge_branches(const Context& context) {
    const bool must_choose = branches_.size() > context.width;
    std::size_t kept = 0;
    for (Branch branch : branches_) {
        Play play = beam_[branch.parent].play;
        play.make(branch.step);
        if (play.mine().finished()) {
            offer_ending(context, play, Chances::of_win(points_against(play.theirs())), kWon);
            continue;
        }
        if (must_choose || play.over()) {
            Mobility mobility = beam_[branch.parent].mobility;
            RowChanges changes;
            context.reader.advance(mobility, branch.step, play.mine(), changes);
            const LogOdds log_odds =
                context.estimator.evaluate(sums_[branch.parent], changes, mobility.summary, context.reader.phase(play));
            branch.score = score_of(log_odds, context.search.stakes);
            if (play.over() && (plans_.size() < context.search.endings || branch.score > plan_scores_.back())) {
                const bool is_lost = loses_at_once(play, context.turn);
                offer_ending(context, play,
                             is_lost ? context.estimator.chances(play, context.turn) : Chances::from(log_odds),
                             is_lost ? kLost + play.mine().borne_off() : branch.score);
            }
        }
        if (!play.over()) branches_[kept++] = branch;
    }
    branches_ = branches_.first(kept);
}

void Planner::follow_best_branches(const Context& context) {
    if (branches_.size() > context.width) {
        const auto end = branches_.begin() + static_cast<std::ptrdiff_t>(context.width);
        std::partial_sort(branches_.begin(), end, branches_.end());
        branches_ = branches_.first(context.width);
    }
    next_beam_.clear();
    for (const Branch& branch : branches_) {
        Node& node = next_beam_.emplace_back(beam_[branch.parent]);
        node.play.make(branch.step);
        node.key += key_change(branch.step);
        RowChanges changes;
        context.reader.advance(node.mobility, branch.step, node.play.mine(), changes);
        context.estimator.update(sums_[branch.parent], changes.on, changes.off, next_sums_[next_beam_.size() - 1]);
    }
    beam_.swap(next_beam_);
    sums_.swap(next_sums_);
}

void Planner::offer_ending(const Context& context, const Play& ending, const Chances& chances, std::int32_t score) {
    const auto same = [&](const PlannedPlay& plan) { return end_alike(plan.play, ending); };
    if (std::any_of(plans_.begin(), plans_.end(), same)) return;
    const auto place = std::upper_bound(plan_scores_.begin(), plan_scores_.end(), score, std::greater{});
    plans_.insert(plans_.begin() + (place - plan_scores_.begin()), {ending, chances, score >= kFastest});
    plan_scores_.insert(place, score);
    if (plans_.size() > context.search.endings) {
        plans_.pop_back();
        plan_scores_.pop_back();
    }
}

void follow(const PlannedPlay& plan, Play& play) {
    while (!play.over()) play.make(plan.play.steps()[play.steps().size()]);
}

}  // namespace dicelab::gioul
