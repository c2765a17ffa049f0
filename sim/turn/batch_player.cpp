#include "sim/turn/batch_player.h"

#include "sim/turn/turn_stream.h"

namespace dicelab::turn {

std::span<const TurnResult> BatchPlayer::play(const Player& player, const Batch& batch, const TurnList& turns) {
    if (player.is_drawn()) {
        draw(player, batch, turns);
    } else if (player.strategy().is_random()) {
        roll_at_random(player, batch, turns);
    } else {
        const ChoiceMemo& memo = player.memo();
        for (std::size_t i = 0; i < turns.size; ++i) views_[i] = memo.view_of(*turns.standings[i]);
        roll(player, batch, turns, [&](const Rolling& turn, const Branch& branch) -> const Choice& {
            return memo.choose(*turns.standings[turn.turn], views_[turn.turn], turn.node, branch, turn.points);
        });
    }
    return {results_.data(), turns.size};
}

void BatchPlayer::draw(const Player& player, const Batch& batch, const TurnList& turns) {
    const std::size_t size = turns.size;
    for (std::size_t i = 0; i < size; ++i) calls_[i] = turns.numbers[i] / 4;
    draw_words_(batch.key, Purpose::dice, turns.sets, calls_, size, words_);
    for (std::size_t i = 0; i < size; ++i) tables_[i] = &table_for(player, *turns.standings[i]);
    for (std::size_t i = 0; i < size; ++i) results_[i] = tables_[i]->draw(words_[turns.numbers[i] % 4][i]);
}

const DrawTable& BatchPlayer::table_for(const Player& player, const Standing& standing) {
    constexpr int kBits = 13;
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    const View view = player.viewer().view_of(standing);
    if (view.number == View::kUnknown) return player.draw_table(standing);
    if (recent_.empty()) recent_.resize(1U << kBits);
    const std::uint64_t amounts = static_cast<std::uint64_t>(view.least) << 24 ^ static_cast<std::uint32_t>(view.most);
    const std::uint64_t hash = (amounts * kGoldenRatio + view.number * kMostPlayers + standing.seat) * kGoldenRatio;
    RecentTable& recent = recent_[hash >> (64 - kBits)];
    if (recent.player != &player || recent.view != view) recent = {view, &player, &player.draw_table(standing)};
    return *recent.table;
}

/// `choose(const Rolling&, const Branch&)` returns the choice that is taken.
template <class Choose>
void BatchPlayer::roll(const Player& player, const Batch& batch, const TurnList& turns, Choose choose) {
    // A longer turn is played again by itself, so that one which never ends is soon refused.
    constexpr std::uint32_t kMostRolls = 256;
    const Graph& graph = *player.rules().graph;
    std::size_t size = turns.size;
    for (std::uint16_t i = 0; i < size; ++i) rolling_[i] = {i, i, Graph::kOpening, 0};
    for (std::uint32_t roll = 0; size > 0 && roll < kMostRolls; ++roll) {
        if (roll % 4 == 0) {
            for (std::uint16_t i = 0; i < size; ++i) {
                rolling_[i].lane = i;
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
        std::size_t kept = 0;
        for (std::size_t i = 0; i < size; ++i) {
            const Rolling turn = rolling_[i];
            const Choice& choice = choose(turn, *branches_[i]);
            const int points = turn.points + choice.gain;
            if (points > kHighestScore && choice.goes_on()) throw_score_past_limit();
            results_[turn.turn] = points * static_cast<int>(choice.stops()) - choice.penalty;
            rolling_[kept] = {turn.turn, turn.lane, choice.next, points};
            kept += static_cast<std::size_t>(choice.goes_on());
        }
        size = kept;
    }
    for (const Rolling& turn : std::span(rolling_).first(size)) {
        const GameKey key = batch.key_of(turns.sets[turn.turn]);
        Stream dice(key, Purpose::dice);
        results_[turn.turn] = player.play_turn(*turns.standings[turn.turn], key, dice, turns.numbers[turn.turn]);
    }
}

void BatchPlayer::roll_at_random(const Player& player, const Batch& batch, const TurnList& turns) {
    static constexpr Choice kBust{};
    const Rules& rules = player.rules();
    draw_words_(batch.key, Purpose::decision_seed, turns.sets, turns.numbers, turns.size, seeds_);
    std::array<std::uint32_t, kBatchSize> decisions{};
    Offer scratch;
    roll(player, batch, turns, [&](const Rolling& turn, const Branch& branch) -> const Choice& {
        const std::size_t i = turn.turn;
        const Standing& standing = *turns.standings[i];
        const auto choices =
            Limits(rules, standing.score()).allowed(rules.graph->offers[branch.offer], turn.points, scratch);
        if (choices.size() < 2) return choices.empty() ? kBust : choices[0];
        const std::uint32_t decision = decisions[i]++;
        const std::uint32_t seed =
            decision < seeds_.size()
                ? seeds_[decision][i]
                : TurnStream(batch.key_of(turns.sets[i]), Purpose::decision_seed, turns.numbers[i]).word(decision);
        return choices[player.strategy().choose(
            {rules, standing, turn.node, turn.points, branch.offer, choices, 0, 0, seed})];
    });
}

}  // namespace dicelab::turn
