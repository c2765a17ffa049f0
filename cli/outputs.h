// The files that one command writes.
#pragma once

#include <map>
#include <memory>

#include "analysis/output_file.h"
#include "cli/command.h"

namespace dicelab::cli {

/// All are checked before any work is done, and none replaces an older file until all are on the disk.
class Outputs {
  public:
    /// `options` name files besides `--output`. An InputError if one cannot be written or two are the same.
    Outputs(const Arguments& arguments, const std::vector<std::string>& options);

    /// The file of an option that was given; `output` always is.
    OutputFile& open(const std::string& option);
    void commit();

  private:
    std::map<std::string, std::string> paths_;
    std::map<std::string, std::unique_ptr<OutputFile>> files_;
};

}  // namespace dicelab::cli
