// The files that one command writes.
#pragma once

#include <map>
#include <memory>

#include "analysis/output_file.h"
#include "cli/command.h"

namespace dicelab::cli {

/// Keeps two writers from one file.
class FileClaims {
  public:
    /// An InputError that names both if the file is taken.
    void add(const std::string& path, const std::string& user);

  private:
    std::map<std::filesystem::path, std::string> users_;
};

/// All are checked before any work is done, and none replaces an older file until all are on the disk.
class Outputs {
  public:
    /// `options` name files besides `--output`. An InputError if one cannot be written or two are the same.
    Outputs(const Arguments& arguments, const std::vector<std::string>& options);

    /// By option.
    const std::map<std::string, std::string>& paths() const { return paths_; }

    /// An InputError if this input would be overwritten.
    void protect(const std::string& input) const;

    /// The file of an option that was given; `output` always is.
    OutputFile& open(const std::string& option);
    void commit();

  private:
    FileClaims claims_;
    std::map<std::string, std::string> paths_;
    std::map<std::string, std::unique_ptr<OutputFile>> files_;
};

}  // namespace dicelab::cli
