// An option is declared once, with its type, its default and its help.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/text.h"

namespace dicelab::api {

/// This is what the help, the parser of a command line and an experiment's schema need to know of an option.
struct Option {
    enum class Takes : std::uint8_t {
        value,    ///< It takes one value, or none if it is a flag.
        values,   ///< It may be repeated.
        several,  ///< It may be repeated, and on a command line the words that follow it are values too.
        table,    ///< It names the file for a table. A library's caller may also just set it.
        file,     ///< It names the file for something else that is written.
    };

    std::string name;   ///< The name has no leading dashes.
    std::string value;  ///< The help calls the value by this name. It is empty for a flag.
    std::string help;

    /// This is the default as it would be typed. It is empty if there is none, or if it rests on other options.
    std::string default_value{};
    Takes takes = Takes::value;

    bool is_flag() const { return value.empty(); }
    bool repeats() const { return takes == Takes::values || takes == Takes::several; }
    bool is_written() const { return takes == Takes::table || takes == Takes::file; }
};

/// A typed option has a value that is more than a text. `Arguments` reads it as that type.
template <class Type>
struct Typed : Option {
    /// The parser gets the option's name with its dashes, and the text. It throws an InputError if the text is wrong.
    std::function<Type(const std::string& flag, const std::string& text)> parse;
};

inline Typed<int> whole_option(Option option, int least, int most) {
    return {std::move(option), [=](auto& flag, auto& text) { return parse_whole(flag, text, least, most); }};
}

/// A count is 1 or more, and may be written like 2.5M.
inline Typed<std::uint64_t> count_option(Option option, std::uint64_t most) {
    return {std::move(option), [=](auto& flag, auto& text) { return parse_count(flag, text, most); }};
}

/// The number must lie strictly between the bounds. An error shows `example`, if there is one.
inline Typed<double> real_option(Option option, double above, double below, const std::string& example = {}) {
    return {std::move(option), [=](const std::string& flag, const std::string& text) {
                return parse_real(example.empty() ? flag : flag + ", such as " + example + ",", text, above, below);
            }};
}

/// `names` has one for each value of the enumeration, in order.
template <class Enum>
Typed<Enum> named_option(Option option, const std::vector<std::string>& names) {
    return {std::move(option),
            [=](auto& flag, auto& text) { return static_cast<Enum>(require_name(flag, text, names)); }};
}

inline Option repeatable(std::string name, std::string value, std::string help) {
    return {std::move(name), std::move(value), std::move(help), "", Option::Takes::values};
}

inline Option table_option(std::string name, std::string help) {
    return {std::move(name), "FILE", std::move(help), "", Option::Takes::table};
}

inline Option file_option(std::string name, std::string help) {
    return {std::move(name), "FILE", std::move(help), "", Option::Takes::file};
}

using Options = std::vector<Option>;

/// Returns the options of all groups, in order. Of two with one name, the first stands.
Options combine(std::initializer_list<Options> groups);

/// Returns null if there is none of that name.
const Option* find_option(const Options& options, std::string_view name);

}  // namespace dicelab::api
