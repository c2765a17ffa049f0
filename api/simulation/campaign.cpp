#include "api/simulation/campaign.h"

#include "api/options.h"
#include "api/simulation/study_files.h"

namespace dicelab::api {
namespace {

Task prepare_simulation(const Arguments& arguments) {
    const auto campaign = std::make_shared<Campaign>(arguments.call(), arguments.path("checkpoint"));
    campaign->add(arguments);
    return [campaign] { campaign->play(); };
}

}  // namespace

Option checkpoint_option() {
    return {"checkpoint", "FILE", "save progress here; the same command resumes, and more --games extends"};
}

Command simulating(Command command, Plan (*make_plan)(const Arguments&)) {
    command.options =
        combine({command.options,
                 size_options(),
                 lineup_options(),
                 dice_options(),
                 {kBotTimeout},
                 output_options(),
                 detail_options(),
                 {table_option("games-out", "write a row for each game, with the index that replay takes"),
                  kManifest,
                  checkpoint_option(),
                  {"shard", "I/N", "play only share I of N, and write a part for merge"}},
                 machine_options()});
    command.plan = make_plan;
    command.prepare = prepare_simulation;
    return command;
}

Campaign::Campaign(Call& call, const std::optional<std::string>& checkpoint) : call_(call) {
    if (!checkpoint) return;
    reading("checkpoint", [&] {
        call_.warn(checkpoint_.emplace(*checkpoint).warning());
        call_.claims.write(*checkpoint, "--checkpoint");
        call_.claims.write(checkpoint_->lock_path(), "the checkpoint's lock");
    });
}

std::string Campaign::spool_path(const std::string& checkpoint, const std::string& study) {
    return checkpoint + (study.empty() ? "" : "." + digest(study)) + ".games";
}

void Campaign::add(const Arguments& arguments) {
    Plan plan = arguments.command().plan(arguments);
    if (checkpoint_ && has_random_seed(arguments))
        plan.schedule.seed = checkpoint_->seed(arguments.study()).value_or(plan.schedule.seed);
    simulations_.emplace_back(arguments, std::move(plan), checkpoint_.has_value());
    if (!checkpoint_ || !arguments.has("games-out")) return;
    if (!arguments.text("games-out"))
        throw InputError("with --checkpoint, --games-out needs a file").about("games-out");
    call_.claims.write(spool_path(checkpoint_->path(), arguments.study()), "the checkpoint's games");
}

void Campaign::set_aside(std::span<const Checkpoint::Outdated> outdated) {
    std::string old;
    for (const auto& [study, changes, is_kept] : outdated) {
        const std::string which =
            fmt::format("{} in {}", study->name.empty() ? "the study" : quote(study->name), quote(checkpoint_->path()));
        if (is_kept) {
            call_.warn(
                fmt::format("{} is finished and keeps its result, but an earlier release played it. Since then, {}. "
                            "To play it anew, give another checkpoint file",
                            which, changes));
            continue;
        }
        if (old.empty()) old = checkpoint_->keep_old_file();
        if (const std::string games = spool_path(checkpoint_->path(), study->name); std::filesystem::exists(games))
            std::filesystem::rename(games, spool_path(old, study->name));
        call_.warn(
            fmt::format("{} begins again, so that old and new games do not mix. Since it was played, {}. The old "
                        "file is kept as {}, and 'dicelab merge --partial' gives its result",
                        which, changes, quote(old)));
    }
}

void Campaign::resume() {
    std::vector<Study*> studies;
    std::set<const Study*> replayed;
    for (Simulation& simulation : simulations_) {
        studies.push_back(&simulation.study());
        if (simulation.arguments().has("differences")) replayed.insert(studies.back());
    }
    set_aside(checkpoint_->resume(studies, replayed));
    Wide games = 0;
    for (Simulation& simulation : simulations_) {
        const Study& study = simulation.study();
        simulation.spool_games(spool_path(checkpoint_->path(), study.name));
        for (const Progress& progress : study.progress) games += progress.tally.games.sum;
    }
    if (games > 0) {
        call_.remark(fmt::format("Resuming from {} games in {}.\n", with_commas(static_cast<std::uint64_t>(games)),
                                 quote(checkpoint_->path())));
    }
    save();
}

void Campaign::save() {
    for (const Simulation& simulation : simulations_) simulation.sync();
    has_unsaved_games_ = false;
    if (checkpoint_->save_unless_too_late()) return;
    call_.warn(
        fmt::format("a last save would take too long, so {} is as it was saved before", quote(checkpoint_->path())));
    throw Interrupted();
}

void Campaign::save_at_failure() {
    try {
        if (checkpoint_ && has_unsaved_games_) save();
    } catch (const RunError& error) {
        call_.warn(error.what());
    }
}

void Campaign::play(Simulation& simulation) {
    try {
        simulation.play([&] {
            has_unsaved_games_ = true;
            if (checkpoint_ && checkpoint_->due()) save();
        });
    } catch (const Interrupted&) {
        // After any other failure a block may be only half entered, so the last save stands.
        if (checkpoint_ && has_unsaved_games_) save();
        throw;
    }
    // A save holds every study, so one after each would take time as the square of their number.
    if (checkpoint_ && (&simulation == &simulations_.back() || checkpoint_->can_afford_save())) save();
}

void Campaign::play(const std::function<void(Simulation&)>& after_each) {
    if (checkpoint_) reading("checkpoint", [&] { resume(); });
    for (Simulation& simulation : simulations_) {
        if (!simulation.study().name.empty()) call_.remark(fmt::format("\n{}\n", printable(simulation.study().name)));
        play(simulation);
        try {
            simulation.finish();
            if (after_each) after_each(simulation);
        } catch (...) {
            save_at_failure();
            throw;
        }
    }
}

}  // namespace dicelab::api
