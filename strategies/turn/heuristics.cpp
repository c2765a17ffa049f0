#include "strategies/turn/heuristics.h"

#include "strategies/turn/formula.h"

namespace dicelab::turn {
namespace {

class Threshold final : public StopRule {
  public:
    explicit Threshold(int points) : points_(points) {}
    std::optional<Sight> sight() const override { return Sight{.catches_up = true}; }

  private:
    bool stops(const Decision& decision, const PlainChoices& plain) const override {
        return decision.points + plain.stop->gain >= points_;
    }

    int points_;
};

class Random final : public Strategy {
  public:
    std::size_t choose(const Decision& decision) const override {
        return std::uint64_t{decision.seed} * decision.choices.size() >> 32;
    }
    std::optional<Sight> sight() const override { return Sight{}; }
    bool is_random() const override { return true; }
};

class StopIf final : public StopRule {
  public:
    StopIf(const std::string& text, const Rules& rules, int players) : formula_(text, rules, players, false) {}
    std::optional<Sight> sight() const override { return formula_.sight(true); }
    std::string_view why_no_sight() const override { return Formula::kWhyNoSight; }

  private:
    bool stops(const Decision& decision, const PlainChoices& plain) const override {
        return formula_.evaluate(decision, *plain.stop, *plain.way_on) != 0;
    }

    Formula formula_;
};

class Maximize final : public Strategy {
  public:
    Maximize(const std::string& text, const Rules& rules, int players) : formula_(text, rules, players, true) {}
    std::optional<Sight> sight() const override { return formula_.sight(false); }
    std::string_view why_no_sight() const override { return Formula::kWhyNoSight; }

    std::size_t choose(const Decision& decision) const override {
        boost::container::small_vector<double, 32> values(decision.choices.size());
        formula_.evaluate_choices(decision, {values.data(), values.size()});
        return std::max_element(values.begin(), values.end()) - values.begin();
    }

  private:
    Formula formula_;
};

}  // namespace

std::size_t StopRule::choose(const Decision& decision) const {
    const PlainChoices plain(decision.choices);
    const auto place_of = [&](const Choice* choice) {
        return choice != nullptr ? choice - decision.choices.data() : 0;
    };
    if (plain.stop == nullptr || plain.way_on == nullptr)
        return place_of(plain.stop != nullptr ? plain.stop : plain.way_on);
    if (heeds_last_turn()) {
        const Rules& rules = decision.rules;
        const int banked = decision.points + plain.stop->gain;
        if (banked < points_to_survive(rules, decision.standing)) return place_of(plain.way_on);
        if (rules.is_race() && decision.standing.score() + banked >= rules.target) return place_of(plain.stop);
    }
    return place_of(stops(decision, plain) ? plain.stop : plain.way_on);
}

std::shared_ptr<const Strategy> make_threshold(int points) { return std::make_shared<Threshold>(points); }

std::shared_ptr<const Strategy> make_random() { return std::make_shared<Random>(); }

std::shared_ptr<const Strategy> make_stop_if(const std::string& expression, const Rules& rules, int players) {
    return std::make_shared<StopIf>(expression, rules, players);
}

std::shared_ptr<const Strategy> make_maximize(const std::string& expression, const Rules& rules, int players) {
    return std::make_shared<Maximize>(expression, rules, players);
}

}  // namespace dicelab::turn
