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

Option html_option() { return file_option("html", "write the findings, charts and tables as one page"); }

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
      plotter_(reading("html", [&] { return Plotter(arguments.call().frontend()); })) {
    note_paths(arguments);
}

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

/// A path that leads out of the current folder tells of the sender's machine, and is of no use on another one.
void Page::note_paths(const Arguments& arguments) {
    std::vector<std::string> paths = arguments.inputs;
    for (const auto& [path, sum] : arguments.resources().files.digests()) paths.push_back(path);
    for (const Option& option : arguments.command().options) {
        if (option.is_written() && arguments.text(option.name)) paths.push_back(*arguments.text(option.name));
    }
    for (const std::filesystem::path path : paths) {
        if (path.parent_path().has_relative_path() && (path.is_absolute() || *path.lexically_normal().begin() == ".."))
            folders_.insert(path.parent_path().string() + "/");
    }
}

std::string Page::without_folders(std::string text) const {
    for (const std::string& folder : folders_) {
        // A folder may also stand quoted for a shell or in CSV, or escaped in a summary.
        for (const std::string& form :
             {folder, replaced(folder, "'", R"('\'')"), replaced(folder, "\"", "\"\""), printable(folder)})
            text = replaced(std::move(text), form, "");
    }
    return text;
}

std::string Page::copy_without_folders(const std::string& csv) {
    if (folders_.empty()) return csv;
    std::string name = scratch_file(".csv");
    OutputFile file(name);
    file.write(without_folders(read_file(csv, std::filesystem::file_size(csv))));
    file.commit();
    return name;
}

void Page::write(const std::string& title, const std::string& command) {
    using Json = nlohmann::json;
    constexpr std::size_t kLargestPage = std::size_t{1} << 30;
    Json page{
        {"title", title}, {"command", without_folders(command)}, {"version", version()}, {"sections", Json::array()}};
    for (const Section& section : sections_) {
        Json sheets = Json::array();
        for (const Section::Sheet& sheet : section.sheets) {
            std::vector<std::string> options = sheet.plot_options;
            if (!sheet.result.empty()) options.push_back("--result=" + copy_without_folders(sheet.result));
            sheets.push_back({{"csv", copy_without_folders(sheet.csv)}, {"options", options}});
        }
        Json brief;
        if (section.brief) {
            brief = {{"summary", section.brief->summary},
                     {"rules", section.brief->rules},
                     {"findings", Json::array()},
                     {"method", Json::array()}};
            for (const Finding& finding : section.brief->findings)
                brief["findings"].push_back({{"question", finding.question},
                                             {"verdict", finding.verdict},
                                             {"detail", finding.detail},
                                             {"list", finding.list}});
            for (const std::string& sentence : section.brief->method)
                brief["method"].push_back(without_folders(sentence));
        }
        page["sections"].push_back({{"title", section.title},
                                    {"findings", without_folders(section.findings)},
                                    {"command", without_folders(section.command)},
                                    {"sheets", sheets},
                                    {"brief", brief}});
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
