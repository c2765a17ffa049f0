#include "strategies/turn/expert/self_play.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/interrupt.h"
#include "strategies/turn/expert/lookahead.h"
#include "strategies/turn/expert/survey.h"
#include "strategies/turn/expert/turn_planner.h"

namespace dicelab::turn {
namespace {

/// A game that is longer is left unfinished.
constexpr std::size_t kMostStepsOfGame = 5'000;
/// In one game of so many, somebody plays badly or the scores begin at random. The expert must know such games too.
constexpr std::uint32_t kGamesForOddOne = 5;

/// A move that reads many numbers is mostly run in Lua, and takes so much work for each.
constexpr double kWorkOfLongRead = 40;

class Chances {
  public:
    explicit Chances(const GameKey& key) : stream_(key, Purpose::search) {}

    std::uint32_t word() { return stream_.word(used_++); }
    std::uint32_t below(std::size_t count) { return static_cast<std::uint32_t>(std::uint64_t{word()} * count >> 32); }
    bool happens(double chance) { return word() < chance * 0x1p32; }

  private:
    Stream stream_;
    std::uint64_t used_ = 0;
};

/// A trace holds the positions of one game until their targets are known.
class Trace {
  public:
    Trace(const Knowledge& knowledge, Appraiser& appraiser, Lessons& lessons)
        : knowledge_(knowledge), appraiser_(appraiser), lessons_(lessons) {}

    std::size_t size() const { return steps_.size(); }

    void add(const Sighting& sighting) {
        const std::span<const Activity> active = appraiser_.encode(sighting);
        const auto begin = static_cast<std::uint32_t>(lessons_.active.size());
        lessons_.active.insert(lessons_.active.end(), active.begin(), active.end());
        lessons_.all.push_back({begin, static_cast<std::uint32_t>(lessons_.active.size()), {}});
        steps_.push_back({sighting.standing, appraiser_.worths(active, sighting.standing), 0});
    }

    /// Says what the latest position is worth to its mover, by a look ahead.
    void expect(double worth) { steps_.back().expected = static_cast<float>(worth); }

    /// Works back from where the game has come to.
    void finish(const Sighting& last) {
        constexpr float kLambda = 0.7F;
        const int players = knowledge_.players;
        const Standing* later = &last.standing;
        Worths reached = appraiser_.worths(last);
        Worths correction{};
        auto lesson = lessons_.all.rbegin();
        for (auto step = steps_.rbegin(); step != steps_.rend(); ++step, ++lesson) {
            const int mover = step->standing.seat;
            const float luck = reached[mover] + appraiser_.reward(step->standing, *later) - step->expected;
            for (int place = 0; place < players; ++place) {
                const int seat = step->standing.seat_at(place);
                const float expected =
                    place == 0 ? step->expected : reached[seat] + luck * share_of_loss(step->own, players, mover, seat);
                const float target = expected + kLambda * correction[seat];
                lesson->target[place] = target / knowledge_.size_of_output;
                correction[seat] = target - step->own[seat];
            }
            reached = step->own;
            later = &step->standing;
        }
        steps_.clear();
    }

  private:
    struct Step {
        Standing standing;
        Worths own;
        float expected;
    };

