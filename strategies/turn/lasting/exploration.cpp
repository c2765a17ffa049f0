#include "strategies/turn/lasting/exploration.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/text.h"
#include "strategies/resources.h"
#include "strategies/turn/exact/scope.h"

namespace dicelab::turn {
namespace {

constexpr std::uint32_t kPositionsInBatch = 128;
constexpr std::uint32_t kBatchesAtOnce = 128;
/// Batches are smaller where the new keys of all of them would take more than this.
constexpr std::size_t kBytesAtOnce = std::size_t{32} << 20;

/// For each position that the limit allows, the keys and links may take so many bytes.
constexpr std::uint64_t kBytesOfPosition = 100;

/// Work is counted in moves whose answers are remembered. One that reads many numbers is mostly run in Lua, and costs
/// so much for each. The count must not rest on what a thread happens to remember.
constexpr std::uint64_t kWorkOfLongRead = 8;
constexpr std::uint64_t kWorkOfArrival = 10;
/// For each position that the limit allows, so much work is done on a game whose end is not yet in sight.
constexpr std::uint64_t kWorkOfPosition = 35;

/// A game is quick within these limits. The last holds while most of the positions found are still to be visited.
constexpr std::uint64_t kQuickPositions = 600'000;
constexpr std::uint64_t kQuickWork = 1'000'000'000;
constexpr std::uint64_t kQuickWorkAtFirst = 50'000'000;

}  // namespace

struct Exploration::Draft {
    struct Unknown {
        std::size_t place;
        std::size_t key_size;
        std::uint32_t node;
    };

