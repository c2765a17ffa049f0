// A tournament from its plan to its files, through a checkpoint and a record.
#include "analysis/details.h"
#include "analysis/ratings.h"
#include "analysis/records/checkpoint.h"
#include "analysis/results.h"
#include "analysis/sweep.h"
#include "analysis/tournament.h"
#include "sim/runner.h"

using namespace dicelab;

int main() {
    const std::vector<std::string> thresholds = expand_values({"t", "10..20:5"});
    Plan plan;
    plan.entries = 4;
    for (const auto& table : seat_tables({3, 2})) {
        const Lineup lineup{
            "run-for-it", {"threshold:" + thresholds[table[0]], "threshold:" + thresholds[table[1]]}, {"target=20"}};
        plan.matchups.push_back({lineup, {}, {}, table});
    }
    Study study{plan, "", Keep{true, true, false}};
    Workshop workshop;
    const std::vector<Job> jobs = prepare_jobs(study, workshop);
    {
        Checkpoint checkpoint("study.json");
        checkpoint.resume({&study});
        Ledger ledger(jobs, study.progress, Isa::best());
        play_all(ledger);
        checkpoint.save();
    }
    const Study stored =
        decode_record(encode_record(RecordKind::part, read_record("study.json").studies[0]), "it").studies.front();

    OutputFile output("-");
    write_results(stored, output);
    write_ratings(stored, output);
    write_distribution(stored, output);
    write_convergence(stored, output);
    Row row;
    row.label("note", "=1+1").count("same", stored.progress == study.progress).real("third", 1.0 / 3, 3);
    CsvWriter(output).write(row.estimate("rate", stored.estimates(0).win_rate(0)));
    output.commit();
}
