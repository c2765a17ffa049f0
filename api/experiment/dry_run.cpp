#include "api/experiment/dry_run.h"

#include "analysis/forecast.h"
#include "api/summary/wording.h"

namespace dicelab::api {

void forecast_campaign(Campaign& campaign, const Arguments& arguments, bool has_other_studies) {
    Call& call = arguments.call();
    const int threads = std::min(call.machine.threads(), available_threads());
    // Nothing else is written, so a study's claim to the same place does not count.
    call.claims = {};
    Outputs outputs(arguments);
    const RowSink rows = outputs.rows("output");
    Forecast total;
    std::size_t matchups = 0;
    for (Simulation& simulation : campaign.simulations()) {
        const Study& study = simulation.study();
        const std::vector<Forecast> all = forecast(study, simulation.jobs(), call.machine.isa);
        for (std::size_t i = 0; i < all.size(); ++i, ++matchups) {
            const MatchupFacts& facts = study.facts[i];
            rows.write(Row()
                           .label("study", study.name)
                           .count("matchup", i + 1)
                           .label("strategies", join(facts.labels, " vs "))
                           .add("game", facts.game)
                           .add("rules", facts.rules)
                           .add("from", facts.from)
                           .real("estimated_games", all[i].games, 0)
                           .real("estimated_seconds", all[i].seconds / threads, 3));
            total = {total.games + all[i].games, total.seconds + all[i].seconds / threads};
        }
    }
    outputs.commit();
    call.tell(fmt::format("{} matchups, of about {} games in all, would take about {} on {}{}.\n",
                          with_commas(matchups), rounded_count(total.games), duration(total.seconds),
                          Executor().describe(threads),
                          has_other_studies ? ", for the runs, sweeps and tournaments alone" : ""));
}

}  // namespace dicelab::api
