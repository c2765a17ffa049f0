#include "analysis/gioul/training/training_file.h"

#include "base/errors.h"
#include "base/text.h"
#include "base/text_file.h"
#include "strategies/gioul/expert/network_file.h"
#include "strategies/sealed_file.h"

namespace dicelab::gioul {
namespace {

constexpr FileKind kCheckpoint{"training checkpoint", 1,
                               "Repeat the command that wrote it, or delete it to train from the beginning"};

/// Defines the layout of the file, for writing and for reading: `visit` gets a span of each run of numbers.
template <class State, class Visit>
void for_each_field(State& state, Visit visit) {
    for (auto* parameters : {&state.learner.parameters, &state.learner.mean, &state.learner.mean_square}) {
        for (auto& matrix : parameters->matrices) visit(std::span(matrix.data(), matrix.size()));
    }
    const auto each = [&](auto&... numbers) { (visit(std::span(&numbers, 1)), ...); };
    each(state.learner.games, state.errors.squared_error, state.errors.examples);
    for (auto& point : state.curve) {
        each(point.games_trained, point.errors.squared_error, point.errors.examples);
        for (auto* sample : {&point.wins, &point.net_points}) each(sample->sets, sample->mean, sample->scatter);
    }
}

}  // namespace

std::string describe_training(const TrainingSettings& settings, std::string_view rules, const Network* start) {
    return fmt::format("{} games, seed {}, learning rate {}, beam {}, from {}, {}", settings.games, settings.seed,
                       settings.learning_rate, settings.beam,
                       start != nullptr ? fmt::format("network {:08x}", checksum_in(to_bytes(*start))) : "scratch",
                       rules);
}

void save_training(const std::string& path, std::string_view settings, const TrainingState& state) {
    BodyWriter body;
    body.text(settings);
    body.number(static_cast<std::uint8_t>(state.curve.size()));
    for_each_field(state, [&](auto numbers) { body.numbers(numbers); });
    OutputFile file(path);
    file.write(body.seal(kCheckpoint));
    file.commit();
}

TrainingState load_training(const std::string& path, std::string_view settings) {
    const std::string bytes = read_file(path, kLargestSealedFile);
    BodyReader body(kCheckpoint, path, bytes);
    if (const std::string saved = body.text(); saved != settings) {
        body.refuse(fmt::format("it is of another run ({}) than this ({})", printable(saved), settings));
    }
    TrainingState state{{Parameters::zero()}};
    state.curve.resize(body.number<std::uint8_t>());
    for_each_field(state, [&](auto numbers) { body.numbers(numbers); });
    body.require_end();
    return state;
}

}  // namespace dicelab::gioul
