#include "strategies/cache_folder.h"

#include <unistd.h>
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <thread>

#include "base/text.h"
#include "base/text_file.h"

namespace dicelab {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kLargestCache = 2 * kLargestEntry;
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

std::string heading_of(const std::string& problem) {
    return fmt::format("{}{} of {}\n", kHeading, solver_revision(), problem);
}

fs::path path_of_entry(const fs::path& folder, const std::string& heading) {
    return folder / (digest(heading) + std::string(kCachedEnding));
}

}  // namespace

bool has_cache() { return cache_folder().has_value(); }

std::optional<std::string> recall_from_cache(const std::string& problem) {
    const std::optional<fs::path> folder = cache_folder();
    if (!folder) return std::nullopt;
    const std::string heading = heading_of(problem);
    const fs::path path = path_of_entry(*folder, heading);
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) return std::nullopt;
    try {
        const std::string bytes = read_file(path, kLargestCache);
        if (!bytes.starts_with(heading) || bytes.size() < heading.size() + kDigestLength) return std::nullopt;
        std::string solution = bytes.substr(heading.size(), bytes.size() - heading.size() - kDigestLength);
        if (!bytes.ends_with(digest(solution))) return std::nullopt;
        fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
        return solution;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void keep_in_cache(const std::string& problem, std::string_view solution) {
    const std::optional<fs::path> folder = cache_folder();
    if (!folder || solution.size() > kLargestEntry) return;
    const std::string heading = heading_of(problem);
    const fs::path path = path_of_entry(*folder, heading);
    try {
        if (fs::create_directories(*folder)) fs::permissions(*folder, fs::perms::owner_all);
        make_room(*folder, solution.size());
        const fs::path draft =
            fmt::format("{}.{}.{}", path.string(), getpid(), std::hash<std::thread::id>()(std::this_thread::get_id()));
        std::ofstream file(draft, std::ios::binary);
        file << heading << solution << digest(solution);
        file.close();
        std::error_code failure;
        if (file) fs::rename(draft, path, failure);
        fs::remove(draft);
    } catch (const fs::filesystem_error&) {
        // The next run solves it again.
    }
}

}  // namespace dicelab
