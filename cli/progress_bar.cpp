#include "cli/progress_bar.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

namespace dicelab::cli {
namespace {

constexpr double kSecondsBetweenDraws = 0.1;
constexpr std::size_t kBarWidth = 24;
constexpr std::string_view kWipeLine = "\r\x1b[K";

std::size_t terminal_width() {
    constexpr std::size_t kUsualWidth = 80;
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kUsualWidth;
}

}  // namespace

ProgressBar::ProgressBar(bool quiet) : enabled_(!quiet && isatty(STDERR_FILENO) == 1) {}

ProgressBar::~ProgressBar() {
    if (drawn_at_ > 0) tell(kWipeLine);
}

bool ProgressBar::due() const { return enabled_ && stopwatch_.seconds() >= drawn_at_ + kSecondsBetweenDraws; }

void ProgressBar::show(double done, const std::string& note) {
    if (!due()) return;
    drawn_at_ = stopwatch_.seconds();
    done = std::clamp(done, 0.0, 1.0);
    if (!first_) first_ = {drawn_at_, done};
    const double gained = done - first_->second;
    const std::string left = gained > 0 ? duration((1 - done) * (drawn_at_ - first_->first) / gained) + " left" : "";
    const std::string filled(static_cast<std::size_t>(done * kBarWidth), '#');
    const std::string line =
        fmt::format("[{:<{}}] {:3}%  {}  {}", filled, kBarWidth, static_cast<int>(100 * done), left, note);
    tell(std::string(kWipeLine) + line.substr(0, terminal_width() - 1));
}

}  // namespace dicelab::cli
