#include "strategies/turn/expert/survey.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>
#include <utility>

#include "strategies/turn/expert/appraiser.h"
#include "strategies/turn/lasting/sheet_play.h"

namespace dicelab::turn {
namespace {

/// Plays about the same number of turns in any game, but at least a few whole games.
void watch_random_games(const Rules& rules, int players, const std::function<void(const State&)>& look) {
    constexpr std::uint32_t kMoves = 60'000;
    constexpr std::uint32_t kMostMovesOfGame = 20'000;
    Stream words({}, Purpose::search);
    for (std::uint32_t move = 0; move < kMoves;) {
        State state = opening_state(rules, players);
        for (const std::uint32_t end = move + kMostMovesOfGame; move < end && state.next() != State::Next::nothing;
             ++move) {
            look(state);
            const Turn& turn = state.current_turn();
            state.apply(turn.awaits_choice() ? std::uint64_t{words.word(move)} * state.move_count() >> 32
                                             : turn.pool().draw(words.word(move)));
        }
        look(state);
    }
}

struct GameSample {
    Senses senses;
    bool has_contact = false;
    std::set<std::uint32_t> openings;
    double games = 0;
    double results = 0;
};

/// Stages are worked out if they have so many kinds of roll that the network would have to learn the odds, and so few
/// links that a turn is still quick.
bool are_worth_searching(const Rules& rules, const std::set<std::uint32_t>& openings) {
    constexpr std::size_t kFewestRolls = 3;
    constexpr std::size_t kMostLinks = 400'000;
    constexpr std::size_t kMostOpenings = 64;
    if (openings.size() > kMostOpenings) return false;
    const Stages stages(rules);
    const auto is_deep = [&](std::uint32_t node) { return stages.from(node).cell_of_node.size() >= kFewestRolls; };
    const auto is_huge = [&](std::uint32_t node) { return stages.from(node).links.size() > kMostLinks; };
    return std::ranges::any_of(openings, is_deep) && std::ranges::none_of(openings, is_huge);
}

GameSample sample_game(const Rules& rules, int players, Survey& survey) {
    GameSample sample{{.reads = Keying(rules, players).keeps}, false, {}};
    watch_random_games(rules, players, [&](const State& state) {
        const Sheets& sheets = state.sheets();
        survey.has_decisions |= state.next() == State::Next::choice && state.has_choice();
        survey.most_points = std::max(survey.most_points, state.current_turn().points());
        sample.senses.reads |= sheets.reads & (kReadsSeat | kReadsRound);
        if (state.next() == State::Next::nothing) {
            ++sample.games;
            sample.results += rules.has_target() ? static_cast<int>(state.turns_played()) : state.standing().scores[0];
        }
        if (!rules.lasting || !state.begins_turn()) return;
        sample.openings.insert(state.current_turn().node());
        const Part& board = sheets.layout().board;
        sample.has_contact |=
            (sheets.reads & kReadsOthers) != 0 ||
            !std::ranges::equal(sheets.numbers().last(board.size() - 1), std::span(board.first_values).subspan(1));
    });
    return sample;
}

struct Range {
    float least = 0;
    float most = 0;
    std::int64_t unit = 0;
    bool is_whole = true;

    void add(float number) {
        least = std::min(least, number);
        most = std::max(most, number);
        is_whole &= number == std::floor(number);
        if (is_whole && unit != 1) unit = std::gcd(unit, static_cast<std::int64_t>(number));
    }

    std::vector<float> knots(bool is_amount) const {
        constexpr float kPartsOfFraction = 200;
        const float step =
            is_whole ? static_cast<float>(std::max<std::int64_t>(unit, 1)) : (most - least) / kPartsOfFraction;
        return (is_amount ? Scale::knots_of_amount : Scale::knots_of_count)(least, most, step);
    }
};

void lay_out_scales(Knowledge& knowledge) {
    const std::vector<InputKind>& kinds = knowledge.inputs.kinds();
    std::vector<Range> ranges(std::ranges::max(kinds, {}, &InputKind::number).number + 1);
    Appraiser appraiser(knowledge);
    watch_random_games(*knowledge.rules, knowledge.players, [&](const State& state) {
        if (state.next() != State::Next::roll) return;
        const Turn& turn = state.current_turn();
        const std::span<const float> numbers =
            appraiser.describe({state.standing(), state.sheets().numbers(), turn.node(), turn.points()});
        for (std::size_t input = 0; input < numbers.size(); ++input) ranges[kinds[input].number].add(numbers[input]);
    });
    for (const InputKind& kind : kinds)
        knowledge.scales.emplace_back(ranges[kind.number].knots(kind.is_amount), knowledge.rows());
}

}  // namespace

State opening_state(const Rules& rules, int players, int starter) {
    const Layout* layout = rules.lasting ? &rules.lasting->layout : nullptr;
    Standing standing = standing_at(
        rules, std::vector<int>(players, layout != nullptr ? layout->sheet.first_values[Layout::kScore] : 0), 1);
    standing.seat = starter;
    return {rules, standing, kHighestScore,
            layout != nullptr ? Sheets(*layout, layout->first_numbers(players), standing) : Sheets()};
}

bool equip(Knowledge& knowledge, Resources& resources) {
    const std::shared_ptr<const Rules>& rules = knowledge.rules;
    if (knowledge.method() == Method::turns) {
        knowledge.repertoire = Repertoire::of(rules, knowledge.players, resources);
        return knowledge.repertoire != nullptr;
    }
    if (!knowledge.inputs.senses().has_lone_values) return true;
    // What the expert knows must not rest on the user's limit.
    const std::uint64_t limit = std::exchange(resources.most_positions, kUsualMostPositions);
    try {
        knowledge.lone_solution = quick_sheet_solution(rules, opening_state(*rules, 1), resources);
    } catch (const InputError&) {
        // A game file need not work for one player.
    }
    resources.most_positions = limit;
    return knowledge.lone_solution != nullptr;
}

Survey survey_game(const std::shared_ptr<const Rules>& rules, int players, Resources& resources) {
    constexpr int kWidthForTurns = 64;
    constexpr int kWidth = 96;
    constexpr double kOutputsInResult = 8;
    Survey survey;
    const GameSample sample = sample_game(*rules, players, survey);
    const auto is_equipped = [&](Method method, bool has_lone_values) {
        survey.knowledge =
            std::make_shared<Knowledge>(rules, players, Senses{method, sample.senses.reads, has_lone_values});
        return equip(*survey.knowledge, resources);
    };
    // Players who leave each other alone are told what their sheets are worth in the game for one.
    const bool may_be_solved_alone =
        players > 1 && survey.has_decisions && !sample.has_contact && rules->ending != Ending::finish;
    if (rules->lasting ? !may_be_solved_alone || !is_equipped(Method::stages, true)
                       : !is_equipped(Method::turns, false))
        is_equipped(rules->lasting && are_worth_searching(*rules, sample.openings) ? Method::stages : Method::steps,
                    false);

    Knowledge& knowledge = *survey.knowledge;
    lay_out_scales(knowledge);
    if (players == 1 && sample.games > 0)
        knowledge.size_of_output = static_cast<float>(std::max(0.1, sample.results / sample.games / kOutputsInResult));
    knowledge.network = {knowledge.rows(), knowledge.method() == Method::turns ? kWidthForTurns : kWidth, players,
                         resources.isa};
    return survey;
}

}  // namespace dicelab::turn
