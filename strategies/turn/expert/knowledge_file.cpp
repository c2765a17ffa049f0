#include "strategies/turn/expert/knowledge_file.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/text.h"
#include "base/text_file.h"
#include "strategies/turn/expert/survey.h"

namespace dicelab::turn {
namespace {

/// The version changes with the inputs or the shape of the network.
constexpr FileKind kKnowledgeFile{
    "turn-game network", 1, "Give a file that 'dicelab train --save' wrote for this game and this number of players"};
constexpr float kLargestFloat = 1e9F;
constexpr std::uint32_t kMostKnots = 4096;

std::uint32_t read_count(BodyReader& body, std::size_t least, std::size_t most) {
    const auto count = body.number<std::uint32_t>();
    if (count < least || count > most) body.refuse("it has a part that is too large or too small for this game");
    return count;
}

void write_count(BodyWriter& body, std::size_t count) { body.number(static_cast<std::uint32_t>(count)); }

void read_floats(BodyReader& body, std::span<float> floats) {
    body.numbers(floats);
    if (!std::ranges::all_of(floats, [](float value) { return std::abs(value) <= kLargestFloat; }))
        body.refuse("it has a weight that is too large");
}

double read_positive(BodyReader& body) {
    const auto number = body.number<double>();
    if (!std::isfinite(number) || number < 0) body.refuse("it has a count that is no number");
    return number;
}

Aim read_aim(BodyReader& body, const Rules& rules) {
    Aim aim{std::min<int>(read_count(body, 0, kHighestScore),
                          rules.ends_at_once() || rules.overshoot_busts ? rules.target - 1 : kHighestScore),
            {}};
    aim.knots.resize(read_count(body, 1, kMostCells));
    for (Aim::Knot& knot : aim.knots) {
        knot.result = std::clamp(body.number<TurnResult>(), -kHighestScore, 2 * kHighestScore);
        read_floats(body, {&knot.worth, 1});
    }
    if (std::ranges::adjacent_find(aim.knots, std::greater_equal(), &Aim::Knot::result) != aim.knots.end())
        body.refuse("it has results that do not rise");
    return aim;
}

void read_scales(BodyReader& body, Knowledge& knowledge) {
    if (body.number<std::uint32_t>() != knowledge.inputs.kinds().size())
        body.refuse("the game that it was learned for has other numbers or another ending than this one");
    while (knowledge.scales.size() < knowledge.inputs.kinds().size()) {
        std::vector<float> knots(read_count(body, 2, kMostKnots));
        read_floats(body, knots);
        const auto are_close = [](float one, float next) { return next - one < 1e-9F; };
        if (std::ranges::adjacent_find(knots, are_close) != knots.end() || !std::ranges::binary_search(knots, 0.0F))
            body.refuse("it has a scale that does not rise through 0");
        knowledge.scales.emplace_back(std::move(knots), knowledge.rows());
    }
}

}  // namespace

void write_experience(const Knowledge& knowledge, BodyWriter& body) {
    body.number(knowledge.games);
    body.number(knowledge.work_of_game);
    body.number(knowledge.turns_of_game);
    if (!knowledge.repertoire) return;
    write_count(body, knowledge.repertoire->size());
    for (std::size_t place = 0; place < knowledge.repertoire->size(); ++place) {
        const Aim& aim = (*knowledge.repertoire)[place].aim;
        write_count(body, aim.score);
        write_count(body, aim.knots.size());
        body.numbers<Aim::Knot>(aim.knots);
    }
}

/// Only the aims are stored, and their turns are solved again. So a tactic suits the rules in force.
void read_experience(BodyReader& body, Knowledge& knowledge) {
    constexpr std::size_t kMostTactics = 4096;
    knowledge.games = body.number<std::uint64_t>();
    knowledge.work_of_game = read_positive(body);
    knowledge.turns_of_game = std::max(1.0, read_positive(body));
    if (!knowledge.repertoire) return;
    Repertoire& repertoire = *knowledge.repertoire;
    std::vector<Aim> aims(read_count(body, 1, kMostTactics));
    for (Aim& aim : aims) aim = read_aim(body, *knowledge.rules);
    aims.resize(std::min(aims.size(), repertoire.capacity()));
    const auto optimizer = repertoire.make_optimizer();
    for (std::size_t place = 0; place < aims.size();) {
        const auto some = std::span(aims).subspan(place, std::min(TurnOptimizer::kTurnsAtOnce, aims.size() - place));
        for (auto& tactic : repertoire.solve(some, *optimizer)) repertoire.put(place++, std::move(tactic));
    }
}

std::string to_bytes(const Knowledge& knowledge, std::string_view source) {
    BodyWriter body;
    body.text(digest(source));
    body.text(knowledge.rules->values.text());
    write_count(body, knowledge.players);
    const Senses& senses = knowledge.inputs.senses();
    write_count(body, static_cast<std::size_t>(senses.method));
    write_count(body, senses.reads);
    write_count(body, senses.has_lone_values ? 1 : 0);
    write_count(body, knowledge.scales.size());
    for (const Scale& scale : knowledge.scales) {
        write_count(body, scale.knots().size());
        body.numbers<float>(scale.knots());
    }
    write_count(body, knowledge.network.width / kTileWidth);
    body.number(knowledge.size_of_output);
    body.numbers<float>(knowledge.network.rows);
    body.numbers<float>(knowledge.network.heads);
    write_experience(knowledge, body);
    write_count(body, knowledge.yardsticks.size());
    for (const Yardstick& yardstick : knowledge.yardsticks) {
        body.text(yardstick.strategy);
        body.number(yardstick.games);
        for (const double number : {yardstick.own_result, yardstick.their_result, yardstick.error}) body.number(number);
        write_count(body, yardstick.is_clearly_stronger ? 1 : 0);
    }
    return body.seal(kKnowledgeFile);
}

std::shared_ptr<const Knowledge> parse_knowledge(const std::string& name, std::string_view bytes,
                                                 const std::shared_ptr<const Rules>& rules, int players,
                                                 std::string_view source, Resources& resources) {
    constexpr std::size_t kMostYardsticks = 8;
    BodyReader body(kKnowledgeFile, name, bytes);
    const bool has_same_file = body.text() == digest(source);
    const std::string learned_rules = body.text();
    if (const std::uint32_t seats = read_count(body, 1, kMostPlayers); std::cmp_not_equal(seats, players))
        body.refuse(
            fmt::format("it was learned for {} player{}, and not for {}", seats, seats == 1 ? "" : "s", players));
    const Senses senses{static_cast<Method>(read_count(body, 0, 2)),
                        static_cast<std::uint8_t>(read_count(body, 0, 255)), read_count(body, 0, 1) != 0};
    if (!rules->lasting && (senses.method == Method::stages || senses.has_lone_values))
        body.refuse("it was learned for a game with a sheet or a board");
    if (rules->lasting && senses.method == Method::turns)
        body.refuse("it was learned for a game without a sheet or a board");
    auto knowledge = std::make_shared<Knowledge>(rules, players, senses);
    read_scales(body, *knowledge);
    const int width = kTileWidth * static_cast<int>(read_count(body, 1, ValueNetwork::kWidest / kTileWidth));
    if (sizeof(float) * width * knowledge->rows() > bytes.size()) body.refuse("it holds less than its scales need");
    knowledge->network = {knowledge->rows(), width, players, resources.isa};
    read_floats(body, {&knowledge->size_of_output, 1});
    read_floats(body, knowledge->network.rows);
    read_floats(body, knowledge->network.heads);
    if (!equip(*knowledge, resources))
        body.refuse("it needs a solution of one turn, or of the game for one, and this game has none");
    read_experience(body, *knowledge);
    knowledge->yardsticks.resize(read_count(body, 0, kMostYardsticks));
    for (Yardstick& yardstick : knowledge->yardsticks) {
        yardstick = {body.text(),         body.number<std::uint64_t>(), read_positive(body),
                     read_positive(body), read_positive(body),          read_count(body, 0, 1) != 0};
    }
    body.require_end();
    if (!has_same_file || learned_rules != rules->values.text()) {
        knowledge->yardsticks.clear();
        resources.warnings.add(fmt::format(
            "the network {} was learned for {}, so it may play this game less well", quote(name),
            has_same_file ? fmt::format("other rules ({})", printable(learned_rules)) : "another game file"));
    }
    return knowledge;
}

}  // namespace dicelab::turn
