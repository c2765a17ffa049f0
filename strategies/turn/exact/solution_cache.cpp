#include "strategies/turn/exact/solution_cache.h"

#include <fmt/ranges.h>

#include "base/stopwatch.h"
#include "base/supervision.h"
#include "base/text.h"
#include "base/text_file.h"
#include "strategies/cache_folder.h"
#include "strategies/turn/exact/solver.h"

namespace dicelab::turn {
namespace {

/// Describes all that the findings rest on. A file's names and comments are no part of it.
std::string describe_problem(const Solution& solution) {
    const Rules& rules = solution.rules();
    std::string bytes;
    for (const Node& node : rules.graph->nodes) {
        put_bytes(bytes, node.branches.size());
        for (const Branch& branch : node.branches) {
            put_bytes(bytes, branch.offer);
            put_bytes(bytes, branch.chance);
        }
    }
    for (const Offer& offer : rules.graph->offers) {
        put_bytes(bytes, offer.size());
        for (const Choice& choice : offer)
            put_bytes(bytes, std::array{static_cast<int>(choice.kind), choice.gain, choice.penalty,
                                        static_cast<int>(choice.next)});
    }
    std::vector<int> common;
    for (const RuleSpec& spec : common_rule_specs()) common.push_back(rules.values[spec.name]);
    return fmt::format("the graph {} {} under {} from {} at {}", digest(bytes), bytes.size(), fmt::join(common, ","),
                       to_text(solution.start()), solution.start().clock);
}

std::string encode_findings(const Findings& findings) {
    std::string bytes;
    put_bytes(bytes, findings.unsettled);
    put_bytes(bytes, findings.disagreement);
    for (std::size_t i = 0; i < findings.positions.size(); ++i) {
        const BestDistribution& best = findings.distributions[i];
        if (!findings.positions.lattice()) {
            const Position position = findings.positions[i];
            put_bytes(bytes, std::array{position.clock, position.to_follow, static_cast<int>(position.contenders),
                                        position.is_last_turn ? 1 : 0});
            for (int place = 0; place < position.players; ++place) put_bytes(bytes, position.scores[place]);
        }
        for (const double worth : findings.values_at(i)) put_bytes(bytes, worth);
        put_bytes(bytes, best.distribution.omitted);
        put_bytes(bytes, static_cast<std::uint32_t>(4 * best.distribution.shares.size() + (best.has_tie ? 2 : 0) +
                                                    (best.is_cut ? 1 : 0)));
        for (const Share& share : best.distribution.shares) {
            put_bytes(bytes, share.result);
            put_bytes(bytes, share.chance);
        }
    }
    return bytes;
}

/// `findings` are those of a solution that is only set out.
Findings decode_findings(std::string_view bytes, Findings findings) {
    findings.unsettled = take_bytes<std::uint64_t>(bytes);
    findings.disagreement = take_bytes<double>(bytes);
    while (!bytes.empty()) {
        if (!findings.positions.lattice()) {
            const auto [clock, to_follow, contenders, is_last_turn] = take_bytes<std::array<int, 4>>(bytes);
            Position position{{},
                              static_cast<int>(findings.players),
                              clock,
                              0,
                              to_follow,
                              static_cast<std::uint32_t>(contenders),
                              is_last_turn != 0};
            for (int place = 0; place < position.players; ++place)
                position.scores[place] = take_bytes<std::int32_t>(bytes);
            findings.positions.add(position);
        }
        for (std::size_t place = 0; place < findings.players; ++place)
            findings.values.push_back(take_bytes<double>(bytes));
        BestDistribution& best = findings.distributions.emplace_back();
        best.distribution.omitted = take_bytes<double>(bytes);
        const auto size_and_flags = take_bytes<std::uint32_t>(bytes);
        best.is_cut = size_and_flags % 2 == 1;
        best.has_tie = size_and_flags / 2 % 2 == 1;
        best.distribution.shares.resize(std::min<std::size_t>(size_and_flags / 4, bytes.size()));
        for (Share& share : best.distribution.shares)
            share = {take_bytes<TurnResult>(bytes), take_bytes<double>(bytes)};
    }
    return findings;
}

/// A large solution of a simple game is worked out again about as quickly as it is written and read.
bool is_worth_keeping(const Findings& findings, double seconds) {
    constexpr double kSharesPerSecond = 2e6;
    double shares = 0;
    for (const BestDistribution& best : findings.distributions)
        shares += static_cast<double>(best.distribution.shares.size() + findings.players);
    return seconds >= std::max(kLeastSecondsKept, shares / kSharesPerSecond);
}

}  // namespace

void recall_or_solve(Solution& solution) {
    const std::string problem = describe_problem(solution);
    if (const std::optional<std::string> bytes = recall_from_cache(problem)) {
        solution.findings = decode_findings(*bytes, solution.findings);
        return;
    }
    const Stopwatch stopwatch;
    solve(solution);
    if (is_worth_keeping(solution.findings, stopwatch.seconds()) && has_cache())
        keep_in_cache(problem, encode_findings(solution.findings));
}

}  // namespace dicelab::turn
