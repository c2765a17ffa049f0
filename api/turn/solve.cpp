#include "analysis/turn/exact.h"
#include "analysis/turn/policy_file.h"
#include "api/exact_study.h"
#include "api/turn/family.h"
#include "strategies/turn/exact/best_play.h"

namespace dicelab::api {
namespace {

class TurnSolving {
  public:
    explicit TurnSolving(const Arguments& arguments)
        : study_(arguments), matchup_(static_cast<const turn::Matchup&>(*study_.prepared().matchup)) {
        if (arguments.has("slice") && !arguments.has("policy"))
            throw InputError("--slice says which part --policy FILE writes; give that too").about("slice");
        reading("strategies", [&] { turn::require_solvable(matchup_, study_.prepared().facts.labels); });
        std::shared_ptr<const turn::Solution> solution;
        if (arguments.has("best-response")) {
            solution = reading("best-response", [&] { return respond(); });
        } else if (arguments.has("policy")) {
            solution = reading("policy", [&] {
                return turn::shared_solution(matchup_.shared_rules(), matchup_.start(), arguments.resources());
            });
        }
        if (arguments.has("policy")) policy_.emplace(solution, arguments.list("slice"));
        if (!arguments.has("best-response")) result_ = with_first_seat(matchup_.all_players()[0]);
        arguments.resources().release();
    }

    void run() {
        if (policy_) policy_->write(study_.outputs().rows("policy"));
        study_.deliver(result_, remark_);
    }

  private:
    ExactResult with_first_seat(std::shared_ptr<const turn::Player> player) const {
        turn::Matchup::Players players = matchup_.all_players();
        players[0] = std::move(player);
        return reading("strategies", [&] {
            return turn::exact_result({matchup_.shared_rules(), matchup_.start(), players}, study_.first());
        });
    }

    std::shared_ptr<const turn::Solution> respond() {
        auto solution = turn::best_response(matchup_, study_.arguments().resources());
        result_ = with_first_seat(matchup_.with_first_seat(turn::make_best_play(solution)).all_players()[0]);
        remark_ = study_.describe_exploitation(result_, with_first_seat(matchup_.all_players()[1]).players[0].win_rate);
        return solution;
    }

    ExactStudy study_;
    const turn::Matchup& matchup_;
    std::optional<turn::PolicyFile> policy_;
    ExactResult result_;
    std::string remark_;
};

}  // namespace

Ability turn_solving() {
    return {combine({policy_options(),
                     {repeatable("slice", "NAME=VALUE",
                                 "game files: write only this part of the policy, to draw; repeatable")}}),
            prepare_as<TurnSolving>};
}

}  // namespace dicelab::api
