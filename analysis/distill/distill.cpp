#include "analysis/distill/distill.h"

#include <deque>
#include <map>

#include "analysis/distill/rule_search.h"
#include "base/supervision.h"

namespace dicelab {
namespace {

/// Work is counted in about nanoseconds. This much is spent on trying rules in play.
constexpr double kWorkOfTrials = 4e10;

/// With fewer trials for a size of rule, or fewer games in one, play says less than the evaluator does.
constexpr double kFewestTrials = 12;
constexpr double kUsualTrials = 45;
constexpr double kFewestGames = 10'000;
constexpr double kMostGamesOfTrial = 1'000'000;

/// From this size on, a form is given up if it loses so many times as much as the best.
constexpr int kSizeThatShows = 3;
constexpr double kHopelessLoss = 1.5;

/// So many ways to add a line are tried in play.
constexpr std::size_t kAdditionsTried = 8;

/// The search's games lie far beyond those of any run, so the answer is measured on fresh dice.
constexpr std::uint64_t kFirstSampled = std::uint64_t{1} << 58;
constexpr std::uint64_t kFirstTried = std::uint64_t{1} << 59;

struct RatedRule {
    SimpleRule rule;
    double merit = -HUGE_VAL;
};

Lineup with_first_seat(Lineup table, const std::string& strategy) {
    table.strategies[0] = strategy;
    return table;
}

/// Fits rules of one form. A rule meets other decisions than the best player does, and its mistakes there count too. So
/// each is fitted to the decisions of the last few rules before it.
class Fitting {
  public:
    Fitting(const Appraiser& appraiser, const Lineup& table, const DecisionSampler& sampler, RuleForm form,
            double effort)
        : appraiser_(appraiser),
          table_(table),
          sampler_(sampler),
          form_(form),
          terms_(sampler.terms(form)),
          decisions_(static_cast<std::uint64_t>(effort * static_cast<double>(sampler.usual_decisions()))) {
        samples_.push_back(sample_of(table));
        pool_ = samples_[0];
        search_ = form == RuleForm::weights ? make_weight_search(pool_) : make_case_search(form, pool_, sampler.unit());
        search_->use(pool_);
    }

    const RuleSearch& search() const { return *search_; }
    double merit() const { return last_.merit; }
    std::string text_of(const SimpleRule& rule) const {
        return rule.strategy(terms_, sampler_.has_target() ? "target" : round_text(kNeverStop));
    }
    DistilledRule written(const SimpleRule& rule) const {
        DistilledRule distilled{text_of(rule), rule.in_words(terms_)};
        distilled.words[0] += sampler_.proviso(form_);
        return distilled;
    }
    Lineup table_with(const SimpleRule& rule) const { return with_first_seat(table_, text_of(rule)); }

    /// Returns a rule with one more line than the last, if that helps. Its merit is minus what it gives up in a game.
    RatedRule grow() {
        const std::vector<SimpleRule> longer = search_->longer(last_.rule, 1);
        if (longer.empty()) return last_;
        RatedRule best = rated(longer[0]);
        const SimpleRule refitted = search_->refitted(best.rule);
        if (text_of(refitted) != text_of(best.rule)) {
            if (RatedRule other = rated(refitted); other.merit > best.merit) best = std::move(other);
        }
        return last_ = best;
    }

    /// Plays the rule, and adds its decisions to those that the search goes by.
    RatedRule rated(const SimpleRule& rule) {
        constexpr std::size_t kSamplesPooled = 3;
        try {
            samples_.push_back(sample_of(table_with(rule)));
        } catch (const InputError&) {
            // Its turns or its games may never end.
            return {rule};
        }
        search_->use(samples_.back());
        const double loss = search_->loss(rule);
        if (samples_.size() > kSamplesPooled) samples_.pop_front();
        pool_ = {};
        for (const DecisionTable& sample : samples_) pool_.append(sample);
        search_->use(pool_);
        return {rule, -loss};
    }

  private:
    DecisionTable sample_of(const Lineup& table) {
        const std::uint64_t first = kFirstSampled + (std::uint64_t{samples_made_++} << 32);
        return sampler_.sample(form_, *appraiser_.prepare(table).matchup, {appraiser_.schedule(), first, decisions_});
    }

