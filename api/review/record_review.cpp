#include "api/review/record_review.h"

#include <algorithm>
#include <cmath>

#include "api/family.h"
#include "api/options.h"
#include "api/summary/wording.h"

namespace dicelab::api {
namespace {

std::string player_name(const RecordReview& review, int seat) {
    return fmt::format("Player {}{}", seat + 1,
                       review.names[seat].empty() ? "" : " (" + printable(review.names[seat]) + ")");
}

bool is_blunder(const RecordReview& review, const JudgedPlay& play) {
    return review.unit.empty() && play.loss >= kBlunder;
}

std::string describe_player(const RecordReview& review, int seat) {
    double loss = 0;
    double luck = 0;
    double variance = 0;
    int decisions = 0;
    int blunders = 0;
    for (const JudgedPlay& play : review.plays) {
        if (play.seat != seat) continue;
        loss += play.loss;
        luck += play.luck;
        variance += play.variance_of_luck;
        decisions += play.had_choice ? 1 : 0;
        blunders += is_blunder(review, play) ? 1 : 0;
    }
    if (decisions == 0 && variance == 0) return fmt::format("{} had no decision.\n", player_name(review, seat));
    const double scale = review.unit.empty() ? 100 : 1;
    return fmt::format(
        "{} gave up {:.1f} {} in {} decision{}{}. The luck was {:+.1f}; two times in three, fair dice keep that within "
        "{:.1f} of 0.\n",
        player_name(review, seat), scale * loss,
        !review.unit.empty()  ? review.unit
        : review.match.to > 0 ? "percentage points of match chance"
                              : "percentage points of win chance",
        decisions, decisions == 1 ? "" : "s",
        review.unit.empty() ? fmt::format(", with {} blunder{}", blunders, blunders == 1 ? "" : "s") : "", scale * luck,
        scale * std::sqrt(variance));
}

std::string describe_blunders(const RecordReview& review) {
    constexpr std::size_t kMostShown = 5;
    std::vector<const JudgedPlay*> blunders;
    for (const JudgedPlay& play : review.plays) {
        if (is_blunder(review, play)) blunders.push_back(&play);
    }
    std::stable_sort(blunders.begin(), blunders.end(), [](auto a, auto b) { return a->loss > b->loss; });
    blunders.resize(std::min(blunders.size(), kMostShown));
    std::string text;
    for (const JudgedPlay* play : blunders) {
        text += fmt::format("- Blunder in {}turn {}, player {}{}: {} loses {:.1f} percentage points against {}.\n",
                            review.plays.back().game_number > 1 ? fmt::format("game {}, ", play->game_number) : "",
                            play->turn, play->seat + 1, play->roll.empty() ? "" : ", with " + printable(play->roll),
                            printable(play->shown_choice), 100 * play->loss, printable(play->shown_best));
    }
    return text;
}

std::string describe_dice(const RecordReview& review) {
    constexpr double kSuspicious = 0.01;
    constexpr std::ptrdiff_t kFewRolls = 300;
    const auto oddest = review.dice.oddest();
    if (!oddest) return "";
    const auto rolls = std::count_if(review.plays.begin(), review.plays.end(),
                                     [](const JudgedPlay& play) { return !play.roll.empty(); });
    const std::string count =
        fmt::format("{} came {}, where {:.1f} are expected", printable(oddest->what),
                    oddest->times == 1 ? "once" : fmt::format("{} times", oddest->times), oddest->expected);
    if (oddest->chance < kSuspicious) {
        return fmt::format(
            "The dice do not look fair: in {} rolls, {}. Fair dice show anything as odd in fewer than 1 of {} "
            "records.\n",
            rolls, count, with_commas(static_cast<std::uint64_t>(1 / std::max(oddest->chance, 1e-9))));
    }
    return fmt::format("The dice look fair. The oddest count in {} roll{} is that {} (p = {:.2f}).{}\n", rolls,
                       rolls == 1 ? "" : "s", count, oddest->chance,
                       rolls < kFewRolls ? " So few rolls would show only a gross bias." : "");
}

GameRecordFile read_record_option(const Arguments& arguments) {
    if (!arguments.strategies.empty())
        throw InputError("review takes a strategy or --record, not both; leave out {}", quote(arguments.strategies[0]))
            .about("strategies");
    for (const char* option : {"kinds", "top", "first"})
        arguments.exclude(option, "record", "it is for the review of a strategy");
    return arguments.read("record", [&](auto& path) {
        return read_game_record(path, arguments.resources().files.read(path, kLargestGameRecord));
    });
}

}  // namespace

void write_record_review(const RecordReview& review, const Arguments& arguments, const RowSink& rows) {
    const std::string rules = read_rules(arguments).text();
    for (const JudgedPlay& play : review.plays) {
        Row row;
        row.count("turn", play.turn)
            .count("player", play.seat + 1)
            .label("roll", play.roll)
            .label(review.choice_column, play.choice)
            .label("best", play.best)
            .real("loss", play.loss)
            .real("luck", play.luck)
            .flag("blunder", review.unit.empty() ? std::optional(is_blunder(review, play)) : std::nullopt);
        rows.write(row.add(play.situation)
                       .count("game_number", play.game_number)
                       .label("strategy", review.names[play.seat])
                       .label("game", arguments.game().info().name)
                       .add("rules", rules));
    }
}

std::string describe_record_review(const RecordReview& review) {
    std::string text;
    for (std::size_t seat = 0; seat < review.names.size(); ++seat)
        text += describe_player(review, static_cast<int>(seat));
    text += describe_blunders(review) + describe_dice(review);
    return text + (review.is_exact ? "The judge is optimal play.\n"
                                   : "The judge is the learned player, so the figures are estimates.\n");
}

RecordReview review_record(const GameRecordFile& record, const Arguments& arguments, const Variant& variant,
                           const Evaluator& evaluator) {
    RecordJudge judge(variant, evaluator);
    family_of(arguments).analysis().read_record(record, judge);
    return std::move(judge.review);
}

Task prepare_record_review(const Arguments& arguments) {
    const GameRecordFile record = read_record_option(arguments);
    const int players = read_players_of_position(arguments, family_of(arguments).analysis().players_in(record));
    const auto variant = read_variant(arguments, players);
    RecordReview review = review_record(record, arguments, *variant, *read_evaluator(arguments, *variant));
    arguments.resources().release();
    arguments.pass_on_warnings();
    return [review = std::move(review), arguments, outputs = std::make_shared<Outputs>(arguments)] {
        write_record_review(review, arguments, outputs->rows("output"));
        outputs->commit();
        arguments.call().tell(describe_record_review(review));
    };
}

}  // namespace dicelab::api
