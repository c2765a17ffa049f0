#include "strategies/gioul/exact/bear_off.h"
#include "api/gioul/family.h"
#include "api/options.h"
#include "api/outputs.h"
#include "sim/gioul/notation.h"

namespace dicelab::api {
namespace {

class BearingOff {
  public:
    explicit BearingOff(const Arguments& arguments) : arguments_(arguments), outputs_(arguments) {
        if (!arguments.strategies.empty()) {
            throw InputError("--bear-off takes only a game, not also {}. A value with spaces needs quotes",
                             quote(arguments.strategies[0]))
                .about("strategies");
        }
        for (const char* option : {"from", "first", "players", "manifest"})
            arguments.exclude("bear-off", option, "one side bears off alone");
        const RuleValues values = read_rules(arguments);
        // Checkers come home late in a game, so doubles climb unless the turn says otherwise.
        const int turn = arguments.given(kTurn).value_or(kMostTurns);
        const gioul::Rules rules = reading("rule", [&] { return gioul::make_rules(values); }).at_turn(turn);
        const gioul::Side side = arguments.read("bear-off", [&](auto& text) { return gioul::parse_side(text, rules); });
        const double rolls = reading("bear-off", [&] { return mean_rolls_to_bear_off(rules, side); });
        row_.add("position", to_text(side))
            .count("pips", side.pips())
            .real("mean_rolls", rolls, kExactDigits)
            .add("game", arguments.game().info().name)
            .add("rules", values.text());
        if (arguments.has("turn")) row_.count("turn", turn);
        summary_ = fmt::format("Alone and with best play, {} is borne off in {} rolls on average.\n", to_text(side),
                               fixed(rolls, 4));
    }

    void run() {
        outputs_.rows("output").write(row_);
        outputs_.commit();
        arguments_.call().tell(summary_);
    }

  private:
    Arguments arguments_;
    Outputs outputs_;
    Row row_;
    std::string summary_;
};

}  // namespace

Additions gioul_bearing_off() {
    return {{{"bear-off", "SIDE", "Gioul: the mean rolls in which these checkers are borne off, such as '6:15'"}},
            [](const Arguments& arguments) {
                return arguments.has("bear-off") ? prepare_as<BearingOff>(arguments) : nullptr;
            }};
}

}  // namespace dicelab::api
