#include "cli/terminal.h"

#include <poll.h>
#include <cerrno>
#include "analysis/output_file.h"
#include "sim/interrupt.h"
#include "strategies/descriptor.h"

namespace dicelab::cli {

void print(std::string_view text) {
    OutputFile output{std::string(kStandardOutput)};
    output.write(text);
    output.commit();
}

std::optional<std::string> read_line() {
    constexpr int kMomentInMilliseconds = 50;
    constexpr std::size_t kLongestLine = 4096;
    std::string line;
    for (char letter = 0; letter != '\n';) {
        throw_if_interrupted();
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (poll(&input, 1, kMomentInMilliseconds) <= 0) continue;
        const ssize_t count = read(STDIN_FILENO, &letter, 1);
        if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
        if (count <= 0) return line.empty() ? std::nullopt : std::optional(line);
        if (letter != '\n' && line.size() < kLongestLine) line += letter;
    }
    return line;
}

void tell(std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = write_patiently(STDERR_FILENO, text);
        if (written < 0 || (written == 0 && interrupt_requested)) return;
        text.remove_prefix(written);
    }
}

void tell_warnings(std::span<const std::string> warnings) {
    constexpr std::size_t kMostShown = 5;
    for (const std::string& warning : warnings.first(std::min(warnings.size(), kMostShown)))
        tell(fmt::format("dicelab: warning: {}\n", warning));
    if (warnings.size() > kMostShown)
        tell(fmt::format("dicelab: and {} more warnings\n", warnings.size() - kMostShown));
}

}  // namespace dicelab::cli
