#include "strategies/turn/expert/lookahead.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace dicelab::turn {

Lookahead::Lookahead(const Knowledge& knowledge)
    : appraiser(knowledge),
      knowledge_(knowledge),
      rules_(*knowledge.rules),
      reads_(knowledge.inputs.senses().reads | kReadsScore) {
    if (knowledge.method() != Method::stages) return;
    Keying keying(rules_, knowledge.players);
    keying.keeps = kReadsScore | kReadsSeat | kReadsRound;
    expansion_.emplace(rules_, knowledge.stages, keying);
}

const Stage& Lookahead::stage_from(std::uint32_t node) {
    const Stage*& known = known_stages_[node];
    if (known == nullptr) known = &knowledge_.stages.from(node);
    return *known;
}

/// The network's idea of the next mover gives way to the mean over their rolls, and the others share the difference.
double Lookahead::gain_by_next_roll(const Sighting& sighting, int seat) {
    const Standing& standing = sighting.standing;
    if (standing.is_over || !has_few_rolls(sighting.node) || searches(sighting.node)) return 0;
    if (!deeper_) deeper_ = std::make_unique<Lookahead>(knowledge_);
    const Worths worths = appraiser.worths(sighting);
    const double gain =
        deeper_->mean_of_branches({standing, later_, sighting.node, sighting.points}) - worths[standing.seat];
    reads_ |= deeper_->reads();
    return seat == standing.seat ? gain : -gain * share_of_loss(worths, standing.players, standing.seat, seat);
}

double Lookahead::worth_after(const Place& place, const Choice& choice, std::span<const SlotValue> writes,
                              bool is_deep) {
    // A step without dice costs a trifle, or moves that undo each other could look worth making for ever.
    constexpr double kCostOfDawdling = 5e-4;
    // Where the game is won or lost either way, the better score is taken.
    constexpr double kWorthOfLastPoint = 1e-12;
    const Graph& graph = *rules_.graph;
    Standing standing = place.standing;
    later_.copy_numbers(place.sheets);
    if (rules_.lasting) later_.change(writes, standing);
    appraiser.work += 60;
    Sighting sighting{standing, later_.numbers()};
    double trifle = 0;
    if (choice.goes_on()) {
        sighting.node = choice.next;
        sighting.points = place.points + choice.gain;
        if (choice.is_move() && graph.pool_of(choice.next).rolls() == 1 && graph.pool_of(place.node).rolls() == 1)
            trifle = -kCostOfDawdling * knowledge_.size_of_output;
    } else if (rules_.lasting) {
        later_.end_turn(rules_, standing, choice.result(place.points), choice.finish);
        if (!standing.is_over) sighting.node = later_.opening(rules_.lasting->referee(standing.players));
        reads_ |= later_.reads;
    } else {
        end_turn(rules_, standing, choice.result(place.points));
    }
    if (standing.is_over)
        trifle = (standing.scores[place.standing.seat] - place.standing.score()) *
                 (rules_.lowest_wins ? -kWorthOfLastPoint : kWorthOfLastPoint);
    return appraiser.worth_of_reaching(place.standing, sighting) + trifle +
           (is_deep ? gain_by_next_roll(sighting, place.standing.seat) : 0);
}

const Stage* Lookahead::weighed_stage(const Place& place) {
    if (!expansion_) return nullptr;
    Expansion& expansion = *expansion_;
    std::string key = expansion.key_of(place.standing, place.sheets, Graph::kOpening, place.points);
    if (key == key_ && expansion.stage().cell_of_node.contains(place.node)) return &expansion.stage();
    if (!searches(place.node)) return nullptr;

    key_.clear();
    try {
        expansion.go_to(place.standing, place.sheets, place.node, place.points);
        expansion.try_moves();
    } catch (const KeyingTooNarrow& lack) {
        Keying keying = expansion.keying();
        keying.keeps |= lack.reads;
        expansion_.emplace(rules_, knowledge_.stages, keying);
        return weighed_stage(place);
    }
    reads_ |= expansion.sheets().reads;
    const Stage& stage = expansion.stage();
    cells_.assign(stage.cells, kNotAllowed);
    expansion.weigh_exits(cells_, [&](const Choice& choice, std::span<const SlotValue> writes) {
        return worth_after(place, choice, writes);
    });
    stage.weigh(cells_);
    const std::size_t work = 20 * stage.exits.size() + stage.steps.size() + stage.links.size() / 2;
    appraiser.work += static_cast<double>(work);
    key_ = std::move(key);
    return &stage;
}

