#include "sim/run_for_it/matchup.h"

#include <bit>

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
    return make_plain_engine([this, &chains = ChainTable::of(retry_rule(rules()))](const GameKey& key, int starter) {
        Stream dice(key, Purpose::dice);
        return *play_game(key, starter, [&](const race::Turn& turn) {
            return play_turn(turn, chains.draw(key, dice, turn.number()));
        });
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
