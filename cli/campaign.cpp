#include "cli/campaign.h"

#include "cli/options.h"
#include "cli/terminal.h"
#include "sim/text.h"
#include "strategies/text_file.h"

namespace dicelab::cli {

Campaign::Campaign(const std::optional<std::string>& checkpoint) {
    if (!checkpoint) return;
    tell_warning(checkpoint_.emplace(*checkpoint).warning());
    claims_.write(*checkpoint, "--checkpoint");
    claims_.write(checkpoint_->lock_path(), "the checkpoint's lock");
}

std::string Campaign::spool_path(const std::string& name) const {
    return checkpoint_->path() + (name.empty() ? "" : "." + digest(name)) + ".games";
}

Simulation& Campaign::add(const std::string& name, Plan plan, const Arguments& arguments, Resources resources) {
    if (checkpoint_ && has_random_seed(arguments))
        plan.schedule.seed = checkpoint_->seed(name).value_or(plan.schedule.seed);
    Simulation& simulation = simulations_.emplace_back(name, std::move(plan), arguments, std::move(resources));
    for (const auto& [option, path] : simulation.outputs().paths())
        claims_.write(path, name.empty() ? "--" + option : fmt::format("the {} of {}", option, quote(name)));
    claims_.read(simulation.resources());
    if (checkpoint_ && simulation.study().keep.games) claims_.write(spool_path(name), "the checkpoint's games");
    return simulation;
}

void Campaign::resume() {
    std::vector<Study*> studies;
    for (Simulation& simulation : simulations_) studies.push_back(&simulation.study());
    checkpoint_->resume(studies);
    Wide games = 0;
    for (Simulation& simulation : simulations_) {
        const Study& study = simulation.study();
        simulation.spool_games(spool_path(study.name));
        for (const Progress& progress : study.progress) games += progress.tally.games.sum;
    }
    if (games > 0 && !simulations_.front().arguments().has("quiet")) {
        tell(fmt::format("Resuming from {} games in {}.\n", with_commas(static_cast<std::uint64_t>(games)),
                         quote(checkpoint_->path())));
    }
    save();
}

void Campaign::save() {
    if (!checkpoint_) return;
    for (const Simulation& simulation : simulations_) simulation.sync();
    checkpoint_->save();
}

int Campaign::play(const std::function<void(Simulation&)>& after_each) {
    if (checkpoint_) resume();
    int code = kDone;
    for (Simulation& simulation : simulations_) {
        if (!simulation.study().name.empty() && !simulation.arguments().has("quiet"))
            tell(fmt::format("\n{}\n", printable(simulation.study().name)));
        try {
            simulation.play([&] {
                if (checkpoint_ && checkpoint_->due()) save();
            });
        } catch (const Interrupted&) {
            // After any other failure a block may be only half entered, so the last save stands.
            save();
            throw;
        }
        save();
        code = simulation.finish();
        if (after_each) after_each(simulation);
    }
    return code;
}

}  // namespace dicelab::cli
