#include "analysis/transcript.h"
#include "api/commands/commands.h"
#include "api/family.h"
#include "api/options.h"
#include "api/play/session.h"
#include "api/review/record_review.h"
#include "api/summary/wording.h"
#include "base/supervision.h"
#include "strategies/too_large.h"

namespace dicelab::api {
namespace {

constexpr std::string_view kYou = "you";
constexpr std::string_view kCommands =
    "Or type hint, finish (to have the rest of this play made for you), undo, quit or help.\n";

Arguments with_seats(Arguments arguments) {
    const bool is_alone = arguments.has("players") && read_players(arguments) == 1;
    if (arguments.strategies.empty() && !is_alone) arguments.strategies = {usual_opponent(arguments, Patience::little)};
    arguments.strategies.insert(arguments.strategies.begin(), fmt::format("{}=random", kYou));
    // Each game should have new dice, and the screen is no place for the review's table.
    arguments.options.try_emplace("seed", std::vector<std::string>{"random"});
    arguments.options.try_emplace("first", std::vector<std::string>{"listed"});
    if (arguments.text("output") == kStandardOutput) arguments.options.erase("output");
    return arguments;
}

Console console_of(const Arguments& arguments) {
    if (const auto& console = arguments.call().frontend().console) return *console;
    throw InputError("play needs a terminal, so only the program dicelab has it").about("command");
}

class Playing {
  public:
    explicit Playing(const Arguments& arguments)
        : arguments_(with_seats(arguments)),
          outputs_(arguments_),
          person_(console_of(arguments)),
          schedule_{arguments_[kSeed], read_first(arguments_)},
          prepared_(arguments.game().prepare(read_lineup(arguments_), arguments.resources())),
          variant_(read_variant(arguments_, prepared_.facts.players())),
          entry_(schedule_.entry(0, prepared_.facts.players())),
          now_(prepared_, variant_->begin(entry_.starter), entry_.key) {
        arguments.exclude("from", "match-to", "each game of a match begins at the start; use advise for one position");
        if (arguments.has("network")) evaluator();
        if (schedule_.first == First::rotate)
            throw InputError("in one game --first is listed or rolled").about("first");
        arguments_.pass_on_warnings();
    }

    void run() {
        try {
            converse();
        } catch (...) {
            save_record();
            throw;
        }
        save_record();
        if (transcript().games.empty()) return;
        try {
            const RecordReview review = review_record(record(), arguments_, *variant_, evaluator());
            person_.show("\n" + describe_record_review(review));
            if (arguments_.has("output")) write_record_review(review, arguments_, outputs_.rows("output"));
        } catch (const InputError& error) {
            person_.show(fmt::format("There is no review: {}.\n", error.what()));
        }
        outputs_.commit();
    }

  private:
    /// Solving or learning can take long, so the evaluator is made only when it is first needed.
    const Evaluator& evaluator() {
        if (!evaluator_) {
            evaluator_ = read_evaluator(arguments_, *variant_, Goal::match, Patience::little);
            arguments_.pass_on_warnings();
        }
        return *evaluator_;
    }

    void converse() {
        const MatchupFacts& facts = prepared_.facts;
        std::string text = fmt::format("{}, with seed {}. {}{}", printable(facts.game), schedule_.seed,
                                       now_.state().notation(), kCommands);
        while (play_game(text) && !now_.state().match().is_over()) {
            games_.push_back(now_.game());
            earlier_.clear();
            ++entry_.key.game;
            now_ = Session(prepared_, variant_->begin_after(now_.state(), now_.state().outcome().winner), entry_.key);
            text.clear();
        }
    }

    /// `text` is shown first. Returns false if the person quits.
    bool play_game(std::string text) {
        if (const MatchScore match = now_.state().match(); match.to > 0)
            text += fmt::format("\nGame {}, at {}.\n", games_.size() + 1, describe_match(match));
        text += now_.advance();
        for (text += question(); !now_.game().outcome;) {
            const std::optional<std::string> line = person_.ask(text + "> ");
            const std::string command = canonical_name(trim(line.value_or("quit")));
            if (command == "quit" || command == "q" || command == "exit") return false;
            try {
                text = answer(command, *line);
            } catch (const InputError& error) {
                text = fmt::format("No: {}.\n", error.what());
            }
        }
        person_.show(text + describe_ending() + describe_end_of_match());
        return true;
    }

