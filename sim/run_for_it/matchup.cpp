#include "sim/run_for_it/matchup.h"

#include <bit>

#include "sim/race/state.h"
#include "sim/run_for_it/faces.h"
#include "sim/run_for_it/kernel.h"

namespace dicelab::run_for_it {
namespace {

bool banks(const race::Turn& turn, int run) { return run == kDice || turn.banks(kPointsPerDie * run, run); }

int play_turn(const race::Turn& turn, Chain chain) {
    for (; chain != 0; chain &= chain - 1) {
        const int run = 1 + std::countr_zero(chain);
        if (banks(turn, run)) return kPointsPerDie * run;
    }
    return 0;
}

/// The same turn for a threshold or a table, without a branch on the dice for the CPU to guess.
int play_turn(const race::Turn& turn, Chain chain, const race::LanePolicy& policy, int target) {
    const auto need = [target](int score) {
        return static_cast<int>(static_cast<unsigned>(target - score + kPointsPerDie - 1) / kPointsPerDie);
    };
    Chain stops = lengths_from(need(turn.scores()[0]));
    if (policy.kind == race::LanePolicy::Kind::threshold) {
        stops |= lengths_from(policy.units);
    } else {
        stops |=
            policy.table
                ->bytes()[policy.table->position_by(turn.scores(), [&](int score) { return need(0) - need(score); })];
    }
    constexpr int kBust = 7;
    return kPointsPerDie * ((std::countr_zero((chain & stops) | 1U << kBust) + 1) & kBust);
}

/// The same turn on real faces. It takes the rolls that it uses from the front of `rolls`.
race::ShownTurn show_turn(const race::Turn& turn, Retry retry, std::span<const Faces>& rolls) {
    race::ShownTurn shown;
    for (; !rolls.empty() && !shown.banked; rolls = rolls.subspan(1)) {
        const Faces& faces = rolls.front();
        if (std::cmp_not_equal(faces.size(), kDice - shown.run)) {
            throw InputError("the roll {} does not fit turn {}: it has {} dice, and the player rolls {}",
                             to_text(faces), turn.number() + 1, faces.size(), kDice - shown.run);
        }
        std::string result;
        if (shown.run == 0 && is_retried(faces, retry, static_cast<int>(shown.rolls.size()))) {
            result = "no 1, but three of a kind: rolled again";
        } else if (const int run = extend_run(shown.run, faces); run == shown.run) {
            result = fmt::format("no {}: a bust", run + 1);
            shown.banked = 0;
        } else {
            result = fmt::format("a run of {}", run);
            shown.run = run;
            if (banks(turn, run)) shown.banked = kPointsPerDie * run;
        }
        shown.rolls.push_back(to_text(faces));
        shown.story += fmt::format("  {:<13} {}\n", to_text(faces), result);
    }
    return shown;
}

}  // namespace

std::unique_ptr<Engine> Matchup::kernel(Isa isa) const {
    const auto policies = lane_policies();
    return isa.is_scalar() || !policies ? nullptr : make_kernel(isa, rules(), start(), *policies);
}

std::unique_ptr<Engine> Matchup::plain_engine() const {
    const auto engine_for = [this, &chains = ChainTable::of(retry_rule(rules()))](auto bank) {
        return make_plain_engine([this, &chains, bank](const GameKey& key, int starter) {
            Stream dice(key, Purpose::dice);
            return *play_game(key, starter, [&](const race::Turn& turn) {
                return bank(turn, chains.draw(key, dice, turn.number()));
            });
        });
    };
    const auto policies = lane_policies();
    const auto is_fixed = [](const race::LanePolicy& policy) { return policy.kind != race::LanePolicy::Kind::coin; };
    if (policies && std::all_of(policies->begin(), policies->end(), is_fixed)) {
        return engine_for([fixed = *policies, target = rules().target](const race::Turn& turn, Chain chain) {
            return play_turn(turn, chain, fixed[turn.seat()], target);
        });
    }
    return engine_for([](const race::Turn& turn, Chain chain) { return play_turn(turn, chain); });
}

std::unique_ptr<GameState> Matchup::begin_game(int starter) const {
    const ChainTable& chains = ChainTable::of(retry_rule(rules()));
    return race::begin_game(*this, starter, [&chains](const GameKey& key, Stream& dice, const race::TurnSoFar& turn) {
        const Chain longer = chains.draw(key, dice, turn.number) >> turn.units;
        return longer == 0 ? 0 : turn.units + 1 + std::countr_zero(longer);
    });
}

Replay Matchup::replay(const GameKey& key, int starter, const std::optional<std::string>& dice) const {
    const Retry retry = retry_rule(rules());
    if (dice) {
        const std::vector<Faces> given = parse_rolls(*dice);
        std::span<const Faces> left = given;
        Replay replay = replay_game(key, starter, [&](const race::Turn& turn) { return show_turn(turn, retry, left); });
        replay.unused_rolls = left.size();
        return replay;
    }
    Stream stream(key, Purpose::dice);
    DieRoller roller(key, Purpose::faces);
    return replay_game(key, starter, [&](const race::Turn& turn) {
        const auto drawn = faces_for(ChainTable::of(retry).draw(key, stream, turn.number()), retry, roller);
        std::span<const Faces> left = drawn;
        return show_turn(turn, retry, left);
    });
}

}  // namespace dicelab::run_for_it
