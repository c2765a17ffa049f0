#include "api/outputs.h"

#include "base/interrupt.h"

namespace dicelab::api {

void claim_output(const Arguments& arguments, const std::string& option, const std::string& path) {
    const std::string& study = arguments.study();
    const std::string writer = study.empty() ? "--" + option : fmt::format("the {} of {}", option, quote(study));
    reading(option, [&] { arguments.call().claims.write(path, writer); });
    if (path == kStandardOutput && arguments.call().executor().relays_output())
        arguments.call().warn(
            "mpirun does not report a failure to write standard output, such as a full disk; give -o FILE");
}

Outputs::Outputs(Arguments arguments) : arguments_(std::move(arguments)) {
    if (const auto path = arguments_.path("output")) claim_output(arguments_, "output", *path);
    for (const Option& option : arguments_.command().options) {
        if (!option.is_written() || option.name == "output") continue;
        if (const auto path = arguments_.path(option.name)) claim_output(arguments_, option.name, *path);
    }
}

OutputFile& Outputs::file(const std::string& option) {
    try {
        return files_.try_emplace(option, arguments_.path(option).value()).first->second;
    } catch (const InputError& error) {
        // The path passed its check, so something has changed since.
        throw RunError("{}", error.what());
    }
}

RowSink Outputs::rows(const std::string& option) {
    if (goes_to_file(option)) {
        if (option != "output" || !arguments_.study().empty() || !arguments_.call().frontend().keeps_main_table)
            return file(option);
        return RowSink([csv = RowSink(file(option)), &table = tables_[option]](const Row& row) {
            csv.write(row);
            table.add(row);
        });
    }
    return RowSink([&call = arguments_.call(), &table = tables_[option], option](const Row& row) {
        if (call.has_sink() && table.has_piece()) call.deliver(option, table.take());
        table.add(row);
    });
}

void Outputs::write_text(std::string_view text) {
    if (goes_to_file("output")) return file("output").write(text);
    arguments_.call().result.text += text;
}

void Outputs::commit() {
    throw_if_interrupted();
    for (auto& [option, file] : files_) file.flush();
    for (auto& [option, file] : files_) file.commit();
    files_.clear();
    for (auto& [option, table] : tables_) arguments_.call().deliver(option, table.take());
    tables_.clear();
}

}  // namespace dicelab::api
