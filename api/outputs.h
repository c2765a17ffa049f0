// Outputs are where the results of one command, or of one study of an experiment, go.
#pragma once

#include "api/arguments.h"
#include "api/table_builder.h"

namespace dicelab::api {

/// Throws an InputError about `option` if `path` cannot be written, or has another use in the call.
void claim_output(const Arguments& arguments, const std::string& option, const std::string& path);

/// All files are checked before any work is done, and none replaces an older one until all are on the disk.
class Outputs {
  public:
    /// Claims the file of every option that names one to write.
    explicit Outputs(Arguments arguments);

    bool goes_to_file(const std::string& option) const { return arguments_.text(option).has_value(); }
    /// Returns the file of an option, which must name one.
    OutputFile& file(const std::string& option);

    /// Returns the sink for that option's table, which leads to its file or else to the caller. Call it once per table.
    RowSink rows(const std::string& option);
    /// Writes a text in place of the main table.
    void write_text(std::string_view text);

    void commit();

  private:
    Arguments arguments_;
    std::map<std::string, OutputFile> files_;
    std::map<std::string, TableBuilder> tables_;
};

}  // namespace dicelab::api
