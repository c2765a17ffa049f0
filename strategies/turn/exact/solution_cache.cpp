#include "strategies/turn/exact/solution_cache.h"

#include <fmt/ranges.h>
#include <unistd.h>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <thread>

#include "base/stopwatch.h"
#include "base/supervision.h"
#include "base/text.h"
#include "base/text_file.h"
#include "strategies/turn/exact/solver.h"
#include "strategies/turn/file/embedded.h"

namespace dicelab::turn {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kLargestCache = std::uintmax_t{1} << 30;
constexpr double kLeastSecondsKept = 0.5;
constexpr std::string_view kCachedEnding = ".solution";
constexpr std::string_view kHeading = "dicelab solution ";
constexpr std::size_t kDigestLength = 16;

std::optional<fs::path> cache_folder() {
    const auto variable = [](const char* name) {
        const char* value = std::getenv(name);
        return std::string(value != nullptr ? value : "");
    };
    if (const std::string own = variable("DICELAB_CACHE"); !own.empty())
        return canonical_name(own) == "off" ? std::nullopt : std::optional<fs::path>(own);
    if (const std::string shared = variable("XDG_CACHE_HOME"); shared.starts_with('/'))
        return fs::path(shared) / "dicelab";
    const std::string home = variable("HOME");
    return home.empty() ? std::nullopt : std::optional(fs::path(home) / ".cache" / "dicelab");
}

template <class Plain>
void put_bytes(std::string& bytes, const Plain& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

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
    return fmt::format("{}{} of {} {} under {} from {} at {}\n", kHeading, embedded::solver_revision(), digest(bytes),
                       bytes.size(), fmt::join(common, ","), to_text(solution.start()), solution.start().clock);
}

std::string encode_findings(const std::string& problem, const Findings& findings) {
    std::string bytes = problem;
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
    return bytes += digest(bytes);
}

template <class Plain>
Plain take_bytes(std::string_view& bytes) {
    if (bytes.size() < sizeof(Plain)) throw InputError("it is cut short");
    Plain value;
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
    return value;
}

/// `findings` are those of a solution that is only set out.
Findings decode_findings(const std::string& problem, std::string_view bytes, Findings findings) {
    if (!bytes.starts_with(problem) || bytes.size() < problem.size() + kDigestLength)
        throw InputError("it is of another game");
    const std::string_view body = bytes.substr(0, bytes.size() - kDigestLength);
    if (!bytes.ends_with(digest(body))) throw InputError("it is damaged");
    bytes = body.substr(problem.size());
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

/// Returns whether the cache wrote this file: it is named as an entry or as the draft of one, and it begins as they do.
bool is_own_file(const fs::directory_entry& entry) {
    const std::string name = entry.path().filename();
    if (entry.is_symlink() || !entry.is_regular_file() || name.find_first_not_of("0123456789abcdef") != kDigestLength ||
        name.find(kCachedEnding) != kDigestLength)
        return false;
    const auto numbers = split(std::string_view(name).substr(kDigestLength + kCachedEnding.size()), ".");
    const bool is_draft = numbers.size() == 3 && numbers[0].empty() && to_whole(numbers[1]) && to_whole(numbers[2]);
    if (!is_draft && name.size() != kDigestLength + kCachedEnding.size()) return false;
    std::string start(kHeading.size(), '\0');
    std::ifstream(entry.path(), std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
    return start == kHeading || (is_draft && entry.file_size() == 0);
}

/// Removes the drafts of processes that died, and then the entries that were used longest ago.
void make_room(const fs::path& folder, std::uintmax_t needed) {
    constexpr auto kLongestWriting = std::chrono::hours(1);
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (!is_own_file(entry)) continue;
        if (entry.path().extension() != kCachedEnding &&
            entry.last_write_time() < fs::file_time_type::clock::now() - kLongestWriting) {
            fs::remove(entry.path());
            continue;
        }
        files.emplace_back(entry.last_write_time(), entry.path());
        needed += entry.file_size();
    }
    std::sort(files.begin(), files.end());
    for (auto file = files.begin(); file != files.end() && needed > kLargestCache; ++file) {
        needed -= fs::file_size(file->second);
        fs::remove(file->second);
    }
}

/// A large solution of a simple game is worked out again about as quickly as it is written and read.
bool is_worth_keeping(const Findings& findings, double seconds) {
    constexpr double kSharesPerSecond = 2e6;
    double shares = 0;
    for (const BestDistribution& best : findings.distributions)
        shares += static_cast<double>(best.distribution.shares.size() + findings.players);
    return seconds >= std::max(kLeastSecondsKept, shares / kSharesPerSecond);
}

void keep_in_cache(const fs::path& path, const std::string& bytes) {
    if (bytes.size() > kLargestCache / 2) return;
    if (fs::create_directories(path.parent_path())) fs::permissions(path.parent_path(), fs::perms::owner_all);
    make_room(path.parent_path(), bytes.size());
    const fs::path draft =
        fmt::format("{}.{}.{}", path.string(), getpid(), std::hash<std::thread::id>()(std::this_thread::get_id()));
    std::ofstream file(draft, std::ios::binary);
    file << bytes;
    file.close();
    std::error_code failure;
    if (file) fs::rename(draft, path, failure);
    fs::remove(draft);
}

}  // namespace

void recall_or_solve(Solution& solution) {
    const std::optional<fs::path> folder = cache_folder();
    if (!folder) return solve(solution);
    const std::string problem = describe_problem(solution);
    const fs::path path = *folder / (digest(problem) + std::string(kCachedEnding));
    std::error_code ignored;
    try {
        if (fs::is_regular_file(path, ignored)) {
            solution.findings = decode_findings(problem, read_file(path, kLargestCache), solution.findings);
            fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
            return;
        }
    } catch (const InputError&) {
        // A damaged entry is replaced below.
    }
    const Stopwatch stopwatch;
    solve(solution);
    try {
        if (is_worth_keeping(solution.findings, stopwatch.seconds()))
            keep_in_cache(path, encode_findings(problem, solution.findings));
    } catch (const fs::filesystem_error&) {
        // The next run solves it again.
    }
}

}  // namespace dicelab::turn
