#include "api/page/page.h"

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "analysis/version.h"
#include "api/options.h"

namespace dicelab::api {
namespace {

std::string for_shell(const std::string& word) {
    const auto is_plain = [](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
               std::string_view("_-+=:,./%@").find(c) != std::string_view::npos;
    };
    if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    return quoted + "'";
}

}  // namespace

Option html_option() {
    return {"html", "FILE", "write the findings, charts and tables as one page", "", Option::Takes::file};
}

std::string command_line(const Arguments& arguments, std::optional<std::uint64_t> seed) {
    std::string line = "dicelab " + arguments.command().name;
    if (!arguments.game_name.empty()) line += " " + for_shell(arguments.game_name);
    for (const auto* words : {&arguments.strategies, &arguments.inputs}) {
        for (const std::string& word : *words) line += " " + for_shell(word);
    }
    for (const Option& option : arguments.command().options) {
        const bool is_idle = find_option(options_of_every_call(), option.name) != nullptr ||
                             option.name == "checkpoint" || option.takes == Option::Takes::file;
        if (is_idle || !arguments.has(option.name)) continue;
        if (option.is_flag()) line += " --" + option.name;
        for (const std::string& value : arguments.list(option.name))
            line += fmt::format(" --{} {}", option.name,
                                option.name == "seed" && seed ? std::to_string(*seed) : for_shell(value));
    }
    return line;
}

Page::Page(const Arguments& arguments)
    : path_(arguments.path("html").value()),
      plotter_(reading("html", [&] { return Plotter(arguments.call().driver()); })) {}

Page::~Page() {
    std::error_code ignored;
    if (!scratch_.empty()) std::filesystem::remove_all(scratch_, ignored);
}

std::string Page::scratch_file(std::string_view ending) {
    if (scratch_.empty()) {
        std::string name = std::filesystem::temp_directory_path() / "dicelab-page-XXXXXX";
        if (mkdtemp(name.data()) == nullptr)
            throw RunError("cannot make the folder {}: {}", quote(name), std::generic_category().message(errno));
        scratch_ = name;
    }
    return scratch_ / fmt::format("{}{}", ++files_, ending);
}

std::string Page::keep_table(const std::function<void(const RowSink&)>& write_rows) {
    std::string name = scratch_file(".csv");
    OutputFile file(name);
    write_rows(file);
    file.commit();
    return name;
}

void Page::write(const std::string& title, const std::string& command) {
    using Json = nlohmann::json;
    constexpr std::size_t kLargestPage = std::size_t{1} << 30;
    Json page{{"title", title}, {"command", command}, {"version", version()}, {"sections", Json::array()}};
    for (const Section& section : sections_) {
        Json sheets = Json::array();
        for (const Section::Sheet& sheet : section.sheets)
            sheets.push_back({{"csv", sheet.csv}, {"options", sheet.plot_options}});
        page["sections"].push_back({{"title", section.title},
                                    {"findings", section.findings},
                                    {"command", section.command},
                                    {"sheets", sheets}});
    }
    const std::string description = scratch_file(".json");
    OutputFile described(description);
    described.write(page.dump(-1, ' ', false, Json::error_handler_t::replace));
    described.commit();

    const std::string drawn = scratch_file(".html");
    if (!plotter_.draw_page(description, drawn))
        throw RunError("every CSV is complete, but the page {} could not be made", quote(path_));
    OutputFile file(path_);
    file.write(read_file(drawn, kLargestPage));
    file.commit();
}

}  // namespace dicelab::api
