#include "sim/turn/batch_player.h"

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
        if (roll % 4 == 0) draw_rolls(batch, turns, roll / 4);
        const std::span all(rolling_.data(), std::exchange(size_, 0));
        for (std::size_t first = 0; first < all.size(); first += kGroupSize) {
            const std::span<const Rolling> group = all.subspan(first, std::min(kGroupSize, all.size() - first));
            find_branches(graph, words_[roll % 4], group);
            is_random ? choose_at_random(player, batch, turns, group) : recall_choices(player, turns, group);
            take_choices(group);
        }
    }
    for (const Rolling& turn : std::span(rolling_).first(size_)) {
        const GameKey key = batch.key_of(turns.sets[turn.turn]);
        Stream dice(key, Purpose::dice);
        results_[turn.turn] = player.play_turn(turns.standing_of(turn.turn), key, dice, turns.numbers[turn.turn]);
    }
}

void BatchPlayer::draw_rolls(const Batch& batch, const TurnList& turns, std::uint32_t call) {
    for (std::size_t i = 0, size = size_; i < size; ++i) {
        rolling_[i].lane = static_cast<std::uint16_t>(i);
        sets_[i] = turns.sets[rolling_[i].turn];
        calls_[i] = TurnStream::call_index(call, turns.numbers[rolling_[i].turn]);
    }
    draw_words_(batch.key, Purpose::refinement, sets_, calls_, size_, words_);
}

void BatchPlayer::find_branches(const Graph& graph, const Column& words, std::span<const Rolling> group) {
    const Node* nodes = graph.nodes.data();
    const Pool* pools = graph.pools.data();
    for (std::size_t i = 0; i < group.size(); ++i) {
        const Node& node = nodes[group[i].node];
        branches_[i] = &node.branches[node.branch_of_roll[pools[node.pool].draw(words[group[i].lane])]];
    }
}

void BatchPlayer::recall_choices(const Player& player, const TurnList& turns, std::span<const Rolling> group) {
    const ChoiceMemo& memo = player.memo();
    std::array<ChoiceMemo::Slot, kGroupSize> slots;
    for (std::size_t i = 0; i < group.size(); ++i)
        slots[i] = memo.find(turns.views[group[i].turn], *branches_[i], group[i].points);
    for (std::size_t i = 0; i < group.size(); ++i) {
        std::uint32_t place = memo.recall(slots[i]);
        if (place == ChoiceMemo::kNotKnown) [[unlikely]] {
            place = ask(player, turns.standing_of(group[i].turn), group[i], branches_[i]->offer, 0);
            memo.keep(slots[i], place);
        }
        effects_[i] = &memo.effect_of(*branches_[i], place);
    }
}

void BatchPlayer::choose_at_random(const Player& player, const Batch& batch, const TurnList& turns,
                                   std::span<const Rolling> group) {
    const ChoiceMemo& memo = player.memo();
    for (std::size_t i = 0; i < group.size(); ++i) {
        const std::size_t turn = group[i].turn;
        const std::uint32_t decision = decisions_[turn];
        const std::uint32_t seed = decision < seeds_.size() ? seeds_[decision][turn]
                                                            : TurnStream(batch.key_of(turns.sets[turn]),
                                                                         Purpose::decision_seed, turns.numbers[turn])
                                                                  .word(decision);
        effects_[i] =
            &memo.effect_of(*branches_[i], ask(player, turns.standing_of(turn), group[i], branches_[i]->offer, seed));
    }
}

/// Returns the place of the choice as the memo counts it, and counts the decision if there is one.
std::uint32_t BatchPlayer::ask(const Player& player, const Standing& standing, const Rolling& turn, std::uint32_t offer,
                               std::uint32_t seed) {
    const Rules& rules = player.rules();
    const auto choices = Limits(rules, standing.score()).allowed(rules.graph->offers[offer], turn.points, scratch_);
    if (choices.size() < 2) return choices.empty() ? ChoiceMemo::kNoChoice : 1 + choices[0].place;
    ++decisions_[turn.turn];
    const Decision decision{rules, standing, turn.node, turn.points, offer, choices, 0, 0, seed};
    return 1 + choices[player.strategy().choose(decision)].place;
}

/// The turns that go on are moved to the front of `rolling_`.
void BatchPlayer::take_choices(std::span<const Rolling> group) {
    std::size_t kept = size_;
    for (std::size_t i = 0; i < group.size(); ++i) {
        const ChoiceMemo::Effect& effect = *effects_[i];
        const Rolling turn = group[i];
        const int points = turn.points + effect.gain;
        if (points > kHighestScore && effect.goes_on != 0) throw_score_past_limit();
        const std::size_t place = std::exchange(kept, kept + effect.goes_on);
        results_[turn.turn] = points * effect.stops - effect.penalty;
        rolling_[place] = {turn.turn, turn.lane, effect.next, points};
    }
    size_ = kept;
}

}  // namespace dicelab::turn
