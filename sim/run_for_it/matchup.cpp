#include "sim/run_for_it/matchup.h"

#include <fmt/ranges.h>
#include <bit>

#include "base/interrupt.h"
#include "base/text.h"
#include "sim/run_for_it/faces.h"
#include "sim/run_for_it/kernel.h"
#include "sim/turn/state.h"

namespace dicelab::run_for_it {
namespace {

/// Describes one player's turn in a game.
struct ChainTurn {
    const Matchup& matchup;
    int seat;
    std::uint32_t number;         // This counts the game's turns from 0.
    std::span<const int> scores;  // These are in playing order, the player's own first.
    Coin& coin;

    /// Returns whether the turn ends with this run: because it is full, because it wins, or because the player stops.
    bool banks(int run_before, int run) const {
        return run > matchup.own_rules().longest_choice(scores[0]) ||
               matchup.seat(seat).stops({scores, number, run_before, run}, coin);
    }
};

/// Goes round the table. `play_turn(const ChainTurn&)` returns the points banked, or none to leave the game unfinished.
template <class PlayTurn>
std::optional<Outcome> play_game(const Matchup& matchup, const GameKey& key, int starter, PlayTurn play_turn) {
    const int players = matchup.players();
    // The scores stand twice, so that those in playing order are one stretch from any seat.
    std::array<int, std::size_t{2} * kMostPlayers> scores{};
    for (int seat = 0; seat < players; ++seat) scores[seat] = scores[seat + players] = matchup.first_scores()[seat];
    Coin coin(key);
    int seat = starter;
    for (std::uint32_t number = 0; number < kMostTurns; ++number) {
        throw_if_interrupted();
        const std::optional<int> banked =
            play_turn(ChainTurn{matchup, seat, number, std::span(&scores[seat], players), coin});
        if (!banked) return std::nullopt;
        scores[seat + players] = scores[seat] += *banked;
        if (scores[seat] >= matchup.own_rules().target) {
            Outcome outcome{.winner = seat, .turns = number + 1};
            std::copy_n(scores.begin(), players, outcome.points.begin());
            return outcome;
        }
        seat = seat + 1 == players ? 0 : seat + 1;
    }
    throw_endless_game();
}

int play_chain(const ChainTurn& turn, Chain chain) {
    for (int run = 0; chain != 0; chain &= chain - 1) {
        const int before = std::exchange(run, 1 + std::countr_zero(chain));
        if (turn.banks(before, run)) return kPointsPerDie * run;
    }
    return 0;
}

/// Plays the same turn for stops that are known beforehand, without a branch on the dice for the CPU to guess.
int play_chain(const ChainTurn& turn, Chain chain, const LanePolicy& policy) {
    const Rules& rules = turn.matchup.own_rules();
    const Chain stops = policy.table != nullptr ? policy.table->stops_at(rules, turn.scores)
                                                : policy.stops | lengths_from(rules.need(turn.scores[0]));
    constexpr int kBust = 7;
    return kPointsPerDie * ((std::countr_zero((chain & stops) | 1U << kBust) + 1) & kBust);
}

/// Holds a turn with its dice, for a replay.
struct ShownTurn {
    std::vector<std::string> rolls;
    std::string story;
    int run = 0;
    std::optional<int> banked;  // There is none if the dice ran out first.
};

/// Plays the same turn on real faces. It takes the rolls that it uses from the front of `rolls`.
ShownTurn show_turn(const ChainTurn& turn, std::span<const Faces>& rolls) {
    ShownTurn shown;
    for (; !rolls.empty() && !shown.banked; rolls = rolls.subspan(1)) {
        const Faces& faces = rolls.front();
        if (std::cmp_not_equal(faces.size(), kDice - shown.run)) {
            throw InputError("the roll {} does not fit turn {}: it has {} dice, and the player rolls {}",
                             to_text(faces), turn.number + 1, faces.size(), kDice - shown.run);
        }
        std::string result;
        if (shown.run == 0 && is_retried(faces, turn.matchup.own_rules().retry, static_cast<int>(shown.rolls.size()))) {
            result = "no 1, but three of a kind: rolled again";
        } else if (const int run = extend_run(shown.run, faces); run == shown.run) {
            result = fmt::format("no {}: a bust", run + 1);
            shown.banked = 0;
        } else {
            result = fmt::format("a run of {}", run);
            if (turn.banks(std::exchange(shown.run, run), run)) shown.banked = kPointsPerDie * run;
        }
        shown.rolls.push_back(to_text(faces));
        shown.story += fmt::format("  {:<13} {}\n", to_text(faces), result);
    }
    return shown;
}

Replay replay_game(const Matchup& matchup, const GameKey& key, int starter,
                   const std::function<ShownTurn(const ChainTurn&)>& show) {
    Scores scores = matchup.first_scores();
    const auto scores_text = [&] { return fmt::format("{}", fmt::join(scores, ",")); };
    Replay replay{{"run", "banked"},
                  fmt::format("Scores: {}. First to {}.\n", scores_text(), matchup.own_rules().target),
                  {},
                  {}};
    replay.details_are_counts = true;
    replay.outcome = play_game(matchup, key, starter, [&](const ChainTurn& turn) {
        const ShownTurn shown = show(turn);
        if (shown.rolls.empty()) return shown.banked;
        scores[turn.seat] += shown.banked.value_or(0);
        const std::string banked = shown.banked ? std::to_string(*shown.banked) : "";
        const std::string ending = !shown.banked        ? "The dice run out."
                                   : *shown.banked == 0 ? "Scores nothing."
                                                        : fmt::format("Banks {} points.", banked);
        replay.turns.push_back({turn.seat,
                                join(shown.rolls, " "),
                                scores_text(),
                                {std::to_string(shown.run), banked},
                                fmt::format("{}  {} Scores: {}\n", shown.story, ending, scores_text())});
        return shown.banked;
    });
    return replay;
}

std::vector<LanePolicy> lane_policies(const Matchup& matchup) {
    std::vector<LanePolicy> policies;
    policies.reserve(matchup.players());
    for (int seat = 0; seat < matchup.players(); ++seat) policies.push_back(matchup.seat(seat).lane_policy());
    return policies;
}

bool has_kind(std::span<const LanePolicy> policies, LanePolicy::Kind kind) {
    return std::any_of(policies.begin(), policies.end(), [&](const LanePolicy& policy) { return policy.kind == kind; });
}

}  // namespace

Matchup::Matchup(turn::Matchup table, Seats seats)
    : turn::Matchup(std::move(table)), own_rules_(run_for_it::own_rules(rules())), seats_(std::move(seats)) {
    const turn::Standing standing = start();
    first_scores_.assign(standing.scores.begin(), standing.scores.begin() + standing.players);
    const turn::Graph& graph = *rules().graph;
    const std::size_t run_in_memory = find_name("run", graph.memory_names).value();
    // Every node with the same run has the same dice, and the first stands for them all.
    for (auto node = static_cast<std::uint32_t>(graph.nodes.size()); node-- > 0;) {
        const int run = graph.nodes[node].memory[run_in_memory];
        for (const turn::Branch& branch : graph.nodes[node].branches) {
            const turn::Offer& offer = graph.offers[branch.offer];
            const bool is_retry = !offer.empty() && offer[0].goes_on() && offer[0].gain == 0;
            const int gained = offer.empty() ? 0 : offer[0].gain / kPointsPerDie;
            if (!is_retry) rolls_[run][gained == 0 ? 0 : run + gained] = graph.first_roll_with(node, branch.offer);
        }
    }
}

void Matchup::play_until_asked(State& state, const GameKey& key, std::vector<std::uint32_t>& moves) const {
    auto& own = static_cast<turn::State&>(state);
    const ChainTable& chains = ChainTable::of(own_rules_.retry);
    Stream dice(key, Purpose::dice);
    Coin coin(key);
    while (own.next() == State::Next::roll) {
        const turn::Standing& standing = own.standing();
        const int run = own.current_turn().points() / kPointsPerDie;
        const Chain rest = chains.draw(key, dice, own.turns_played()) >> run << run;
        int later = rest == 0 ? 0 : 1 + std::countr_zero(rest);
        if (standing.seat != 0) {
            std::array<int, kMostPlayers> scores;
            for (int place = 0; place < standing.players; ++place) scores[place] = standing.score_at(place);
            const ChainTurn turn{*this, standing.seat, own.turns_played(), std::span(scores).first(standing.players),
                                 coin};
            later = play_chain(turn, rest) / kPointsPerDie;
        }
        moves.push_back(rolls_[run][later]);
        if (standing.seat == 0 && later > 0 && later <= own_rules_.longest_choice(standing.score()))
            return own.apply(moves.back());
        // The first choice after that roll is the stop, or else the bust.
        moves.push_back(0);
        own.finish_turn(later * kPointsPerDie);
    }
}

std::optional<Obstacle> Matchup::obstacle() const {
    for (int place = 0; place < players(); ++place) {
        const LanePolicy& policy = seat(place).lane_policy();
        if (policy.kind == LanePolicy::Kind::none) return Obstacle{std::string(policy.obstacle), place};
    }
    return std::nullopt;
}

std::unique_ptr<Engine> Matchup::vector_kernel(Isa isa) const {
    return make_kernel(isa, own_rules_, first_scores_, lane_policies(*this));
}

std::unique_ptr<Engine> Matchup::plain_engine() const {
    const auto engine_for = [this, &chains = ChainTable::of(own_rules_.retry)](auto bank) {
        return make_plain_engine([this, &chains, bank](const GameKey& key, int starter, const MatchScore& /*match*/) {
            Stream dice(key, Purpose::dice);
            return *play_game(*this, key, starter,
                              [&](const ChainTurn& turn) { return bank(turn, chains.draw(key, dice, turn.number)); });
        });
    };
    std::vector<LanePolicy> policies = lane_policies(*this);
    if (has_kind(policies, LanePolicy::Kind::none) || has_kind(policies, LanePolicy::Kind::coin))
        return engine_for([](const ChainTurn& turn, Chain chain) { return play_chain(turn, chain); });
    return engine_for([known = std::move(policies)](const ChainTurn& turn, Chain chain) {
        return play_chain(turn, chain, known[turn.seat]);
    });
}

Replay Matchup::replay(const GameKey& key, int starter, const std::optional<std::string>& dice,
                       const MatchScore& /*match*/) const {
    if (dice) {
        const std::vector<Faces> given = parse_rolls(*dice);
        std::span<const Faces> left = given;
        Replay replay = replay_game(*this, key, starter, [&](const ChainTurn& turn) { return show_turn(turn, left); });
        replay.unused_rolls = left.size();
        return replay;
    }
    Stream stream(key, Purpose::dice);
    DieRoller roller(key, Purpose::faces);
    return replay_game(*this, key, starter, [&](const ChainTurn& turn) {
        const Retry retry = own_rules_.retry;
        const auto drawn = faces_for(ChainTable::of(retry).draw(key, stream, turn.number), retry, roller);
        std::span<const Faces> left = drawn;
        return show_turn(turn, left);
    });
}

}  // namespace dicelab::run_for_it
