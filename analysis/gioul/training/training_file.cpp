#include "analysis/gioul/training/training_file.h"

#include "base/errors.h"
#include "base/text.h"
#include "base/text_file.h"
#include "strategies/gioul/expert/network_file.h"
#include "strategies/sealed_file.h"

namespace dicelab::gioul {
namespace {

constexpr FileKind kCheckpoint{"training checkpoint", 2,
                               "Repeat the command that wrote it, or delete it to train from the beginning"};

/// These define the layout of the file, for writing and for reading: `visit` gets a span of each run of numbers.
template <class State, class Visit>
void for_each_field_of_learner(State& state, Visit visit) {
    for (auto* parameters : {&state.parameters, &state.mean, &state.mean_square}) visit(std::span(parameters->values));
    visit(std::span(&state.steps, 1));
}

template <class State, class Visit>
void for_each_field_of_progress(State& state, Visit visit) {
    const auto each = [&](auto&... numbers) { (visit(std::span(&numbers, 1)), ...); };
    each(state.learner.games, state.errors.squared_error, state.errors.examples);
    for (auto& point : state.curve) {
        each(point.games_trained, point.errors.squared_error, point.errors.examples);
        for (auto* sample : {&point.wins, &point.net_points}) each(sample->sets, sample->mean, sample->scatter);
    }
}

/// Version 1 has no rows for blocks and one head. It lists the rows slice by slice, and the head input by input.
Parameters read_parameters_of_version_1(BodyReader& body) {
    constexpr int kSliceOfFile = 64;
    Parameters parameters;
    for (int first = 0; first < kSums; first += kSliceOfFile) {
        for (int row = 0; row < kFirstBlockRow; ++row)
            body.numbers(std::span(&parameters.values[Parameters::place_of_row(row) + first], kSliceOfFile));
    }
    const auto read_layer = [&](int inputs, int units, auto place_of) {
        for (int input = 0; input <= inputs; ++input) {
            for (int unit = 0; unit < units; ++unit) {
                const auto value = body.number<float>();
                for (int head = 0; head < kHeads; ++head) parameters.values[place_of(head, unit) + input] = value;
            }
        }
    };
    read_layer(kHiddenInputs, kHiddenUnits, Parameters::place_of_unit);
    read_layer(kHiddenUnits, kOutputs, Parameters::place_of_output);
    return parameters;
}

/// A network has another checksum in each format version, so version 1 can only be held to the other settings.
std::string without_checksum(std::string_view settings) {
    constexpr std::string_view kBefore = "from network ";
    std::string text(settings);
    const std::size_t start = text.find(kBefore);
    if (start == std::string::npos) return text;
    return text.replace(start, text.find_first_not_of("0123456789abcdef", start + kBefore.size()) - start,
                        "from a network");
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
    const auto write = [&](auto numbers) { body.numbers(numbers); };
    for_each_field_of_learner(state.learner, write);
    for_each_field_of_progress(state, write);
    OutputFile file(path);
    file.write(body.seal(kCheckpoint));
    file.commit();
}

TrainingState load_training(const std::string& path, std::string_view settings) {
    const std::string bytes = read_file(path, kLargestSealedFile);
    BodyReader body(kCheckpoint, path, bytes);
    TrainingState state{.learner = {}, .has_only_weights = body.version() == 1};
    if (const std::string saved = body.text();
        state.has_only_weights ? without_checksum(saved) != without_checksum(settings) : saved != settings) {
        body.refuse(fmt::format("it is of another run ({}) than this ({})", printable(saved), settings));
    }
    state.curve.resize(body.number<std::uint8_t>());
    const auto read = [&](auto numbers) { body.numbers(numbers); };
    if (state.has_only_weights) {
        state.learner.parameters = read_parameters_of_version_1(body);
        // The optimiser's two averages follow. They begin anew, since the new weights have none.
        for (int average = 0; average < 2; ++average) read_parameters_of_version_1(body);
    } else {
        for_each_field_of_learner(state.learner, read);
    }
    for_each_field_of_progress(state, read);
    body.require_end();
    return state;
}

}  // namespace dicelab::gioul
