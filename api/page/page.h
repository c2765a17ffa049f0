// `--html` gathers results on one page, which `dicelab-plot` lays out.
#pragma once

#include <set>

#include "api/outputs.h"
#include "api/page/plotter.h"
#include "api/report/findings.h"

namespace dicelab::api {

Option html_option();

/// Returns the command as a shell takes it, without the options that cannot change a result. `seed` stands in for
/// `--seed random`.
std::string command_line(const Arguments& arguments, std::optional<std::uint64_t> seed = {});

class Page {
  public:
    /// A brief opens the page of a report, and its method closes it.
    struct Brief {
        std::string summary;
        std::vector<std::string> rules;
        std::vector<Finding> findings;
        std::vector<std::string> method;
    };

    struct Section {
        struct Sheet {
            std::string csv;
            std::vector<std::string> plot_options{};
            std::string result{};  ///< This is the study's main CSV, if the chart takes its captions from there.
        };

        std::string title;  ///< It is empty if the page has no other section.
        std::string findings;
        std::string command;
        std::vector<Sheet> sheets;
        std::optional<Brief> brief{};
    };

    /// Throws an InputError if there is no plotter. The file of `--html` must be claimed elsewhere.
    explicit Page(const Arguments& arguments);
    ~Page();
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;

    /// Writes a table to a file that lasts as long as the page, and returns its name.
    std::string keep_table(const std::function<void(const RowSink&)>& write_rows);
    void add(Section section) { sections_.push_back(std::move(section)); }
    /// Keeps off the page the folders of the files that this study names and has read.
    void note_paths(const Arguments& arguments);

    /// Writes the page. A page of several sections gets a title and the command that repeats them all. Throws a
    /// RunError if it fails.
    void write(const std::string& title = {}, const std::string& command = {});

  private:
    std::string scratch_file(std::string_view ending);
    std::string without_folders(std::string text) const;
    std::string copy_without_folders(const std::string& csv);

    std::string path_;
    Plotter plotter_;
    std::vector<Section> sections_;
    // A page that is sent on must not show these folders. Inner ones come first.
    std::set<std::string, std::greater<>> folders_;
    std::filesystem::path scratch_;  // It is empty until it is needed.
    int files_ = 0;
};

}  // namespace dicelab::api
