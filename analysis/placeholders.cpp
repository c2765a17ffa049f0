#include "analysis/placeholders.h"

#include <algorithm>

#include "base/errors.h"
#include "base/text.h"

namespace dicelab {
namespace {

bool is_name(std::string_view text) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const auto may_follow = [&](char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-'; };
    return !text.empty() && is_letter(text.front()) && std::all_of(text.begin(), text.end(), may_follow);
}

/// Returns each name in braces, as a view into `text`.
std::vector<std::string_view> find_names(std::string_view text) {
    std::vector<std::string_view> names;
    for (auto open = text.find('{'); open != std::string_view::npos; open = text.find('{', open + 1)) {
        const auto close = text.find_first_of("{}", open + 1);
        if (close == std::string_view::npos || text[close] != '}') continue;
        if (const auto name = text.substr(open + 1, close - open - 1); is_name(name)) names.push_back(name);
    }
    return names;
}

}  // namespace

std::vector<Varied> parse_varied(std::span<const std::string> assignments, std::span<const std::string> texts) {
    std::vector<Varied> varied;
    std::vector<std::string> names;
    for (const std::string& assignment : assignments) {
        const auto equals = assignment.find('=');
        const std::string name(trim(std::string_view(assignment).substr(0, equals)));
        if (equals == std::string::npos || !is_name(name) || !is_utf8(assignment)) {
            throw InputError("--vary takes NAME=VALUES, with a name that begins with a letter, such as t=5..30; not {}",
                             quote(assignment));
        }
        if (find_name(name, names))
            throw InputError("the name {} is varied twice; give one --vary for it", quote(name));
        names.push_back(name);
        varied.push_back({name, assignment.substr(equals + 1)});
    }
    std::vector<std::string> used;
    for (const std::string& text : texts) {
        for (const std::string& name : placeholders(text)) {
            if (!find_name(name, names)) {
                throw InputError("{{{0}}} in {1} is never varied; add --vary {0}=VALUES", name, quote(text));
            }
            used.push_back(name);
        }
    }
    for (const std::string& name : names) {
        if (!find_name(name, used))
            throw InputError("{0} is varied but never used; write {{{0}}} where its values belong", name);
    }
    return varied;
}

std::vector<std::string> placeholders(std::string_view text) {
    const auto names = find_names(text);
    return {names.begin(), names.end()};
}

std::string fill(std::string_view text, std::span<const std::string> names, std::span<const std::string> values) {
    std::string filled;
    const char* copied = text.data();
    for (const std::string_view name : find_names(text)) {
        const auto which = find_name(name, names);
        if (!which) continue;
        filled.append(copied, name.data() - 1);
        copied = name.data() + name.size() + 1;
        // A power binds tighter than a sign.
        const bool needs_brackets =
            values[*which].starts_with('-') && trim(text.substr(copied - text.data())).starts_with('^');
        filled += needs_brackets ? "(" + values[*which] + ")" : values[*which];
    }
    return filled.append(copied, text.data() + text.size());
}

}  // namespace dicelab
