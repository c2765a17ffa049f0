#include "strategies/turn/tabled_guest.h"

#include <map>
#include <mutex>
#include <unordered_map>

#include "base/text.h"
#include "strategies/turn/asking.h"

namespace dicelab::turn {
namespace {

class TabledGuest final : public Strategy {
  public:
    TabledGuest(std::shared_ptr<const Strategy> asking, bool sees_round)
        : asking_(std::move(asking)), sees_round_(sees_round) {}

    std::optional<Sight> sight() const override {
        return Sight{.everyone = true, .round = sees_round_, .only_needs = true};
    }

    void add_to_outlook(const Rules& rules, const Standing& standing, Outlook& outlook) const override {
        Strategy::add_to_outlook(rules, standing, outlook);
        for (int place = 0; place < standing.players; ++place) outlook.push_back(standing.score_at(place));
    }

    std::size_t choose(const Decision& decision) const override {
        // Past this many answers, the distributions alone keep what was answered.
        constexpr std::size_t kMostKept = 4'000'000;
        const std::lock_guard lock(mutex_);
        auto& answers = answers_[outlook_of(*this, decision.rules, decision.standing)];
        // A built-in race asks only about what the turn then holds, however it came to that.
        const Choice& way_on = decision.choices[1];
        const std::uint64_t key =
            key_of(decision.rules.is_built_in
                       ? Decision{decision.rules, decision.standing, way_on.next, decision.points + way_on.gain, 0, {}}
                       : decision);
        if (const auto known = answers.find(key); known != answers.end()) return known->second;
        Decision asked = decision;
        asked.roll = decision.rules.graph->first_roll_with(decision.node, decision.offer);
        const std::size_t answer = asking_->choose(asked);
        if (kept_++ < kMostKept) answers[key] = answer;
        return answer;
    }

  private:
    std::shared_ptr<const Strategy> asking_;
    bool sees_round_;
    mutable std::mutex mutex_;
    mutable std::map<Outlook, std::unordered_map<std::uint64_t, std::size_t>> answers_;
    mutable std::size_t kept_ = 0;
};

}  // namespace

std::shared_ptr<const Strategy> make_tabled(const Guest& guest, const StrategyRequestFor<Rules>& request) {
    const Rules& rules = *request.rules;
    // No position tells how many rounds a race has had, or how many rolls a turn.
    const bool counts_rolls = rules.is_built_in && !find_name("run", rules.graph->memory_names);
    auto outsider = guest.make(request, {"seed", rules.is_race() ? "round_number" : "", counts_rolls ? "run" : ""});
    return std::make_shared<TabledGuest>(make_asking(std::move(outsider), rules), !rules.is_race());
}

}  // namespace dicelab::turn
