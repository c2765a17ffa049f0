#include "api/page/plotter.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>
#include <utility>

#include "base/interrupt.h"
#include "base/process.h"
#include "base/text.h"

namespace dicelab::api {

Plotter::Plotter(const Frontend& frontend) : command_(frontend.plotter) {
    if (!command_.empty()) return;
    std::error_code ignored;
    auto found = find_program("./dicelab-plot", std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path());
    if (!found) found = find_program("dicelab-plot");
    if (!found)
        throw InputError("a plot or a page needs dicelab-plot, which is neither beside dicelab nor on the search path");
    command_ = {*found};
}

void Plotter::check(const Plot& plot) const {
    const std::vector<std::string> kinds{".png", ".svg"};
    if (!find_name(std::filesystem::path(plot.picture).extension().string(), kinds))
        throw InputError("the plot {} must end in .png or .svg", quote(plot.picture));
    if (!plot.options.empty() && !call(plot, true))
        throw InputError("dicelab-plot refuses these plot-options").about("plot-options");
}

bool Plotter::call(const Plot& plot, bool only_check) const {
    std::vector<std::string> all{"--output=" + plot.picture};
    all.insert(all.end(), plot.options.begin(), plot.options.end());
    if (only_check) all.emplace_back("--check");
    all.insert(all.end(), {"--", plot.csv});
    return run(std::move(all));
}

bool Plotter::run(std::vector<std::string> all) const {
    all.insert(all.begin(), command_.begin(), command_.end());
    std::vector<char*> pointers(all.size() + 1);
    for (std::size_t i = 0; i < all.size(); ++i) pointers[i] = all[i].data();
    pid_t child = 0;
    if (posix_spawn(&child, pointers[0], nullptr, nullptr, pointers.data(), environ) != 0) return false;
    int status = 0;
    // The child is polled, since a stop token sends no signal that would end a wait.
    for (bool is_told = false; waitpid(child, &status, WNOHANG) == 0;) {
        if (is_interrupted() && !std::exchange(is_told, true)) kill(child, SIGINT);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    throw_if_interrupted();
    return status == 0;
}

}  // namespace dicelab::api
