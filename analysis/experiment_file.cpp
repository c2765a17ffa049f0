#include "analysis/experiment_file.h"

#include <algorithm>

#include "sim/errors.h"
#include "sim/text.h"
#include "strategies/text_file.h"

// toml++ asserts on some malformed input that it would otherwise go on to report.
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_MAX_NESTED_VALUES 16
#define TOML_ENABLE_FORMATTERS 0
#ifdef NDEBUG
#undef NDEBUG
#endif
#include <toml++/toml.h>

namespace dicelab {
namespace {

using Keys = std::map<std::string, KeyShape>;
using Item = std::pair<const toml::key*, const toml::node*>;

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
    std::vector<std::string> keys;
    keys.reserve(map.size());
    for (const auto& entry : map) keys.push_back(entry.first);
    return keys;
}

/// toml++ sorts keys by name.
std::vector<Item> in_file_order(const toml::table& table) {
    std::vector<Item> items;
    for (const auto& entry : table) items.emplace_back(&entry.first, &entry.second);
    std::sort(items.begin(), items.end(),
              [](const Item& a, const Item& b) { return a.first->source().begin < b.first->source().begin; });
    return items;
}

class Reader {
  public:
    Reader(const std::string& name, const ExperimentSchema& schema) : name_(name), schema_(schema) {}

    std::vector<ExperimentEntry> read(const std::string& text) {
        require_shallow_keys(text);
        toml::table root;
        try {
            root = toml::parse(text);
        } catch (const toml::parse_error& error) {
            const bool is_path = error.description().find("escape") != std::string_view::npos;
            refuse(error.source().begin.line,
                   printable(error.description()) + (is_path ? ". Put a Windows path in single quotes, or use /" : ""));
        }
        for (const auto& [key, node] : in_file_order(root)) read_section(*key, *node);
        if (entries_.empty()) refuse(1, "there is no study; add a table such as [run.mine]");
        std::stable_sort(entries_.begin(), entries_.end(),
                         [](const auto& a, const auto& b) { return a.line < b.line; });
        std::map<std::string, std::size_t> lines;
        for (ExperimentEntry& entry : entries_) {
            if (const auto [first, is_new] = lines.emplace(entry.name, entry.line); !is_new) {
                refuse(entry.line,
                       fmt::format("the name {} is already used on line {}", quote(entry.name), first->second));
            }
            for (const auto& setting : defaults_) {
                if (schema_.at(entry.kind).contains(setting.first)) add_default(setting.first, setting.second, entry);
            }
        }
        return entries_;
    }

  private:
    [[noreturn]] void refuse(std::size_t line, const std::string& cause) const {
        throw InputError("{}, line {}: {}", printable(name_), line, cause);
    }

    /// Rules are merged by name, and belong to the default game.
    void add_default(const std::string& key, const Setting& standard, ExperimentEntry& entry) const {
        const auto game = entry.settings.find("game");
        const bool has_other_game =
            game != entry.settings.end() && defaults_.contains("game") &&
            canonical_name(game->second.values[0]) != canonical_name(defaults_.at("game").values[0]);
        if (key == "rules" && has_other_game) return;
        const auto [own, is_new] = entry.settings.emplace(key, standard);
        if (is_new || key != "rules") return;
        const auto name_of = [](std::string_view rule) { return canonical_name(rule.substr(0, rule.find('='))); };
        std::vector<std::string>& rules = own->second.values;
        for (const std::string& rule : standard.values) {
            if (std::none_of(rules.begin(), rules.end(), [&](auto& other) { return name_of(other) == name_of(rule); }))
                rules.push_back(rule);
        }
    }

    /// toml++ recurses once for each part of a dotted key, with no limit of its own.
    void require_shallow_keys(std::string_view text) const {
        constexpr std::ptrdiff_t kMostDots = 1000;
        std::size_t number = 0;
        for (const std::string_view line : split(text, "\n")) {
            ++number;
            if (std::count(line.begin(), line.end(), '.') > kMostDots)
                refuse(number, fmt::format("a line may hold {} dots; break it up", kMostDots));
        }
    }

