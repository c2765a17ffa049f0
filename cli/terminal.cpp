#include "cli/terminal.h"

#include "base/descriptor.h"
#include "base/interrupt.h"
#include "base/output_file.h"

namespace dicelab::cli {

void print(std::string_view text) {
    OutputFile output{std::string(kStandardOutput)};
    output.write(text);
    output.commit();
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
