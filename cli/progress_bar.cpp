#include "cli/progress_bar.h"
#include "api/summary/wording.h"
#include "cli/terminal.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

namespace dicelab::cli {
namespace {

constexpr std::size_t kBarWidth = 24;
constexpr std::string_view kWipeLine = "\r\x1b[K";

std::size_t terminal_width() {
    constexpr std::size_t kUsualWidth = 80;
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kUsualWidth;
}

}  // namespace

void ProgressBar::wipe() {
    if (!phase_.empty()) tell(kWipeLine);
    phase_.clear();
}

void ProgressBar::show(const std::string& phase, double done, const std::string& note) {
    if (phase.empty()) {
        first_seen_.erase(phase_);
        return wipe();
    }
    phase_ = phase;
    const Sighting& first = first_seen_.try_emplace(phase, Sighting{{}, done}).first->second;
    const double gained = done - first.done;
    const std::string left = gained > 0 ? api::duration((1 - done) * first.since.seconds() / gained) + " left" : "";
    const std::string filled(static_cast<std::size_t>(done * kBarWidth), '#');
    const std::string line = fmt::format("[{:<{}}] {:3}%  {}  {}{}{}", filled, kBarWidth, static_cast<int>(100 * done),
                                         left, phase, note.empty() ? "" : ": ", note);
    tell(std::string(kWipeLine) + line.substr(0, terminal_width() - 1));
}

}  // namespace dicelab::cli