    std::string question() const { return now_.game().outcome ? "" : now_.question(); }

    std::string answer(const std::string& command, const std::string& line) {
        if (command == "help" || command == "?") return fmt::format("{}{}", now_.state().notation(), kCommands);
        if (command.empty()) return question();
        if (command == "hint" || command == "h") return now_.hint(evaluator());
        if (command == "undo" || command == "u") {
            if (earlier_.empty()) return "There is nothing to undo.\n";
            now_ = std::move(earlier_.back());
            earlier_.pop_back();
            return "Undone. The dice to come stay the same.\n" + question();
        }
        Session next = now_;
        command == "finish" || command == "f" ? next.finish(evaluator()) : next.play(line);
        const std::string story = next.advance();
        earlier_.push_back(std::exchange(now_, std::move(next)));
        return story + question();
    }

    std::string describe_ending() const {
        const Outcome outcome = now_.game().outcome.value();
        const int points = outcome.points[outcome.winner];
        const std::string with = fmt::format("with {} point{}", points, points == 1 ? "" : "s");
        if (prepared_.facts.players() == 1)
            return fmt::format("The game ends {} after {} turn{}.\n", with, outcome.turns,
                               outcome.turns == 1 ? "" : "s");
        if (outcome.tied != 0) return fmt::format("The game is a tie, {}.\n", with);
        return outcome.winner == 0 ? fmt::format("You win, {}.\n", with)
                                   : fmt::format("Player {} ({}) wins, {}.\n", outcome.winner + 1,
                                                 printable(prepared_.facts.labels[outcome.winner]), with);
    }

    std::string describe_end_of_match() const {
        const MatchScore match = now_.state().match();
        if (match.to == 0 || !match.is_over()) return "";
        return fmt::format("You {} the match, {} to {}.\n", match.leader() == 0 ? "win" : "lose", match.points[0],
                           match.points[1]);
    }

    Transcript transcript() const {
        Transcript played{{}, games_, now_.state().match()};
        if (!now_.game().turns.empty()) played.games.push_back(now_.game());
        return played;
    }

    GameRecordFile record() const { return record_of(transcript().games, prepared_.facts.labels); }

    /// Saves the record even after Ctrl-C, which `Outputs` would take as a reason to write nothing.
    void save_record() {
        if (!arguments_.has("record") || transcript().games.empty()) return;
        std::atomic<bool> never{false};
        Supervisor supervisor(never);
        const Supervised undisturbed(&supervisor);
        OutputFile file(arguments_.path("record").value());
        write_transcript_csv(transcript(), prepared_.facts, file);
        file.commit();
    }

    Arguments arguments_;
    Outputs outputs_;
    Console person_;
    Schedule schedule_;
    Prepared prepared_;
    std::shared_ptr<const Variant> variant_;
    std::unique_ptr<const Evaluator> evaluator_;
    Entry entry_;
    std::vector<Replay> games_;  // These games of a match came before the one in progress.
    Session now_;
    std::vector<Session> earlier_;
};

}  // namespace

Command play_command() {
    return {"play",
            Command::Operands::game_and_strategies,
            "GAME [OPPONENT...]",
            "Take the first seat yourself, with hints and a review at the end.\n"
            "Unless you name others, the opponent is optimal in a turn game that is quick to solve, and else expert.",
            combine({{file_option("record", "write the game, as 'review --record' reads it"),
                      table_option("output", "write the review of each play here"),
                      {"seed", "S", "a number below 2^64, to have the same dice again (default: random)"},
                      {"first", "MODE", "who starts: listed (you; the default) or rolled"}},
                     lineup_options(),
                     options_of_families("play"),
                     {kNetwork, kBotTimeout},
                     machine_options()}),
            {"play gioul expert:level=3 --record game.csv", "play gioul --match-to 5",
             "play run-for-it threshold:15 optimal"},
            prepare_for_all<Playing>};
}

}  // namespace dicelab::api
