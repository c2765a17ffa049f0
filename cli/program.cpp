#include "cli/program.h"

#include <unistd.h>

#include "analysis/version.h"
#include "api/commands/commands.h"
#include "api/frontend.h"
#include "base/output_file.h"
#include "base/text.h"
#include "cli/exit_code.h"
#include "cli/line_input.h"
#include "cli/parser.h"
#include "cli/process_setup.h"
#include "cli/progress_bar.h"
#include "cli/readable_table.h"
#include "cli/terminal.h"
#include "dicelab/dicelab.h"
#include "strategies/registry.h"

namespace dicelab::cli {
namespace {

std::string program_help() {
    const auto& commands = api::all_commands();
    std::string help =
        "dicelab plays millions of dice games between strategies and reports who wins, and how sure that is, in "
        "CSV.\n\n"
        "Usage: dicelab COMMAND [ARGUMENTS]\n"
        "       dicelab GAME STRATEGY... [OPTIONS]      the same as the command run\n\nCommands:\n";
    for (const api::Command& command : commands) {
        help += fmt::format("  {:<12}{}\n", command.name, command.summary.substr(0, command.summary.find('\n')));
    }
    help += fmt::format(
        "\nGames: {}\nA name that ends in .lua is your own game file; 'dicelab list farkle --source' prints one to "
        "start from.\n\nExamples:\n",
        join(game_names(), ", "));
    for (const api::Command& command : commands) help += fmt::format("  dicelab {}\n", command.examples.front());
    return help + "\n'dicelab COMMAND --help' shows a command's options, and 'dicelab --version' the version.\n";
}

int show(std::string_view text) {
    print(text);
    return kDone;
}

/// A person at a terminal gets the result in words, unless the request asks for the CSV or its result is no table.
bool wants_readable_result(const api::Request& request) {
    static const std::vector<std::string> kOwnOutput{"replay", "list", "play", "train", "experiment"};
    const auto has = [&](const char* option) { return request.options.contains(option); };
    return OutputFile::is_standard_output_a_terminal() && !has("output") && !has("quiet") && !has("shard") &&
           !find_name(request.command, kOwnOutput);
}

int carry_out(api::Request request, api::Executor* executor) {
    // A launcher, such as that of MPI, gives its processes a terminal whatever it writes to itself.
    const bool is_readable = executor == nullptr && wants_readable_result(request);
    const std::string output =
        is_readable ? ""
                    : request.options.try_emplace("output", std::string(kStandardOutput)).first->second.texts().back();
    ProgressBar bar;
    api::Frontend frontend{.executor = executor};
    // Another executor runs under a launcher, which gives it no terminal.
    if (executor == nullptr) frontend.console = {print, ask_for_line};
    api::Context context{.frontend = &frontend};
    // The bar would be drawn over the rows of a result on the same terminal.
    const bool shares_terminal = output == kStandardOutput && OutputFile::is_standard_output_a_terminal();
    if (isatty(STDERR_FILENO) == 1) {
        context.on_progress = [&](const std::string& phase, double done, const std::string& note) {
            bar.show(shares_terminal && phase == "writing" ? "" : phase, done, note);
        };
    }
    context.on_warnings = [&](const std::vector<std::string>& warnings) {
        bar.wipe();
        tell_warnings(warnings);
    };
    context.on_summary = [&](const std::string& part) {
        bar.wipe();
        is_readable ? print(part) : tell(part);
    };
    ReadableTable table;
    if (is_readable) context.sink = [&](const std::string& /*option*/, const api::Table& piece) { table.add(piece); };
    using Expectation = api::Result::Expectation;
    const api::Result result = api::execute(request, context);
    if (is_readable) {
        // The summary of `moves` only counts them, and that of a report need not name each measure that was asked for.
        const bool shows_rows =
            result.summary.empty() || request.command == "moves" || request.options.contains("measures");
        print(result.text + (shows_rows ? table.text() : "") +
              "For the full result as CSV, add -o FILE, or -o - to see it here.\n");
    }
    const Expectation expectation = result.expectation;
    if (expectation == Expectation::undecided) return kUndecided;
    return expectation == Expectation::fails ? kExpectationFails : kDone;
}

[[noreturn]] void refuse_game_alone(const std::string& game) {
    Resources resources;
    const int players = open_game(game, resources)->info().usual_players();
    throw InputError(
        "say what to do with {0}:\n"
        "  dicelab report {0}      is it fair, how long is it, and how deep?\n"
        "  dicelab distill {0}     what is the best rule to remember?\n"
        "  dicelab play {0}        play it yourself\n"
        "  dicelab list {0}        its rules and strategies\n"
        "To play strategies against each other, list one for each of its players, as in: dicelab {0} {1}",
        printable(game), join(std::vector<std::string>(players, "random"), " "));
}

int dispatch(std::span<const std::string> words, api::Executor* executor) {
    const std::string first = words.empty() ? "--help" : words.front();
    if (first == "help" && words.size() > 1) return dispatch(std::vector<std::string>{words[1], "--help"}, executor);
    if (first == "--help" || first == "-h" || first == "help") return show(program_help());
    if (first == "--version") return show(fmt::format("dicelab {}\n", version()));
    if (first.starts_with('-')) {
        throw InputError("{} comes before any command; options follow a command or a game. See 'dicelab --help'",
                         quote(first));
    }

    const auto& commands = api::all_commands();
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const api::Command& command : commands) names.push_back(command.name);
    for (const std::string& game : game_names()) names.push_back(game);
    if (!find_name(first, names)) refuse_name_of_file(first, {});
    const std::size_t chosen = is_game_file(first) ? names.size() : require_name("command or game", first, names);
    const bool is_game = chosen >= commands.size();
    if (is_game && words.size() == 1) refuse_game_alone(first);
    const api::Command& command = is_game ? api::find_command("run") : commands[chosen];
    const auto request = parse_request(command, words.subspan(is_game ? 0 : 1));
    return request ? carry_out(*request, executor) : show(command_help(command));
}

int report(const std::exception& error, ExitCode code) {
    tell(fmt::format("dicelab: {}\n", error.what()));
    return code;
}

}  // namespace

int run_program(std::span<const std::string> words, api::Executor* executor) {
    using Kind = api::Error::Kind;
    prepare_process();
    try {
        return dispatch(words, executor);
    } catch (const api::Error& error) {
        return report(error, error.kind() == Kind::input     ? kBadInput
                             : error.kind() == Kind::stopped ? kInterrupted
                                                             : kFailed);
    } catch (const InputError& error) {
        return report(error, kBadInput);
    } catch (const Interrupted& error) {
        return report(error, kInterrupted);
    } catch (const ClosedPipe&) {
        return kClosedPipe;
    } catch (const std::exception& error) {
        return report(error, kFailed);
    }
}

}  // namespace dicelab::cli
