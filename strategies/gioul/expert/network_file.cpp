#include "strategies/gioul/expert/network_file.h"

#include <algorithm>
#include <cstdlib>

#include "base/text_file.h"
#include "strategies/gioul/expert/embedded.h"
#include "strategies/sealed_file.h"

namespace dicelab::gioul {
namespace {

/// The version changes with the inputs or the shape of the network.
constexpr FileKind kNetworkFile{"network", 2, "Give a file that 'dicelab train --save' wrote"};

/// These call `visit` with each array of weights, in the order of the file.
template <class AnyHead, class Visit>
void for_each_array_of_head(AnyHead& head, Visit visit) {
    visit(head.hidden);
    visit(head.hidden_bias);
    for (auto& row : head.output) visit(row);
    visit(head.output_bias);
}

template <class AnyWeights, class Visit>
void for_each_array(AnyWeights& weights, Visit visit) {
    for (auto& row : weights.rows) visit(row);
    for (auto& head : weights.heads) for_each_array_of_head(head, visit);
}

}  // namespace

std::string to_bytes(const Network& network) {
    BodyWriter body;
    body.text(network.rules);
    body.number(network.games);
    for_each_array(network.weights, [&](std::span<const std::int16_t> values) { body.numbers(values); });
    return body.seal(kNetworkFile);
}

std::shared_ptr<const Network> parse_network(const std::string& name, std::string_view bytes, bool is_of_expert) {
    BodyReader body(kNetworkFile, name, bytes);
    auto network = std::make_shared<Network>();
    network->is_of_expert = is_of_expert;
    network->rules = body.text();
    network->games = body.number<std::uint64_t>();
    const auto read = [&](std::span<std::int16_t> values) {
        body.numbers(values);
        if (std::any_of(values.begin(), values.end(),
                        [](int weight) { return std::abs(weight) > kLargestNetworkWeight; })) {
            body.refuse("it has a weight that is too large");
        }
    };
    NetworkWeights& weights = network->weights;
    if (body.version() == 1) {
        // This version has no rows for blocks, and one head for all positions.
        for (Sums& row : std::span(weights.rows).first(kFirstBlockRow)) read(row);
        for_each_array_of_head(weights.heads[0], read);
        std::fill(weights.heads.begin() + 1, weights.heads.end(), weights.heads[0]);
    } else {
        for_each_array(weights, read);
    }
    body.require_end();
    return network;
}

std::shared_ptr<const Network> load_network(const std::string& path) {
    return parse_network(path, read_file(path, kLargestSealedFile));
}

std::shared_ptr<const Network> built_in_network(Direction direction) {
    if (direction == Direction::opposite) {
        static const auto gioul = parse_network("expert", embedded::gioul(), true);
        return gioul;
    }
    static const auto gul_bara = parse_network("expert", embedded::gul_bara(), true);
    return gul_bara;
}

}  // namespace dicelab::gioul
