#include "cli/program.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

#include "analysis/output_file.h"
#include "analysis/version.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/parser.h"
#include "cli/plugin_guard.h"
#include "cli/terminal.h"
#include "sim/interrupt.h"
#include "sim/runner.h"
#include "sim/text.h"
#include "strategies/registry.h"

namespace dicelab::cli {
namespace {

/// A closed standard stream would lend its number to the next file that is opened. Reading /dev/null holds the place,
/// and writing to it still fails.
void hold_closed_streams() {
    for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
}

std::string program_help(std::span<const Command> commands) {
    std::string help =
        "dicelab plays millions of dice games between strategies and reports who wins, and how sure that is, in "
        "CSV.\n\n"
        "Usage: dicelab COMMAND [ARGUMENTS]\n"
        "       dicelab GAME STRATEGY... [OPTIONS]      the same as the command run\n\nCommands:\n";
    for (const Command& command : commands) {
        help += fmt::format("  {:<12}{}\n", command.name, command.summary.substr(0, command.summary.find('\n')));
    }
    help += fmt::format("\nGames: {}\n\nExamples:\n", join(game_names(), ", "));
    for (const Command& command : commands) help += fmt::format("  dicelab {}\n", command.examples.front());
    return help + "\n'dicelab COMMAND --help' shows a command's options, and 'dicelab --version' the version.\n";
}

int dispatch(std::span<const std::string> words, Driver& driver) {
    const std::vector<Command> commands = all_commands();
    const std::string first = words.empty() ? "--help" : words.front();
    if (first == "help" && words.size() > 1) return dispatch(std::vector<std::string>{words[1], "--help"}, driver);
    if (first == "--help" || first == "-h" || first == "help") return print(program_help(commands));
    if (first == "--version") return print(fmt::format("dicelab {}\n", version()));
    if (first.starts_with('-')) {
        throw InputError("{} comes before any command; options follow a command or a game. See 'dicelab --help'",
                         quote(first));
    }

    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const Command& command : commands) names.push_back(command.name);
    for (const std::string& game : game_names()) names.push_back(game);
    const std::size_t chosen = require_name("command or game", first, names);
    const bool is_game = chosen >= commands.size();
    const Command command = is_game ? run_command() : commands[chosen];

    auto arguments = parse_arguments(command, words.subspan(is_game ? 0 : 1));
    if (!arguments) return print(command_help(command));
    arguments->driver = &driver;
    const bool has_output = std::any_of(command.options.begin(), command.options.end(),
                                        [](const Option& option) { return option.name == "output"; });
    if (driver.relays_output() && has_output && read_output(*arguments) == kStandardOutput)
        tell_warning("mpirun does not report a failure to write standard output, such as a full disk; give -o FILE");
    int code = kDone;
    with_threads(read_threads(*arguments), [&] { code = command.run(*arguments); });
    return code;
}

int report(const std::exception& error, ExitCode code) {
    tell(fmt::format("dicelab: {}\n", error.what()));
    return code;
}

}  // namespace

void prepare_process() {
    hold_closed_streams();
    OutputFile::reserve_standard_output();
    guard_against_plugins();
    struct sigaction action {};
    action.sa_handler = [](int /*signal*/) { interrupt_requested = true; };
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    // A closed pipe or a file past its size limit then fails the write, and the program can tidy up.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

int run_program(std::span<const std::string> words, Driver& driver) {
    prepare_process();
    try {
        return dispatch(words, driver);
    } catch (const InputError& error) {
        return report(error, kBadInput);
    } catch (const Interrupted& error) {
        return report(error, kInterrupted);
    } catch (const ClosedPipe&) {
        return kClosedPipe;
    } catch (const std::bad_alloc&) {
        return report(RunError("out of memory"), kFailed);
    } catch (const std::exception& error) {
        return report(error, kFailed);
    }
}

}  // namespace dicelab::cli
