#include "strategies/gioul/expert/network_file.h"

#include <algorithm>
#include <cstdlib>

#include "base/text_file.h"
#include "strategies/gioul/expert/embedded.h"
#include "strategies/sealed_file.h"

namespace dicelab::gioul {
namespace {

/// The version changes with the inputs or the shape of the network.
constexpr FileKind kNetworkFile{"network", 1, "Give a file that 'dicelab train --save' wrote"};

/// Calls `visit` with each array of weights, in the order of the file.
template <class AnyWeights, class Visit>
void for_each_array(AnyWeights& weights, Visit visit) {
    for (auto& row : weights.rows) visit(row);
    visit(weights.hidden);
    visit(weights.hidden_bias);
    for (auto& row : weights.output) visit(row);
    visit(weights.output_bias);
}

}  // namespace

std::string to_bytes(const Network& network) {
    BodyWriter body;
    body.text(network.rules);
    body.number(network.games);
    for_each_array(network.weights, [&](std::span<const std::int16_t> values) { body.numbers(values); });
    return body.seal(kNetworkFile);
}

std::shared_ptr<const Network> parse_network(const std::string& name, std::string_view bytes) {
    BodyReader body(kNetworkFile, name, bytes);
    auto network = std::make_shared<Network>();
    network->rules = body.text();
    network->games = body.number<std::uint64_t>();
    for_each_array(network->weights, [&](std::span<std::int16_t> values) {
        body.numbers(values);
        if (std::any_of(values.begin(), values.end(),
                        [](int weight) { return std::abs(weight) > kLargestNetworkWeight; })) {
            body.refuse("it has a weight that is too large");
        }
    });
    body.require_end();
    return network;
}

std::shared_ptr<const Network> load_network(const std::string& path) {
    return parse_network(path, read_file(path, kLargestSealedFile));
}

std::shared_ptr<const Network> built_in_network(Direction direction) {
    if (direction == Direction::opposite) {
        static const auto gioul = parse_network("expert", embedded::gioul());
        return gioul;
    }
    static const auto gul_bara = parse_network("expert", embedded::gul_bara());
    return gul_bara;
}

}  // namespace dicelab::gioul
