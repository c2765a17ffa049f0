#include "analysis/race/exact.h"
#include "analysis/race/policy_file.h"
#include "api/exact_study.h"
#include "api/race/family.h"
#include "strategies/race/shared_solution.h"
#include "strategies/race/tabled.h"

namespace dicelab::api {
namespace {

class RaceSolving {
  public:
    explicit RaceSolving(const Arguments& arguments)
        : study_(arguments), matchup_(static_cast<const race::Matchup&>(*study_.prepared().matchup)) {
        reading("strategies", [&] { race::require_solvable(matchup_, study_.prepared().facts.labels); });
        if (arguments.has("best-response")) {
            respond();
        } else {
            if (arguments.has("policy"))
                policy_ = race::shared_solution(matchup_.rules(), matchup_.players(), arguments.resources());
            result_ = with_first_seat(matchup_.strategies()[0]);
        }
        arguments.resources().release();
        if (!arguments.has("policy")) policy_.reset();
        if (policy_) reading("policy", [&] { race::require_writable_policy(*policy_); });
    }

    void run() {
        if (policy_) race::write_policy(*policy_, study_.outputs().rows("policy"));
        study_.deliver(result_, remark_);
    }

  private:
    ExactResult with_first_seat(const std::shared_ptr<const race::Strategy>& strategy) const {
        auto strategies = matchup_.strategies();
        strategies[0] = strategy;
        return race::exact_result(matchup_.rules(), matchup_.start(), strategies, study_.first());
    }

    void respond() {
        policy_ = std::make_shared<race::Solution>(race::Solution::best_response(matchup_));
        result_ = with_first_seat(std::make_shared<race::Tabled>(policy_->table(), matchup_.rules()));
        remark_ = study_.describe_exploitation(result_, with_first_seat(matchup_.strategies()[1]).players[0].win_rate);
    }

    ExactStudy study_;
    const race::Matchup& matchup_;
    std::shared_ptr<const race::Solution> policy_;
    ExactResult result_;
    std::string remark_;
};

}  // namespace

Ability race_solving() { return {policy_options(), prepare_as<RaceSolving>}; }

}  // namespace dicelab::api
