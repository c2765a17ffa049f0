#include "strategies/entrant.h"

#include "base/errors.h"
#include "base/text.h"

namespace dicelab {
namespace {

std::string_view kind_of(std::string_view text) { return text.substr(0, text.find(':')); }

}  // namespace

const std::string& Entrant::required_arguments(std::string_view example) const {
    if (!arguments || trim(*arguments).empty()) {
        throw InputError("the strategy {} needs more after a colon, as in {}", quote(text), example);
    }
    return *arguments;
}

void Entrant::require_no_arguments() const {
    if (arguments) throw InputError("the strategy {} takes no arguments; write {}", quote(text), quote(kind_of(text)));
}

Entrant parse_entrant(std::string_view text, std::string_view game, std::span<const std::string> kinds) {
    if (!is_utf8(text)) throw InputError("the strategy {} is not UTF-8 text", quote(text));
    for (std::size_t start = 0;;) {
        const std::string_view rest = text.substr(start);
        if (const auto kind = find_name(kind_of(rest), kinds)) {
            Entrant entrant{std::string(start == 0 ? text : text.substr(0, start - 1)), *kind, {}, std::string(rest)};
            if (trim(entrant.label).empty()) throw InputError("the label before '=' in {} is empty", quote(text));
            if (kind_of(rest) != rest) entrant.arguments = rest.substr(kind_of(rest).size() + 1);
            return entrant;
        }
        start = text.find('=', start) + 1;
        if (start == 0) break;
    }
    const std::string_view unknown = kind_of(text).substr(kind_of(text).rfind('=') + 1);
    throw InputError("unknown strategy {} for {}.{} Accepted: {}", quote(text), game, suggestion(unknown, kinds),
                     join(kinds, ", "));
}

}  // namespace dicelab
