// This depth-first search would spend its time waiting for the table of states seen. So a batch of neighbouring plays
// takes each number together, and the table is asked for all their steps at once. Plays can only meet with as many
// numbers left, and those still come in order, so each state keeps the first play that reaches it.
#include "sim/gioul/ending_search.h"

#include <vector>

#include "base/supervision.h"
#include "base/text.h"
#include "sim/gioul/key_set.h"

namespace dicelab::gioul {
namespace {

/// Tells apart the sides that are a step away, without making the step. A key has a bit for each point q below 24, at
/// q plus the checkers that have come as far as q. A step raises those of the points from its end up to its source.
class StepKeys {
  public:
    explicit StepKeys(const Side& side) {
        below_[0] = 0;
        std::uint64_t bit = 1;
        for (int p = 0; p < kPoints; ++p) {
            bit <<= side[p] + 1;
            below_[p + 1] = below_[p] + bit;
        }
    }

    std::uint64_t after(Step step) const { return below_[kPoints] + below_[step.from] - below_[step.to()]; }

  private:
    std::array<std::uint64_t, kPoints + 1> below_;  // Entry p holds the bits of the points below p.
};

class EndingSearch {
  public:
    EndingSearch(const Play& start, const std::function<void(const Play&)>& visit, std::size_t most)
        : steps_before_(start.steps().size()), visit_(visit), most_(most) {}

    std::size_t endings() const { return endings_; }

    /// Visits the endings of these plays, in order.
    void finish(std::span<const Play> plays) {
        int left = 0;
        for (const Play& play : plays) left = std::max(left, numbers_to_play(play));
        if (left == 0) {
            for (std::size_t i = 0; i < plays.size() && !has_enough(); ++i) visit(plays[i]);
            return;
        }
        for (std::size_t first = 0; first < plays.size() && !has_enough(); first += kBatch) {
            throw_if_interrupted();
            finish(advance(plays.subspan(first, std::min(kBatch, plays.size() - first)), left));
        }
    }

  private:
    static constexpr std::size_t kBatch = 128;

    /// A branch is a step that may lead to a new state or, if it has no key, a play that waits.
    struct Branch {
        const Play* play;
        std::uint64_t key;
        Step step;
    };

    /// Holds what comes of the plays that have so many numbers left.
    struct Level {
        KeySet seen;
        std::vector<Play> plays;
    };

    bool has_enough() const { return endings_ > most_; }

    static int numbers_to_play(const Play& play) { return play.over() ? 0 : play.numbers().size(); }

    /// Replaces each play that has `left` numbers to play by those of its next states that are new.
    std::span<const Play> advance(std::span<const Play> plays, int left) {
        branches_.clear();
        for (const Play& play : plays) {
            if (numbers_to_play(play) == left) {
                add_branches(play);
            } else {
                branches_.push_back({&play, 0, {}});
            }
        }
        auto& [seen, next] = levels_[left - 1];
        seen.reserve(branches_.size());
        for (const Branch& branch : branches_) seen.prefetch(branch.key);
        next.clear();
        for (const Branch& branch : branches_) {
            if (branch.key == 0) {
                next.push_back(*branch.play);
            } else if (seen.insert(branch.key)) {
                next.emplace_back(*branch.play).make(branch.step);
            }
        }
        return next;
    }

    void add_branches(const Play& play) {
        const StepKeys keys(play.mine());
        if (play.numbers().is_pair()) {
            // The number played tells which is left.
            for (const Step step : play.legal().list())
                branches_.push_back({&play, keys.after(step) << 3 | step.number, step});
            return;
        }
        for (Points left = sources_in_order(play); left != 0; left ^= point(highest(left))) {
            const Step step = play.legal().from(highest(left));
            branches_.push_back({&play, keys.after(step), step});
        }
    }

    /// Returns the sources worth trying. Steps by the same number give the same state in any order, and the one from
    /// the rear forwards comes first.
    Points sources_in_order(const Play& play) const {
        const Points all = play.legal().all_sources();
        if (play.steps().size() == steps_before_) return all;
        const Step last = play.steps()[play.steps().size() - 1];
        return last.number == play.numbers()[0] ? all & points_up_to(last.from) : all;
    }

    void visit(const Play& ending) {
        // A win or a skip can end plays alike from different levels.
        const bool may_recur = ending.mine().finished() || (ending.passed() && ending.rules().receiver_skips);
        if (may_recur && ending.numbers().empty() && !ended_.insert(ending.mine().key())) return;
        if (++endings_ > most_) return;
        visit_(ending);
        if (endings_ % 1024 == 0) phase_.report(0, with_commas(endings_) + " so far");
    }

    int steps_before_;
    const std::function<void(const Play&)>& visit_;
    std::size_t most_;
    std::size_t endings_ = 0;
    std::array<Level, kLadderLength> levels_;
    std::vector<Branch> branches_;
    KeySet ended_;
    Phase phase_{"finding the endings", 0};
};

}  // namespace

std::size_t search_endings(const Play& play, const std::function<void(const Play&)>& visit, std::size_t most) {
    EndingSearch search(play, visit, most);
    search.finish({&play, 1});
    return search.endings();
}

bool has_choice(const Play& play) {
    return search_endings(
               play, [](const Play& /*ending*/) {}, 1) > 1;
}

}  // namespace dicelab::gioul