    std::string known(const toml::key& key, const std::vector<std::string>& names) const {
        if (const auto found = find_name(key.str(), names)) return names[*found];
        refuse(key.source().begin.line, fmt::format("unknown key {}.{} Accepted: {}", quote(key.str()),
                                                    suggestion(key.str(), names), join(names, ", ")));
    }

    void read_section(const toml::key& key, const toml::node& node) {
        std::vector<std::string> sections = keys_of(schema_);
        sections.emplace_back("defaults");
        const std::string kind = known(key, sections);
        if (kind == "defaults" && node.is_table()) {
            Keys all;
            for (const auto& keys : schema_) all.insert(keys.second.begin(), keys.second.end());
            defaults_ = read_settings(*node.as_table(), all);
            for (auto& setting : defaults_) setting.second.is_default = true;
            return;
        }
        const std::string form = fmt::format("write this as a table, [{}{}]", kind, kind == "defaults" ? "" : ".NAME");
        if (!node.is_table()) refuse(key.source().begin.line, form);
        for (const auto& [name, study] : in_file_order(*node.as_table())) {
            if (!study->is_table() || name->empty()) refuse(name->source().begin.line, "a study needs a name; " + form);
            entries_.push_back({kind, std::string(name->str()), name->source().begin.line,
                                read_settings(*study->as_table(), schema_.at(kind))});
        }
    }

    std::map<std::string, Setting> read_settings(const toml::table& table, const Keys& keys) const {
        std::map<std::string, Setting> settings;
        for (const auto& [key, node] : in_file_order(table)) {
            const std::string name = known(*key, keys_of(keys));
            const std::size_t line = key->source().begin.line;
            if (!settings.emplace(name, Setting{read_values(name, *node, keys.at(name)), line}).second)
                refuse(line, name + " is given twice; keep one");
        }
        return settings;
    }

    std::vector<std::string> read_values(const std::string& key, const toml::node& node, KeyShape shape) const {
        if (shape == KeyShape::flag) {
            if (!node.is_boolean()) refuse(node.source().begin.line, key + " must be true or false, without quotes");
            return {*node.value<bool>() ? "true" : "false"};
        }
        std::vector<std::string> values;
        if (shape == KeyShape::assignments && node.is_table()) {
            for (const auto& [name, value] : in_file_order(*node.as_table())) {
                // A closing semicolon makes semicolons the separator, so that an item may hold commas.
                values.push_back(fmt::format("{}={}{}", name->str(),
                                             join(read_values(key, *value, KeyShape::list), ";"),
                                             value->is_array() ? ";" : ""));
            }
        } else if (shape != KeyShape::value && node.is_array()) {
            for (const toml::node& item : *node.as_array()) values.push_back(read_value(key, item));
        } else {
            values.push_back(read_value(key, node));
        }
        return values;
    }

    std::string read_value(const std::string& key, const toml::node& node) const {
        if (node.is_integer()) return std::to_string(node.as_integer()->get());
        if (node.is_floating_point()) return fmt::format("{}", node.as_floating_point()->get());
        if (!node.is_string()) refuse(node.source().begin.line, key + " takes text in quotes or a number here");
        if (node.as_string()->get().find('\0') != std::string::npos)
            refuse(node.source().begin.line, key + " holds a null character");
        return node.as_string()->get();
    }

    const std::string& name_;
    const ExperimentSchema& schema_;
    std::map<std::string, Setting> defaults_;
    std::vector<ExperimentEntry> entries_;
};

}  // namespace

std::vector<ExperimentEntry> parse_experiment(std::string bytes, const std::string& name,
                                              const ExperimentSchema& schema) {
    return Reader(name, schema).read(decode_text(std::move(bytes), name));
}

}  // namespace dicelab