    const Appraiser& appraiser_;
    const Lineup& table_;
    const DecisionSampler& sampler_;
    RuleForm form_;
    std::vector<RuleTerm> terms_;
    std::uint64_t decisions_;
    std::uint32_t samples_made_ = 0;
    std::deque<DecisionTable> samples_;
    DecisionTable pool_;
    std::unique_ptr<RuleSearch> search_;
    RatedRule last_;
};

/// Tries rules in play, all on the same dice unless their results are exact.
class Trials {
  public:
    /// Each size of rule gets `work`. `longest` shows how much a trial takes.
    Trials(const Appraiser& appraiser, Fitting& fitting, const SimpleRule& longest, double work)
        : appraiser_(appraiser), fitting_(fitting) {
        const Workload load = appraiser.workload(appraiser.prepare(fitting.table_with(longest)));
        const double games =
            load.is_exact ? 0 : std::clamp(work / kUsualTrials / load.of_game, kFewestGames, kMostGamesOfTrial);
        games_ = static_cast<std::uint64_t>(games);
        trials_for_size_ = work / (load.of_set_up + games * load.of_game);
    }

    bool are_affordable() const { return trials_for_size_ >= kFewestTrials; }

    /// Returns the best of `fitted` and of `shorter` with a line more, after climbing from that to better neighbours.
    RatedRule best_from(const SimpleRule& fitted, const RatedRule& shorter) {
        trials_left_ += trials_for_size_;
        RatedRule best = rated(fitted);
        const auto try_each = [&](const std::vector<SimpleRule>& rules) {
            const double before = best.merit;
            for (const SimpleRule& rule : rules) {
                if (trials_left_ < 1) break;
                if (RatedRule other = rated(rule); other.merit > best.merit) best = std::move(other);
            }
            return best.merit > before;
        };
        if (!shorter.rule.lines.empty()) {
            fitting_.rated(shorter.rule);
            try_each({fitting_.search().refitted(shorter.rule)});
        }
        try_each(fitting_.search().longer(shorter.rule, kAdditionsTried));
        // Each round goes on from the best so far, since the places of a rule seldom get in each other's way.
        for (bool has_climbed = true; has_climbed;) {
            has_climbed = false;
            for (std::size_t i = 0; i < fitting_.search().neighbours(best.rule).size(); ++i)
                has_climbed |= try_each({fitting_.search().neighbours(best.rule)[i]});
        }
        return best.merit > shorter.merit ? best : shorter;
    }

  private:
    RatedRule rated(const SimpleRule& rule) {
        const Lineup table = fitting_.table_with(rule);
        const auto [known, is_new] = merits_.try_emplace(table.strategies[0], -HUGE_VAL);
        if (is_new) {
            trials_left_ -= 1;
            try {
                known->second =
                    appraiser_.appraise(appraiser_.prepare(table), games_ == 0 ? kFewestGames : games_, kFirstTried)
                        .merit;
            } catch (const InputError&) {
                // Its turns or its games may never end.
            }
        }
        return {rule, known->second};
    }

    const Appraiser& appraiser_;
    Fitting& fitting_;
    std::uint64_t games_ = 0;
    double trials_for_size_ = 0;
    double trials_left_ = 0;
    std::map<std::string, double> merits_;
};

}  // namespace

std::vector<DistilledRule> distill(const Appraiser& appraiser, const Lineup& table, int lines, double effort) {
    const std::unique_ptr<const DecisionSampler> sampler = appraiser.sampler(table);
    const std::vector<RuleForm> forms = sampler->forms(*appraiser.prepare(table).matchup);
    if (forms.empty()) return {};
    std::deque<Fitting> fittings;
    for (const RuleForm form : forms)
        fittings.emplace_back(appraiser, table, *sampler, form, effort / static_cast<double>(forms.size()));

    Phase phase("distilling", 2 * lines);
    std::vector<std::pair<RatedRule, Fitting*>> best;
    for (int size = 0; size < lines; ++size) {
        phase.report(size);
        best.push_back(best.empty() ? std::pair<RatedRule, Fitting*>() : best.back());
        for (Fitting& fitting : fittings) {
            if (size >= kSizeThatShows && fitting.merit() < kHopelessLoss * best.back().first.merit) continue;
            if (RatedRule grown = fitting.grow(); grown.merit > best.back().first.merit)
                best.back() = {std::move(grown), &fitting};
        }
        if (best.back().second == nullptr) return {};
    }

    // The sizes at which the form of the longest rule is best are tried in play.
    Fitting* const main = best.back().second;
    Trials trials(appraiser, *main, best.back().first.rule, effort * kWorkOfTrials / lines);
    RatedRule shorter;
    std::vector<DistilledRule> rules;
    for (auto& [fitted, fitting] : best) {
        phase.report(static_cast<double>(lines + rules.size()));
        if (fitting == main && trials.are_affordable()) fitted = shorter = trials.best_from(fitted.rule, shorter);
        rules.push_back(fitting->written(fitted.rule));
    }
    return rules;
}

}  // namespace dicelab
