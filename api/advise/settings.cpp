#include "api/advise/settings.h"

#include "api/options.h"

namespace dicelab::api {
namespace {

constexpr std::uint64_t kMostRollouts = 1'000'000;

const auto kCandidates = whole_option(
    {"candidates", "N", "how many plays to try", std::to_string(AdviceSettings().candidates)}, 1, kMostCandidates);
const auto kPrecisionOfAdvice =
    real_option({"precision", "H", "stop once the win rates are known within H either way"}, 0, 1);
const Typed<std::uint64_t> kRollouts{
    {"games", "N",
     "games to play out from each (default 1k in Gioul, or else by their length); 0 for the network's opinion"},
    [](auto& flag, auto& text) { return to_whole(text) == 0U ? 0 : parse_count(flag, text, kMostRollouts); }};

}  // namespace

Options advice_options() {
    return {kCandidates,
            kRollouts,
            kPrecisionOfAdvice,
            {"keep-luck", "", "count plain results, without subtracting the luck of the dice"},
            kSeed,
            kConfidence,
            kNetwork};
}

AdviceSettings read_advice_settings(const Arguments& arguments) {
    const std::optional<double> precision = arguments.given(kPrecisionOfAdvice);
    const std::uint64_t games = arguments.given(kRollouts).value_or(precision ? kMostRollouts : AdviceSettings().games);
    if (precision && games == 0)
        throw InputError("--precision needs games, and --games 0 plays none").about("precision");
    return {.candidates = static_cast<std::size_t>(arguments[kCandidates]),
            .games = games,
            .seed = arguments[kSeed],
            .confidence = arguments[kConfidence],
            .subtract_luck = !arguments.has("keep-luck"),
            .precision = precision};
}

}  // namespace dicelab::api
