#include "strategies/gioul/expert/planner.h"
#include "sim/gioul/ending_search.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <limits>
#include <utility>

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

/// This is above any score that the network can give.
constexpr std::int32_t kWon = std::numeric_limits<std::int32_t>::max();

/// These are log-odds of about 9 to 1. Beyond them a better play gains so few wins that a quarter of the beam will do.
constexpr std::int32_t kAllButDecided = 9 << (kLogOddsBits - 2);

}  // namespace

struct Planner::Context {
    const Estimator& estimator;
    const Search& search;
    InputReader reader;
};

std::span<const PlannedPlay> Planner::plan(const Estimator& estimator, const Play& play, std::uint32_t turn,
                                           const Search& search) {
    plans_.clear();
    plan_scores_.clear();
    if (play.over()) {
        plans_.push_back({play, estimator.chances(play, turn)});
        return plans_;
    }
    const Context context{estimator, search, InputReader(play, turn)};
    const bool ladder = play.numbers().from_double();
    const std::size_t width = ladder ? search.width : std::size_t{2} * kMostCheckers;
    seen_.assign(std::bit_ceil(std::max<std::size_t>(128, ladder ? 32 * width : 0)), 0);
    if (sums_.size() < width) sums_.resize(width);
    if (next_sums_.size() < width) next_sums_.resize(width);

    const Mobility mobility = context.reader.mobility(play.mine());
    beam_.assign(1, Node(play, mobility, 0, 0));
    sums_[0] = estimator.sum(context.reader.board_rows(play.mine(), mobility));
    while (!beam_.empty()) {
        expand(context);
        select(context, width);
    }
    return plans_;
}

void Planner::expand(const Context& context) {
    children_.clear();
    for (std::size_t parent = 0; parent < beam_.size(); ++parent) {
        const Node& node = beam_[parent];
        for (const Step step : node.play.legal().list()) {
            // A key that another has displaced is only evaluated twice.
            const std::uint64_t key = node.key + key_change(step);
            if (std::exchange(seen_[key >> 32 & (seen_.size() - 1)], key) == key) continue;
            Node& child = children_.emplace_back(node.play, node.mobility, key, parent);
            child.play.make(step);
            context.reader.advance(child.mobility, step, child.play.mine(), child.changes);
            if (child.play.over()) {
                offer_ending(context, child);
                children_.pop_back();
            }
        }
    }
}

void Planner::select(const Context& context, std::size_t width) {
    if (children_.size() <= width) {
        beam_.swap(children_);
    } else {
        ranks_.clear();
        for (std::uint32_t i = 0; i < children_.size(); ++i) ranks_.push_back({score(context, children_[i]), i});
        std::partial_sort(ranks_.begin(), ranks_.begin() + static_cast<std::ptrdiff_t>(width), ranks_.end());
        beam_.clear();
        if (context.search.goal == Goal::wins && std::abs(ranks_[0].score) > kAllButDecided) width = (width + 3) / 4;
        for (std::size_t i = 0; i < width; ++i) beam_.push_back(children_[ranks_[i].place]);
    }
    for (std::size_t i = 0; i < beam_.size(); ++i) {
        context.estimator.update(sums_[beam_[i].parent], beam_[i].changes, next_sums_[i]);
    }
    sums_.swap(next_sums_);
}

std::int32_t Planner::score(const Context& context, Node& node) const {
    RowChanges changes = node.changes;
    changes.on.push_back(context.reader.phase_row(node.play));
    node.log_odds = context.estimator.evaluate(sums_[node.parent], changes, node.mobility.summary);
    // Log-odds still tell plays apart where the chances have rounded to 0 or 1.
    return context.search.goal == Goal::wins ? node.log_odds[0] : Chances::from(node.log_odds).net_points();
}

void Planner::offer_ending(const Context& context, Node& node) {
    const bool won = node.play.mine().finished();
    const std::int32_t value = won ? kWon : score(context, node);
    if (plans_.size() == context.search.endings && value <= plan_scores_.back()) return;
    const auto same = [&](const PlannedPlay& plan) { return end_alike(plan.play, node.play); };
    if (std::any_of(plans_.begin(), plans_.end(), same)) return;

    const auto place = std::upper_bound(plan_scores_.begin(), plan_scores_.end(), value, std::greater{});
    const Chances chances = won ? Chances::of_win(points_against(node.play.theirs())) : Chances::from(node.log_odds);
    plans_.insert(plans_.begin() + (place - plan_scores_.begin()), {node.play, chances});
    plan_scores_.insert(place, value);
    if (plans_.size() > context.search.endings) {
        plans_.pop_back();
        plan_scores_.pop_back();
    }
}

void follow(const PlannedPlay& plan, Play& play) {
    while (!play.over()) play.make(plan.play.steps()[play.steps().size()]);
}

}  // namespace dicelab::gioul