    const Knowledge& knowledge_;
    Appraiser& appraiser_;
    Lessons& lessons_;
    std::vector<Step> steps_;
};

Standing random_start(const Knowledge& knowledge, Chances& chances) {
    const Rules& rules = *knowledge.rules;
    const int unit = rules.graph->unit;
    const std::vector<float>& usual = (*knowledge.repertoire)[0].chances;
    double mean_turn = 0;
    for (std::size_t i = 0; i < usual.size(); ++i)
        mean_turn += usual[i] * static_cast<double>(std::max(0, knowledge.repertoire->results()[i]));
    const int units = rules.is_race() ? rules.units_to_win(0) : 1 + static_cast<int>(3 * mean_turn / unit);
    std::vector<int> scores(knowledge.players);
    for (int& score : scores) score = unit * static_cast<int>(chances.below(units));
    return standing_at(rules, scores, 1);
}

void play_in_turns(const Knowledge& knowledge, TurnPlanner& planner, Chances chances, Lessons& lessons) {
    const Rules& rules = *knowledge.rules;
    Trace trace(knowledge, planner.appraiser, lessons);
    Standing standing = chances.below(kGamesForOddOne) == 0 ? random_start(knowledge, chances)
                                                            : opening_standing(rules, knowledge.players);
    lessons.samples.push_back(standing);
    while (!standing.is_over && trace.size() < kMostStepsOfGame) {
        trace.add({standing});
        if (chances.below(trace.size()) == 0) lessons.samples.back() = standing;
        const std::size_t tactic = planner.plan(standing);
        trace.expect(planner.mean_of(tactic));
        lessons.uses.push_back({static_cast<std::uint32_t>(tactic), planner.margin()});
        const TurnResult result = planner.allowed((*knowledge.repertoire)[tactic].draws.draw(chances.word()));
        end_turn(rules, standing, std::min(result, kHighestScore - standing.score()));
    }
    lessons.turns += static_cast<double>(trace.size());
    trace.finish({standing});
}

void play_in_steps(const Knowledge& knowledge, Lookahead& lookahead, Chances chances, double exploring,
                   Lessons& lessons) {
    constexpr double kExploringOfBadPlayer = 0.3;
    const Rules& rules = *knowledge.rules;
    const std::uint32_t bad_seat = chances.below(std::size_t{kGamesForOddOne} * knowledge.players);
    Trace trace(knowledge, lookahead.appraiser, lessons);
    State state = opening_state(rules, knowledge.players);
    const Turn& turn = state.current_turn();
    const auto sighting = [&] {
        return Sighting{state.standing(), state.sheets().numbers(), turn.node(), turn.points()};
    };
    for (bool is_in_stage = false;
         state.next() != State::Next::nothing && (is_in_stage || trace.size() < kMostStepsOfGame);) {
        const Lookahead::Place place{state.standing(), state.sheets(), turn.node(), turn.points()};
        const bool weighs_rolls = is_in_stage || lookahead.searches(place.node) || lookahead.has_few_rolls(place.node);
        if (!is_in_stage) trace.add(sighting());
        if (!is_in_stage && weighs_rolls) trace.expect(lookahead.mean_of_branches(place));

        const std::size_t roll = turn.pool().draw(chances.word());
        state.apply(roll);
        const std::uint32_t offer = rules.graph->offer_after(place.node, roll);
        lookahead.appraiser.work +=
            static_cast<double>(250 + 100 * turn.choices().size() + 3 * rules.graph->offers[offer].size());
        const std::span<const double> worths = lookahead.rate(place, offer, turn.choices(), Lookahead::Depth::shallow);
        std::size_t choice = std::ranges::max_element(worths) - worths.begin();
        if (!weighs_rolls) trace.expect(worths[choice]);
        if (chances.happens(std::cmp_equal(state.seat(), bad_seat) ? std::max(exploring, kExploringOfBadPlayer)
                                                                   : exploring))
            choice = chances.below(worths.size());
        is_in_stage = !state.is_stuck() && lookahead.stays_in_stage(place.node, turn.choices()[choice]);
        state.apply(choice);
    }
    lessons.turns += state.turns_played();
    lookahead.appraiser.work += kWorkOfLongRead * static_cast<double>(state.sheets().long_reads);
    trace.finish(sighting());
}

}  // namespace

Lessons play_for_lessons(const Knowledge& knowledge, GameKey first, std::uint64_t games, double exploring) {
    Lessons lessons;
    lessons.games = games;
    const auto play_all = [&](Appraiser& appraiser, auto play) {
        for (; games > 0; --games, ++first.set) {
            throw_if_interrupted();
            play(Chances(first));
        }
        lessons.work = appraiser.work;
    };
    if (knowledge.method() == Method::turns) {
        TurnPlanner planner(knowledge);
        play_all(planner.appraiser, [&](Chances chances) { play_in_turns(knowledge, planner, chances, lessons); });
    } else {
        Lookahead lookahead(knowledge);
        play_all(lookahead.appraiser,
                 [&](Chances chances) { play_in_steps(knowledge, lookahead, chances, exploring, lessons); });
    }
    return lessons;
}

}  // namespace dicelab::turn
