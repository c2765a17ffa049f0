#include "sim/turn/batch_player.h"

#include <bit>

#include "sim/turn/turn_stream.h"

namespace dicelab::turn {

std::span<const TurnResult> BatchPlayer::play(const Player& player, const Batch& batch, const TurnList& turns) {
    player.is_drawn() ? draw(player, batch, turns) : roll(player, batch, turns);
    return {results_.data(), turns.size};
}

void BatchPlayer::draw(const Player& player, const Batch& batch, const TurnList& turns) {
    const std::size_t size = turns.size;
    for (std::size_t i = 0; i < size; ++i) calls_[i] = turns.numbers[i] / 4;
    draw_words_(batch.key, Purpose::dice, turns.sets, calls_, size, words_);
    find_tables(player, turns);
    for (std::size_t i = 0; i < size; ++i) results_[i] = tables_[i]->draw(words_[turns.numbers[i] % 4][i]);
}

void BatchPlayer::find_tables(const Player& player, const TurnList& turns) {
    constexpr int kBits = 13;
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    recent_.resize(1U << kBits);
    const auto start = reinterpret_cast<std::uintptr_t>(&player);
    for (std::size_t i = 0, size = turns.size; i < size; ++i) {
        const View& view = turns.views[i];
        const std::uint64_t amounts =
            static_cast<std::uint64_t>(view.least) << 24 ^ static_cast<std::uint32_t>(view.most);
        RecentTable& recent = recent_[(amounts * kGoldenRatio + view.number + start) * kGoldenRatio >> (64 - kBits)];
        if (recent.player != &player || recent.view != view || view.number == View::kUnknown) [[unlikely]]
            recent = {view, &player, &player.draw_table(turns.standing_of(i))};
        tables_[i] = recent.table;
    }
}

void BatchPlayer::roll(const Player& player, const Batch& batch, const TurnList& turns) {
    // A longer turn is played again by itself, so that one which never ends is soon refused.
    constexpr std::uint32_t kMostRolls = 256;
    const Graph& graph = *player.rules().graph;
    const bool is_random = player.strategy().is_random();
    size_ = turns.size;
    for (std::size_t i = 0; i < turns.size; ++i) rolling_[i] = {static_cast<std::uint16_t>(i), 0, Graph::kOpening, 0};
    if (is_random) {
        draw_words_(batch.key, Purpose::decision_seed, turns.sets, turns.numbers, turns.size, seeds_);
        decisions_.fill(0);
    }
    for (std::uint32_t roll = 0; size_ > 0 && roll < kMostRolls; ++roll) {
        find_branches(graph, batch, turns, roll);
        is_random ? choose_at_random(player, batch, turns) : recall_choices(player, turns);
        take_choices(graph);
    }
    for (const Rolling& turn : std::span(rolling_).first(size_)) {
        const GameKey key = batch.key_of(turns.sets[turn.turn]);
        Stream dice(key, Purpose::dice);
        results_[turn.turn] = player.play_turn(turns.standing_of(turn.turn), key, dice, turns.numbers[turn.turn]);
    }
}

void BatchPlayer::find_branches(const Graph& graph, const Batch& batch, const TurnList& turns, std::uint32_t roll) {
    const std::size_t size = size_;
    if (roll % 4 == 0) {
        for (std::size_t i = 0; i < size; ++i) {
            rolling_[i].lane = static_cast<std::uint16_t>(i);
            sets_[i] = turns.sets[rolling_[i].turn];
            calls_[i] = TurnStream::call_index(roll / 4, turns.numbers[rolling_[i].turn]);
        }
        draw_words_(batch.key, Purpose::refinement, sets_, calls_, size, words_);
    }
    const Column& words = words_[roll % 4];
    for (std::size_t i = 0; i < size; ++i) {
        const Node& node = graph.nodes[rolling_[i].node];
        branches_[i] = &node.branches[node.branch_of_roll[graph.pools[node.pool].draw(words[rolling_[i].lane])]];
    }
}

void BatchPlayer::recall_choices(const Player& player, const TurnList& turns) {
    const ChoiceMemo& memo = player.memo();
    const std::size_t size = size_;
    for (std::size_t i = 0; i < size; ++i) {
        const ChoiceMemo::Slot slot = memo.find(turns.views[rolling_[i].turn], *branches_[i], rolling_[i].points);
        __builtin_prefetch(slot.entry);
        slots_[i] = slot;
    }
    for (std::size_t i = 0; i < size; ++i) {
        places_[i] = ChoiceMemo::recall(slots_[i]);
        if (places_[i] != ChoiceMemo::kNotKnown) [[likely]]
            continue;
        places_[i] = ask(player, turns.standing_of(rolling_[i].turn), i, 0);
        ChoiceMemo::keep(slots_[i], places_[i]);
    }
}

void BatchPlayer::choose_at_random(const Player& player, const Batch& batch, const TurnList& turns) {
    for (std::size_t i = 0; i < size_; ++i) {
        const std::size_t turn = rolling_[i].turn;
        const std::uint32_t decision = decisions_[turn];
        const std::uint32_t seed = decision < seeds_.size() ? seeds_[decision][turn]
                                                            : TurnStream(batch.key_of(turns.sets[turn]),
                                                                         Purpose::decision_seed, turns.numbers[turn])
                                                                  .word(decision);
        places_[i] = ask(player, turns.standing_of(turn), i, seed);
    }
}

/// Returns the place of the choice in entry `i`, and counts the decision if there is one.
std::uint32_t BatchPlayer::ask(const Player& player, const Standing& standing, std::size_t i, std::uint32_t seed) {
    const Rules& rules = player.rules();
    const Rolling& turn = rolling_[i];
    const std::uint32_t offer = branches_[i]->offer;
    const auto choices = Limits(rules, standing.score()).allowed(rules.graph->offers[offer], turn.points, scratch_);
    if (choices.size() < 2) return choices.empty() ? ChoiceMemo::kNoChoice : 1 + choices[0].place;
    ++decisions_[turn.turn];
    const Decision decision{rules, standing, turn.node, turn.points, offer, choices, 0, 0, seed};
    return 1 + choices[player.strategy().choose(decision)].place;
}

void BatchPlayer::take_choices(const Graph& graph) {
    static constexpr Choice kBust{};
    const std::size_t size = size_;
    const Offer* offers = graph.offers.data();
    std::size_t kept = 0;
    for (std::size_t first = 0; first < size; first += 64) {
        std::uint64_t goes_on = 0;
        for (std::size_t i = first; i < std::min(size, first + 64); ++i) {
            // This selects by an index, since the dice decide and the CPU would guess a branch wrong.
            const std::array<const Choice*, 2> lists{&kBust, offers[branches_[i]->offer].data()};
            const std::uint32_t has_choice = places_[i] != ChoiceMemo::kNoChoice ? 1 : 0;
            const Choice& choice = lists[has_choice][places_[i] - has_choice];
            Rolling& turn = rolling_[i];
            turn.node = choice.next;
            turn.points += choice.gain;
            if (turn.points > kHighestScore && choice.goes_on()) throw_score_past_limit();
            results_[turn.turn] = turn.points * static_cast<int>(choice.stops()) - choice.penalty;
            goes_on |= std::uint64_t{choice.goes_on()} << (i - first);
        }
        for (; goes_on != 0; goes_on &= goes_on - 1) rolling_[kept++] = rolling_[first + std::countr_zero(goes_on)];
    }
    size_ = kept;
}

}  // namespace dicelab::turn
