#include <algorithm>

#include "analysis/turn/record_review.h"
#include "api/play/session.h"
#include "api/turn/family.h"
#include "sim/turn/matchup.h"
#include "sim/turn/open_turn.h"
#include "sim/turn/replay.h"
#include "sim/turn/turn_stream.h"
#include "strategies/turn/definition.h"
#include "strategies/turn/exact/best_play.h"

namespace dicelab::api {
namespace {

class TurnSession final : public Session {
  public:
    TurnSession(const Arguments& arguments, const Prepared& prepared, const Entry& entry)
        : arguments_(arguments),
          matchup_(static_cast<const turn::Matchup&>(*prepared.matchup)),
          rules_(matchup_.rules()),
          labels_(prepared.facts.labels),
          key_(entry.key),
          standing_(matchup_.start(entry.starter)),
          turn_(rules_, standing_),
          game_(turn::begin_replay(rules_, standing_)),
          story_(game_.opening) {}

    std::unique_ptr<Session> copy() const override { return std::make_unique<TurnSession>(*this); }
    const Replay& game() const override { return game_; }

    std::string advance() override {
        while (!standing_.is_over) {
            if (standing_.seat != 0) {
                const std::string name = printable(labels_[standing_.seat]);
                end_turn(matchup_.player(standing_.seat).roll_out_turn(standing_, key_, outcome_.turns));
                story_ +=
                    fmt::format("\nPlayer {} ({}):\n{}", game_.turns.back().seat + 1, name, game_.turns.back().story);
                continue;
            }
            const turn::Offer choices = turn_.choices(roll());
            if (choices.size() > 1) break;
            const std::optional<turn::Choice> only = choices.empty() ? std::nullopt : std::optional(choices[0]);
            story_ += fmt::format("\n{}: {}.\n", describe_roll(),
                                  only ? printable(turn_.name_of(roll(), *only)) + ", which is forced" : "bust");
            take(only);
        }
        return std::exchange(story_, {});
    }

    std::string question() const override {
        std::string text = fmt::format("\nScores: {}, yours first.{} {}.\n", to_text(standing_),
                                       standing_.is_last_turn ? " This is a last turn." : "", describe_roll());
        const bool is_numbered = has_numbered_list();
        int number = 0;
        for (const turn::Choice& choice : turn_.choices(roll())) {
            const int points = turn_.points() + choice.gain;
            text += fmt::format("  {} {} ({})\n", is_numbered ? fmt::format("{}.", ++number) : "-",
                                printable(turn_.name_of(roll(), choice)),
                                choice.stops()     ? fmt::format("banks {}", points)
                                : choice.goes_on() ? fmt::format("goes on with {}", points)
                                                   : "banks nothing");
        }
        return text;
    }

    std::string_view notation() const override {
        return "Answer with the name of a choice, or with its number if the list has numbers.\n";
    }

    void play(const std::string& typed) override {
        const turn::Offer choices = turn_.choices(roll());
        const auto number = has_numbered_list() ? to_whole(trim(typed)) : std::nullopt;
        take(number && *number >= 1 && *number <= choices.size() ? choices[*number - 1]
                                                                 : turn_.find_choice(roll(), trim(typed)));
    }

    std::string hint() const override {
        const turn::Choice best = best_choice();
        const std::string chance =
            fmt::format(", which wins {:.1f}% if everybody plays best", 100 * values()->counted(best, turn_.points()));
        return fmt::format("Hint: {}{}.\n", printable(turn_.name_of(roll(), best)),
                           standing_.players > 1 ? chance : "");
    }

    void finish() override {
        for (const std::size_t turns = game_.turns.size(); game_.turns.size() == turns;) {
            const std::optional<turn::Choice> best =
                turn_.choices(roll()).empty() ? std::nullopt : std::optional(best_choice());
            story_ +=
                fmt::format("{}: {}.\n", describe_roll(), best ? printable(turn_.name_of(roll(), *best)) : "bust");
            take(best);
        }
    }

    RecordReview review(const GameRecordFile& record) const override {
        return turn::review_record(record, matchup_.start(), *solution());
    }

  private:
    /// The dice of `Player::roll_out_turn`.
    std::size_t roll() const {
        turn::TurnStream words(key_, Purpose::refinement, outcome_.turns);
        for (std::size_t used = 0; used < turn_.steps().size(); ++used) words.next();
        return turn_.pool().draw(words.next());
    }

    /// The list has no numbers if a choice is named by a number, since a typed number could then mean two things.
    bool has_numbered_list() const {
        return std::ranges::none_of(turn_.choices(roll()), [&](const turn::Choice& choice) {
            return to_whole(trim(turn_.name_of(roll(), choice))).has_value();
        });
    }

    std::string describe_roll() const {
        const std::string dice = printable(turn_.pool().text(roll()));
        const std::string held = turn_.points() > 0 ? fmt::format(", with {} in the turn", turn_.points()) : "";
        return (dice.empty() ? "You choose" : "You roll " + dice) + held;
    }

    /// It is worked out when it is first needed.
    std::shared_ptr<const turn::Solution> solution() const {
        return with_remedy("Hints and the review need best play", [&] {
            return turn::shared_solution(matchup_.shared_rules(), matchup_.start(), arguments_.resources());
        });
    }

    std::shared_ptr<const turn::TurnValues> values() const {
        return solution()->values_of(solution()->nearest(standing_));
    }

    turn::Choice best_choice() const {
        const turn::Offer choices = turn_.choices(roll());
        return choices[values()->best(choices, turn_.points())];
    }

    void take(const std::optional<turn::Choice>& choice) {
        turn_.take(roll(), choice);
        if (!turn_.is_over()) return;
        const int before = standing_.score();
        end_turn(std::vector(turn_.steps()));
        const int change = standing_.scores[0] - before;
        story_ += fmt::format(
            "You {}. Scores: {}\n",
            change == 0 ? "score nothing" : fmt::format("{} {}", change > 0 ? "bank" : "lose", std::abs(change)),
            to_text(standing_));
    }

    void end_turn(std::span<const turn::Step> steps) {
        matchup_.count_turn(standing_.seat, outcome_);
        turn::add_turn(game_, rules_, standing_, steps);
        turn_ = {rules_, standing_};
        if (!standing_.is_over) return;
        turn::record_ending(standing_, outcome_);
        game_.outcome = outcome_;
    }

    const Arguments& arguments_;
    const turn::Matchup& matchup_;
    const turn::Rules& rules_;
    const std::vector<std::string>& labels_;
    GameKey key_;
    turn::Standing standing_;
    turn::OpenTurn turn_;
    Outcome outcome_;
    Replay game_;
    std::string story_;  // that has not been told yet
};

constexpr TableRules kTurnTable{
    "optimal",
    [](const Arguments& arguments, const Lineup& lineup) {
        return arguments.game().prepare(lineup, arguments.resources());
    },
    [](const Arguments& arguments, const Prepared& prepared, const Entry& entry) -> std::unique_ptr<Session> {
        return std::make_unique<TurnSession>(arguments, prepared, entry);
    }};

}  // namespace

Ability turn_play() {
    return {{}, [](const Arguments& arguments) { return prepare_play(arguments, kTurnTable); }};
}

}  // namespace dicelab::api
