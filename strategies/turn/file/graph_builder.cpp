#include "strategies/turn/file/graph_builder.h"

#include <fmt/ranges.h>

#include "base/supervision.h"
#include "base/text.h"
#include "sim/turn/rules.h"

namespace dicelab::turn {
namespace {

constexpr std::size_t kMostNodes = 100'000;
constexpr std::size_t kMostQuestions = 3'000'000;
constexpr std::size_t kMostChoicesKept = 10'000'000;

// A graph that can grow has room set aside for so many of these.
constexpr std::size_t kMostListsWithMoves = 300'000;
constexpr std::size_t kMostMoves = 1'000'000;

/// The first questions are asked twice in a row, and at the end some from all over are asked again.
constexpr std::size_t kRepeatedAtOnce = 100;
constexpr std::size_t kRepeated = 20'000;

Mistake fickle(const char* function) {
    return Mistake(
        "{} answers differently when it is asked twice. It must not keep anything between calls; what a turn "
        "remembers belongs in opening",
        function);
}

std::vector<Face> faces_of(const Pool& pool, std::size_t roll) {
    std::vector<Face> faces;
    for (const std::uint32_t face : pool.shown(roll)) faces.push_back(pool.faces()[face]);
    return faces;
}

}  // namespace

GraphBuilder::GraphBuilder(std::string_view text, RuleValues values)
    : values_(std::move(values)), book_(text, &values_) {
    graph_->memory_names = book_.memory_names();
    const int players = std::clamp(2, book_.declared().least_players, book_.declared().most_players);
    book_.seat(players);
    first_numbers_ = book_.declared().layout.first_numbers(players);
}

void GraphBuilder::build() {
    Graph& graph = *graph_;
    node_for(book_.opening(), {});
    ask_about_new_nodes();
    ask_some_again();
    if (const auto stray = book_.stray_word(); stray && !is_lasting()) {
        turn_to(stray->second / kMostRollsOfPool, stray->second % kMostRollsOfPool);
        throw Mistake(stray->first);
    }
    if (is_lasting()) {
        graph.nodes.reserve(kMostNodes + 1);
        graph.pools.reserve(kMostNodes + 2);
        graph.offers.reserve(kMostListsWithMoves + 1);
        graph.wordings.reserve(kMostListsWithMoves + 1);
        graph.moves.reserve(kMostMoves);
        // A move may take any score away.
        graph.penalties = {kHighestScore};
        book_.lift_time_limit();
        return;
    }
    graph.complete();
    if (const auto endless = graph.endless_node()) {
        turn_to(*endless, std::nullopt);
        throw Mistake("this turn can never end: no roll and no choices from here lead to a stop or a bust")
            .at(book_.line_of_choices());
    }
}

std::uint32_t GraphBuilder::grow(const Memory& memory, const std::vector<Face>& kept) {
    const std::uint32_t node = node_for(memory, kept);
    if (nodes_asked_ < graph_->nodes.size()) ask_about_new_nodes();
    return node;
}

void GraphBuilder::ask_about_new_nodes() {
    Phase phase("reading the game", 0);
    for (; nodes_asked_ < graph_->nodes.size(); ++nodes_asked_) {
        const std::uint32_t node = nodes_asked_;
        const bool has_kept = !graph_->nodes[node].kept.empty();
        for (std::size_t roll = 0; roll < graph_->pool_of(node).rolls(); ++roll) {
            phase.at(static_cast<double>(asked_));
            const std::uint32_t wording = has_kept ? answer_without_kept(node, roll) : ask(node, roll);
            graph_->nodes[node].wordings.push_back(wording);
            if (!has_kept && asked_++ < kRepeatedAtOnce) ask_again(node, roll);
        }
        graph_->gather_branches(node);
    }
}

std::string GraphBuilder::question() const {
    const std::string memory = memory_text(book_.memory_names(), {memory_.data(), memory_.size()});
    const std::string turn = memory.empty() ? "the turn" : "the turn " + memory;
    if (!roll_) return "It was asked about " + turn;
    const std::string roll = graph_->pool_of(node_).text(*roll_);
    return "It was asked about " + (memory.empty() ? "" : turn + " and ") +
           (roll.empty() ? "the empty roll" : "the roll " + roll);
}

void GraphBuilder::turn_to(std::size_t node, std::optional<std::size_t> roll) {
    node_ = static_cast<std::uint32_t>(node);
    roll_ = roll;
    memory_.assign(graph_->nodes[node].memory.begin(), graph_->nodes[node].memory.end());
}

/// A new node's dice are asked for at once, so that a graph that grows too large is seen before it is worked through.
/// A node with kept dice comes after the one with the same memory and none, whose answers it shares.
std::uint32_t GraphBuilder::node_for(const Memory& memory, const std::vector<Face>& kept) {
    const std::uint32_t plain = kept.empty() ? 0 : node_for(memory, {});
    const auto next = static_cast<std::uint32_t>(graph_->nodes.size());
    const std::uint32_t known = kept.empty() ? nodes_.try_emplace(memory, next).first->second
                                             : nodes_with_kept_.try_emplace({plain, kept}, next).first->second;
    if (known != next) return known;
    memory_ = memory;
    roll_.reset();
    const std::uint32_t pool = pool_with(memory, kept);
    graph_->nodes.push_back({.memory = {memory.begin(), memory.end()}, .pool = pool, .kept = kept});
    questions_ += graph_->pools[pool].rolls();
    if (graph_->nodes.size() > kMostNodes || questions_ > kMostQuestions) {
        throw Mistake(
            "the turn is too large: the limits are {} kinds of turn, and {} rolls in all of them. Let it remember "
            "less, and nothing that grows without end",
            with_commas(kMostNodes), with_commas(kMostQuestions))
            .at(book_.line_of_choices());
    }
    return next;
}

/// A die that is kept counts as one that can show only its face.
std::uint32_t GraphBuilder::pool_with(const Memory& memory, const std::vector<Face>& kept) {
    std::vector<Handful> handfuls = book_.dice(memory);
    if (kept.empty()) return pool_for(handfuls);
    const auto is_other = [&](const Handful& handful) { return handful.die != handfuls[0].die || handful.die->is_bag; };
    int count = 0;
    for (const Handful& handful : handfuls) count += handful.count;
    if (std::any_of(handfuls.begin(), handfuls.end(), is_other) || std::cmp_less(count, kept.size()))
        throw Mistake("{} dice are kept, so the next dice must be all alike and at least as many, as in 5 * d(6)",
                      kept.size())
            .at(book_.line_of_dice());
    handfuls = {{handfuls[0].die, count - static_cast<int>(kept.size())}};
    for (const Face& face : kept)
        handfuls.push_back({&lying_dice_.try_emplace(face, Die{{{face, 1.0}}}).first->second, 1});
    if (handfuls[0].count == 0) handfuls.erase(handfuls.begin());
    return pool_for(handfuls);
}

std::uint32_t GraphBuilder::pool_for(const std::vector<Handful>& handfuls) {
    std::vector<std::pair<const Die*, int>> key;
    key.reserve(handfuls.size());
    for (const Handful& handful : handfuls) key.emplace_back(handful.die, handful.count);
    const auto [known, is_new] = pools_.try_emplace(std::move(key), graph_->pools.size());
    try {
        if (is_new) graph_->pools.emplace_back(handfuls);
    } catch (const InputError& error) {
        throw Mistake("{}", error.what()).at(book_.line_of_dice());
    }
    return known->second;
}

/// `choices` is not told which dice were kept, so its answer is that for the same faces with none kept.
std::uint32_t GraphBuilder::answer_without_kept(std::uint32_t node, std::size_t roll) {
    turn_to(node, roll);
    const Node& plain = graph_->nodes[nodes_.at(memory_)];
    const Pool& all = graph_->pools[plain.pool];
    if (!rolls_by_faces_.contains({plain.pool, faces_of(all, 0)})) {
        for (std::size_t some = 0; some < all.rolls(); ++some)
            rolls_by_faces_[{plain.pool, faces_of(all, some)}] = some;
    }
    const auto found = rolls_by_faces_.find({plain.pool, faces_of(graph_->pool_of(node), roll)});
    if (found == rolls_by_faces_.end())
        throw Mistake("the dice that are kept have a face that the next dice do not have").at(book_.line_of_dice());
    return plain.wordings[found->second];
}

void GraphBuilder::check(const Offered& offered, const Pool& pool, std::size_t roll) const {
    if (offered.finish != Choice::kNoFinish && static_cast<Ending>(values_["ending"]) != Ending::finish)
        throw Mistake("finish{{}} needs rules{{ ending = \"finish\" }}; under another ending, use stop{{}}");
    if (offered.kept.empty()) return;
    const std::vector<Face> shown = faces_of(pool, roll);
    if (!std::includes(shown.begin(), shown.end(), offered.kept.begin(), offered.kept.end()))
        throw Mistake("keep has dice that the roll does not have");
}

/// Returns what a move does at the start of a game, or the error that it meets there. It may never be played there.
std::string GraphBuilder::behaviour_of(int reference) {
    std::vector<SlotValue> reads;
    Answer answer;
    try {
        const std::optional<Offered> offered = book_.run_move(reference, memory_, first_numbers_, reads, answer);
        std::string text = !offered ? ""
                                    : fmt::format("{} {} {} {}", static_cast<int>(offered->kind), offered->gain,
                                                  offered->penalty, fmt::join(offered->memory, ","));
        for (const auto* list : {&reads, &answer.writes}) {
            for (const auto [slot, value] : *list) text += fmt::format(" {}={}", slot, value);
        }
        return text;
    } catch (const Mistake& mistake) {
        if (book_.is_spent()) throw;
        return mistake.what();
    }
}

/// Lists often have the same move. It is then kept once, so that its answers are learnt and worked out once.
std::int32_t GraphBuilder::move_for(const Offered& offered, std::uint32_t node, std::size_t roll) {
    const auto next = static_cast<std::int32_t>(graph_->moves.size());
    const int reference = book_.hold_move(offered.item);
    // Two moves may look alike and read a table that `choices` has changed, which their first behaviour tells.
    if (witness_ != LUA_NOREF && book_.signature_of(witness_) != witness_signature_) shares_values_ = true;
    book_.release(std::exchange(witness_, reference));
    witness_signature_ = book_.signature_of(reference);
    std::string signature = offered.name + " " + witness_signature_ + behaviour_of(reference);
    const std::int32_t twin = twins_.try_emplace(std::move(signature), next).first->second;
    // `go_on` keeps what the turn remembers, so a move of another turn is another move.
    if (const std::int32_t known = moves_.try_emplace({twin, node}, next).first->second; known != next) return known;
    if (graph_->moves.size() == kMostMoves)
        throw Mistake("the turn is too large: the limit is {} distinct moves", with_commas(kMostMoves))
            .at(book_.line_of_choices());
    graph_->moves.push_back({node, static_cast<std::uint32_t>(roll), offered.item, offered.name, twin});
    return next;
}

std::uint32_t GraphBuilder::ask(std::uint32_t node, std::size_t roll) {
    turn_to(node, roll);
    std::vector<Offered> list = book_.choices(memory_, graph_->pool_of(node), roll, node * kMostRollsOfPool + roll);
    // A new node has the file asked about its dice, so the moves must be taken from the list first.
    boost::container::small_vector<std::int32_t, 16> moves;
    for (const Offered& offered : list) {
        at_line(book_.line_of_choices(), [&] { check(offered, graph_->pool_of(node), roll); });
        has_finish_ |= offered.finish != Choice::kNoFinish;
        moves.push_back(offered.item > 0 ? move_for(offered, node, roll) : Choice::kPlain);
    }
    Offer offer;
    Wording wording;
    boost::container::small_vector<Choice, 16> seen;  // This is kept sorted.
    offer.reserve(list.size());
    for (Offered& offered : list) {
        Choice choice{.kind = offered.kind,
                      .gain = offered.gain,
                      .penalty = offered.penalty,
                      .finish = offered.finish,
                      .is_otherwise = offered.is_otherwise,
                      .move = moves[&offered - list.data()]};
        if (choice.goes_on()) choice.next = node_for(offered.memory, offered.kept);
        const auto place = std::lower_bound(seen.begin(), seen.end(), choice);
        if (place != seen.end() && *place == choice) continue;
        seen.insert(place, choice);
        choice.place = static_cast<std::uint32_t>(offer.size());
        offer.push_back(choice);
        if (offered.name.empty()) continue;
        wording.names.resize(list.size());
        wording.names[choice.place] = std::move(offered.name);
    }
    if (!wording.names.empty()) wording.names.resize(offer.size());
    turn_to(node, roll);
    return keep(std::move(offer), std::move(wording));
}

std::uint32_t GraphBuilder::keep(Offer offer, Wording wording) {
    const auto [known_offer, is_new_offer] = offers_.try_emplace(offer, graph_->offers.size());
    wording.offer = known_offer->second;
    const auto [known, is_new] = wordings_.try_emplace(wording, graph_->wordings.size());
    if (is_new) {
        choices_kept_ += offer.size();
        if (choices_kept_ > kMostChoicesKept)
            throw Mistake("the turn is too large: the limit is {} distinct choices", with_commas(kMostChoicesKept))
                .at(book_.line_of_choices());
        if (is_lasting() && graph_->wordings.size() >= kMostListsWithMoves)
            throw Mistake("the turn is too large: with moves, the limit is {} lists of choices",
                          with_commas(kMostListsWithMoves))
                .at(book_.line_of_choices());
        graph_->wordings.push_back(std::move(wording));
    }
    if (is_new_offer) graph_->offers.push_back(std::move(offer));
    return known->second;
}

/// Moves are made anew at each call and need not look alike, so a list with any is compared only by its names.
void GraphBuilder::ask_again(std::uint32_t node, std::size_t roll) {
    turn_to(node, std::nullopt);
    if (roll == 0 && pool_for(book_.dice(memory_)) != graph_->nodes[node].pool)
        throw fickle("dice").at(book_.line_of_dice());
    const std::uint32_t before = graph_->nodes[node].wordings[roll];
    bool is_same = true;
    if (std::ranges::any_of(graph_->offers[graph_->wordings[before].offer], &Choice::is_move)) {
        turn_to(node, roll);
        const std::vector<std::string>& names = graph_->wordings[before].names;
        for (const Offered& offered :
             book_.choices(memory_, graph_->pool_of(node), roll, node * kMostRollsOfPool + roll))
            is_same &= offered.item == 0 || offered.name.empty() ||
                       std::find(names.begin(), names.end(), offered.name) != names.end();
    } else {
        is_same = ask(node, roll) == before;
    }
    if (!is_same) throw fickle("choices").at(book_.line_of_choices());
}

void GraphBuilder::ask_some_again() {
    const std::size_t stride = (questions_ / kRepeated) | 1;
    std::size_t passed = 0;
    for (std::size_t node = graph_->nodes.size(); node-- > 0;) {
        for (std::size_t roll = graph_->nodes[node].wordings.size(); roll-- > 0 && graph_->nodes[node].kept.empty();) {
            if (passed++ % stride == 0) ask_again(static_cast<std::uint32_t>(node), roll);
        }
    }
}

}  // namespace dicelab::turn