    Batch batch;
    std::vector<std::pair<std::size_t, std::size_t>> ends;
    std::vector<Unknown> unknown;
    std::string unknown_keys;
    std::uint64_t work = 0;
    std::exception_ptr failure;
};

std::uint32_t Exploration::add(std::string_view key, std::uint32_t node) {
    const std::uint32_t position = table.add(key);
    if (position == nodes_.size()) nodes_.push_back(node);
    return position;
}

std::uint32_t Exploration::add_start(const Standing& standing, const Sheets& sheets, std::uint32_t node, int points) {
    return add(Expansion(rules_, stages_, keying_).key_of(standing, sheets, node, points), node);
}

void Exploration::visit_batch(std::uint32_t begin, std::uint32_t end, const Visit& visit, Draft& draft) const {
    Expansion expansion(rules_, stages_, keying_);
    for (std::uint32_t position = begin; position < end; ++position) {
        throw_if_interrupted();
        go_to(position, expansion);
        visit(expansion, draft.batch.notes);
        draft.work += expansion.stage().exits.size() + kWorkOfArrival * expansion.arrivals().size();
        draft.work += kWorkOfLongRead * expansion.sheets().long_reads;
        draft.work += expansion.stage().doubtful_offers.size() + expansion.stage().steps.size() / 4;
        for (const Arrival& arrival : expansion.arrivals()) {
            if (arrival.winners != 0) continue;
            const std::optional<std::uint32_t> known = table.find(arrival.key);
            if (!known) {
                draft.unknown.push_back({draft.batch.successors.size(), arrival.key.size(), arrival.node});
                draft.unknown_keys += arrival.key;
            }
            draft.batch.successors.push_back(known.value_or(0));
        }
        draft.ends.emplace_back(draft.batch.successors.size(), draft.batch.notes.size());
    }
}

/// New positions are numbered here, in an order that does not rest on the threads.
void Exploration::keep(Draft& draft) {
    if (draft.failure) std::rethrow_exception(draft.failure);
    std::string_view keys = draft.unknown_keys;
    for (const Draft::Unknown& unknown : draft.unknown) {
        draft.batch.successors[unknown.place] = add(keys.substr(0, unknown.key_size), unknown.node);
        keys.remove_prefix(unknown.key_size);
    }
    // A copy has no spare room.
    const Batch& batch = batches_.emplace_back(draft.batch);
    std::pair<std::size_t, std::size_t> begin;
    for (const auto& end : draft.ends) {
        found_.push_back({std::span(batch.successors).first(end.first).subspan(begin.first),
                          std::span(batch.notes).first(end.second).subspan(begin.second)});
        begin = end;
    }
}

void Exploration::explore(const Visit& visit, std::uint64_t most_positions, std::string_view remedy,
                          bool must_be_quick) {
    Phase phase("finding positions", 0);
    std::uint64_t work = 0;
    std::uint64_t bytes = 0;
    std::uint32_t in_batch = 1;
    while (found_.size() < table.size()) {
        const auto first = static_cast<std::uint32_t>(found_.size());
        const std::uint32_t last = std::min(table.size(), first + kBatchesAtOnce * in_batch);
        std::vector<Draft> drafts((last - first + in_batch - 1) / in_batch);
        for_each_index(0, drafts.size(), [&](std::size_t batch) {
            const std::uint32_t begin = first + static_cast<std::uint32_t>(batch) * in_batch;
            try {
                visit_batch(begin, std::min(last, begin + in_batch), visit, drafts[batch]);
            } catch (...) {
                drafts[batch].failure = std::current_exception();
            }
        });
        std::size_t drafted = 1;
        for (Draft& draft : drafts) {
            drafted += draft.unknown_keys.size();
            keep(draft);
            work += draft.work;
            bytes += sizeof(std::uint32_t) * draft.batch.successors.size() + sizeof(double) * draft.batch.notes.size();
        }
        in_batch =
            std::clamp<std::size_t>(kBytesAtOnce / kBatchesAtOnce * (last - first) / drafted, 1, kPositionsInBatch);
        phase.report(0, with_commas(table.size()));
        const bool is_far_from_done = table.size() > 2 * found_.size();
        const std::uint64_t scale = std::max(most_positions, kUsualMostPositions);
        is_quick_ &= table.size() <= kQuickPositions &&
                     work <= (table.size() > 3 * found_.size() ? kQuickWorkAtFirst : kQuickWork);
        if ((is_quick_ || !must_be_quick) && table.size() <= most_positions &&
            bytes + table.bytes() <= kBytesOfPosition * scale && (work <= kWorkOfPosition * scale || !is_far_from_done))
            continue;
        refuse_to_solve(
            rules_, keying_.players,
            fmt::format(
                "{} positions so far, and the limit is {}{}", with_commas(table.size()), with_commas(most_positions),
                table.size() > most_positions ? "" : ", or fewer where they are as large or as slow to find as these"),
            remedy);
    }
}

void Exploration::for_each_component(const Work& work) const {
    // The components of one level do not lead to each other.
    struct RankedComponent {
        std::uint32_t level;
        std::uint32_t begin;
        std::uint32_t end;
        bool is_loop;
    };
    Phase phase("solving", table.size());
    std::vector<RankedComponent> components;
    std::vector<std::uint32_t> members;
    {
        std::vector<std::uint32_t> levels(table.size());
        ComponentSearch search;
        const auto next = [&](std::uint32_t position, std::size_t& cursor) {
            return cursor < successors(position).size() ? std::optional(successors(position)[cursor++]) : std::nullopt;
        };
        const auto found = [&](std::span<const std::uint32_t> positions) {
            throw_if_interrupted();
            RankedComponent component{1, static_cast<std::uint32_t>(members.size()),
                                      static_cast<std::uint32_t>(members.size() + positions.size()), false};
            for (const std::uint32_t position : positions) {
                for (const std::uint32_t later : successors(position)) {
                    component.is_loop |= levels[later] == 0;
                    component.level = std::max(component.level, levels[later] + 1);
                }
            }
            for (const std::uint32_t position : positions) levels[position] = component.level;
            members.insert(members.end(), positions.begin(), positions.end());
            // Positions that were found later are nearer the end, so a sweep takes them first.
            std::sort(members.begin() + component.begin, members.end(), std::greater());
            components.push_back(component);
        };
        for (std::uint32_t position = 0; position < table.size(); ++position) search.explore(position, next, found);
    }
    std::ranges::stable_sort(components, {}, &RankedComponent::level);

    std::mutex mutex;
    double done = 0;
    for (std::size_t first = 0; first < components.size();) {
        std::vector<std::size_t> cuts{first};
        std::size_t last = first;
        for (std::uint32_t size = 0; last < components.size() && components[last].level == components[first].level;
             ++last) {
            if (size >= kPositionsInBatch) {
                cuts.push_back(last);
                size = 0;
            }
            size += components[last].end - components[last].begin;
        }
        cuts.push_back(last);
        for_each_index(1, cuts.size(), [&](std::size_t cut) {
            Expansion expansion(rules_, stages_, keying_);
            double size = 0;
            std::vector<std::uint32_t> singles;
            for (const RankedComponent& component : std::span(components).first(cuts[cut]).subspan(cuts[cut - 1])) {
                throw_if_interrupted();
                if (component.is_loop) {
                    work(expansion, std::span(members).first(component.end).subspan(component.begin), true);
                } else {
                    singles.push_back(members[component.begin]);
                }
                size += component.end - component.begin;
            }
            work(expansion, singles, false);
            const std::lock_guard lock(mutex);
            phase.report(done += size);
        });
        first = last;
    }
}

void Exploration::settle(Expansion& expansion, std::span<const std::uint32_t> loop,
                         const std::function<double()>& sweep) const {
    constexpr double kRounding = 1e-14;
    const std::size_t most_sweeps = std::max<std::size_t>(5'000, 20'000'000 / loop.size());
    for (std::size_t sweeps = 0; sweeps < most_sweeps; ++sweeps) {
        throw_if_interrupted();
        if (sweep() <= kRounding) return;
    }
    go_to(loop[0], expansion);
    throw InputError(
        "{} cannot be solved: it may never end, or its values do not settle. It goes round through the position {}",
        printable(rules_.game), expansion.sheets().text());
}

}  // namespace dicelab::turn
