// What the project's own programs and its Python module do in their own ways. The defaults are those of the library.
#pragma once

#include "analysis/records/messages.h"
#include "sim/runner.h"

namespace dicelab::api {

class Driver {
  public:
    virtual ~Driver() = default;

    /// On this process's threads. The ledger's jobs are those of the briefing's plan. That is a copy, so it is made
    /// only if asked for.
    virtual void play(Ledger& ledger, const std::function<Briefing()>& /*briefing*/) { play_all(ledger); }

    /// Whether another program writes standard output for this one, and keeps its failures to itself.
    virtual bool relays_output() const { return false; }

    /// Adds the strategies that the caller answers itself.
    virtual void add_guests(Resources& /*resources*/) const {}

    /// The words that start the plotter; none to look for `dicelab-plot`.
    virtual std::vector<std::string> plotter() const { return {}; }

    /// Whether the main table also goes to the caller when it goes to a file.
    virtual bool keeps_main_table() const { return false; }

    /// Shows the text to the person who plays, and returns their next line; none if they have gone.
    virtual std::optional<std::string> ask(std::string_view /*text*/) {
        throw InputError("play needs a terminal, so only the program dicelab has it").about("command");
    }
    virtual void show(std::string_view /*text*/) {}

    /// For the summary: where the games were played.
    virtual std::string describe(int threads) const {
        return fmt::format("{} thread{}", threads, threads == 1 ? "" : "s");
    }
};

}  // namespace dicelab::api
