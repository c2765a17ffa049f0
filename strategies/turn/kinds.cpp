#include "strategies/turn/kinds.h"

#include "base/spreadsheet.h"
#include "base/text.h"
#include "strategies/expert_settings.h"
#include "strategies/turn/asking.h"
#include "strategies/turn/exact/best_play.h"
#include "strategies/turn/expert/expert.h"
#include "strategies/turn/expert/learned_play.h"
#include "strategies/turn/expert/learner.h"
#include "strategies/turn/heuristics.h"
#include "strategies/turn/lasting/sheet_play.h"
#include "strategies/turn/lasting/sheet_table.h"
#include "strategies/turn/table_file.h"
#include "strategies/turn/tabled_guest.h"
#include "strategies/turn/terms.h"

namespace dicelab::turn {
namespace {

enum KindPlace : std::uint8_t {
    kThresholdKind,
    kRandomKind,
    kOptimalKind,
    kStopIfKind,
    kTableKind,
    kPluginKind,
    kBotKind,
    kMaximizeKind,
    kExpertKind,
    kNetworkKind
};

int read_threshold(const StrategyRequestFor<Rules>& request) {
    const Entrant& entrant = request.entrant;
    const int points = parse_whole("the points in " + quote(entrant.text), entrant.required_arguments("threshold:15"),
                                   0, kLargestAmount);
    if (const int unit = request.rules->graph->unit; request.rules->is_plain_built_in && points % unit != 0) {
        request.resources.warnings.add(
            fmt::format("threshold:{} counts points, not dice. A die is worth {}, so it plays as threshold:{}", points,
                        unit, (points / unit + 1) * unit));
    }
    return points;
}

std::shared_ptr<const Strategy> make_solved(const Variant& variant, Resources& resources) {
    if (!variant.rules()->lasting) return make_best_play(shared_solution(variant.rules(), variant.start(), resources));
    return std::make_shared<SheetBestPlay>(shared_sheet_solution(variant.rules(), variant.first_state(0), resources));
}

struct ExpertSettings {
    double level = kLevels;
    double effort = 1;

    /// Returns the share of choices that are made at random. Even steps in that are about even steps in rating.
    double slips() const { return 0.9 * (kLevels - level) / (kLevels - 1); }
};

ExpertSettings read_expert_settings(const std::optional<std::string>& text, const Entrant& entrant,
                                    const std::vector<std::string>& names) {
    ExpertSettings settings;
    for (const auto& [name, value] : text ? parse_settings(*text, entrant.text, names, "level=3") : Settings()) {
        const std::string what = fmt::format("{} in {}", name, quote(entrant.text));
        name == "level" ? settings.level = parse_level(what, value) : settings.effort = parse_effort(what, value);
    }
    return settings;
}

/// One who plays alone has nothing to learn where the game is quick to solve.
std::shared_ptr<const Strategy> make_expert(const StrategyRequestFor<Rules>& request, const Variant& variant) {
    const ExpertSettings settings =
        read_expert_settings(request.entrant.arguments, request.entrant, {"level", "effort"});
    Resources& resources = request.resources;
    const bool is_solved = request.players == 1 && variant.can_be_solved(Patience::little, resources);
    if (is_solved) resources.notes.add("expert plays optimally here, since the game for one is quick to solve.\n");
    return with_slips(is_solved ? make_solved(variant, resources)
                                : make_learned_play(shared_expert(variant, settings.effort, resources)),
                      settings.slips());
}

std::shared_ptr<const Strategy> make_from_network(const StrategyRequestFor<Rules>& request, const Variant& variant) {
    const auto [path, text] = NetworkArguments(request.entrant);
    const ExpertSettings settings = read_expert_settings(text, request.entrant, {"level"});
    return with_slips(make_learned_play(shared_network(variant, path, request.resources)), settings.slips());
}

std::shared_ptr<const Strategy> make_optimal(const StrategyRequestFor<Rules>& request, const Variant& variant) {
    const std::optional<std::string>& arguments = request.entrant.arguments;
    if (!arguments) return make_solved(variant, request.resources);
    const std::string settings = canonical_name(*arguments);
    if (split(settings, "=") != std::vector<std::string_view>{"goal", "points"}) {
        throw InputError("the strategy {} is unknown; write optimal or optimal:goal=points",
                         quote(request.entrant.text));
    }
    if (request.rules->lasting) return make_lone_play(request.rules, variant.first_state(0), request.resources);
    return make_most_points(*request.rules, request.resources);
}

}  // namespace

std::vector<HelpEntry> kind_topics() {
    return {{"threshold:P", "stops when the turn is worth P points or more"},
            {"random", "any allowed choice, each equally likely"},
            {"optimal[:goal=points]",
             "exact best play, where the game can be solved; or the best mean points a turn, at any size"},
            {"stop-if:EXPRESSION", "stops when the expression is true"},
            {"table:FILE", "a policy in CSV, as solve --policy writes it"},
            {"plugin:FILE.so[,ARGS]", "a shared library behind dicelab_plugin.h"},
            {"bot:COMMAND", "another program, asked in JSON lines"},
            {"maximize:EXPRESSION", "takes the choice after which the expression is highest"},
            {"expert[:SETTINGS]", "a player that learns the game when first needed. Settings: level=1 to 5, effort=N"},
            {"network:FILE[,level=N]", "the same with a network from 'dicelab train'"}};
}

bool is_outsider(const Entrant& entrant) { return entrant.kind == kPluginKind || entrant.kind == kBotKind; }

std::shared_ptr<const Strategy> make_strategy(const StrategyRequestFor<Rules>& request, const Variant& variant) {
    const Entrant& entrant = request.entrant;
    const Rules& rules = *request.rules;
    if (rules.lowest_wins && (entrant.kind == kThresholdKind || entrant.kind == kStopIfKind)) {
        throw InputError(
            "{} does not suit winner=lowest, where a bust's 0 is the best score; use maximize:, such as "
            "maximize:-gain, or optimal:goal=points",
            quote(entrant.text));
    }
    switch (entrant.kind) {
        case kThresholdKind: return make_threshold(read_threshold(request));
        case kRandomKind: entrant.require_no_arguments(); return make_random();
        case kOptimalKind: return make_optimal(request, variant);
        case kStopIfKind:
            return make_stop_if(entrant.required_arguments("'stop-if:points >= 15'"), rules, request.players);
        case kTableKind: {
            const std::string& path = entrant.required_arguments("table:policy.csv");
            return (rules.lasting ? read_sheet_table : read_table)(
                path, request.resources.files.read(path, kLargestSheet), request.rules, request.players);
        }
        case kPluginKind:
            if (entrant.guest && entrant.guest->is_tabled && !rules.lasting)
                return make_tabled(*entrant.guest, request);
            return make_asking(load_plugin(request), rules);
        case kExpertKind: return make_expert(request, variant);
        case kNetworkKind: return make_from_network(request, variant);
        case kBotKind: return make_asking(make_bot(request), rules);
        default:
            return make_maximize(entrant.required_arguments("'maximize:gain - 100 * bust_chance'"), rules,
                                 request.players);
    }
}

}  // namespace dicelab::turn