std::span<const double> Lookahead::rate(const Place& place, std::uint32_t offer, std::span<const Choice> choices,
                                        Depth depth) {
    worths_.clear();
    if (const Stage* stage = weighed_stage(place)) {
        const Stage::Step& step = stage->offer_of(place.node, offer);
        for (const Choice& choice : choices) worths_.push_back(cells_[stage->linked(step, choice.place)]);
        if (choices.empty()) worths_.push_back(cells_[step.cell]);
        return worths_;
    }
    const auto worth_of = [&](std::size_t i, bool is_deep) {
        return worth_after(place, choices[i],
                           rules_.lasting ? place.sheets.changes_of(i) : std::span<const SlotValue>(), is_deep);
    };
    for (std::size_t i = 0; i < choices.size(); ++i) worths_.push_back(worth_of(i, false));
    if (choices.empty()) worths_.push_back(worth_after(place, {}, {}));
    if (depth == Depth::shallow || !has_few_rolls(place.node)) return worths_;

    // Only close choices get the second look. The others move with the favourite.
    constexpr double kClose = 0.025;
    const auto favourite = std::ranges::max_element(worths_);
    const double least = *favourite - kClose * knowledge_.size_of_output;
    if (std::ranges::count_if(worths_, [&](double worth) { return worth >= least; }) < 2) return worths_;
    const double shift = worth_of(favourite - worths_.begin(), true) - *favourite;
    for (auto worth = worths_.begin(); worth != worths_.end(); ++worth)
        *worth = worth != favourite && *worth >= least ? worth_of(worth - worths_.begin(), true) : *worth + shift;
    return worths_;
}

std::span<const double> Lookahead::rate_branches(const Place& place) {
    const Graph& graph = *rules_.graph;
    const std::vector<Branch>& branches = graph.nodes[place.node].branches;
    of_branches_.clear();
    if (const Stage* stage = weighed_stage(place)) {
        for (const Branch& branch : branches)
            of_branches_.push_back(cells_[stage->offer_of(place.node, branch.offer).cell]);
        return of_branches_;
    }
    known_.clear();
    trial_.copy_numbers(place.sheets);
    const Limits limits(rules_, place.standing.score());
    for (const Branch& branch : branches) {
        if (rules_.lasting)
            trial_.find_choices(rules_, rules_.lasting->referee(place.standing.players), branch.offer, place.points,
                                choices_);
        const std::span<const Choice> choices =
            rules_.lasting ? choices_ : limits.allowed(graph.offers[branch.offer], place.points, choices_);
        appraiser.work += static_cast<double>(60 + 120 * choices.size());
        double best = choices.empty() ? worth_after(place, {}, {}) : std::numeric_limits<double>::lowest();
        for (std::size_t i = 0; i < choices.size(); ++i) {
            // Many rolls offer the same choice.
            Choice choice = choices[i];
            choice.place = 0;
            const auto [known, is_new] = known_.try_emplace(choice);
            if (is_new)
                known->second =
                    worth_after(place, choice, rules_.lasting ? trial_.changes_of(i) : std::span<const SlotValue>());
            best = std::max(best, known->second);
        }
        of_branches_.push_back(best);
    }
    return of_branches_;
}

double Lookahead::mean_of_branches(const Place& place) {
    if (const Stage* stage = weighed_stage(place)) return cells_[stage->roll_of(place.node).cell];
    const std::span<const double> worths = rate_branches(place);
    double mean = 0;
    for (std::size_t i = 0; i < worths.size(); ++i)
        mean += rules_.graph->nodes[place.node].branches[i].chance * worths[i];
    return mean;
}

}  // namespace dicelab::turn
