#include "api/call.h"

namespace dicelab::api {

template <class Function, class... Values>
void Call::call_back(const Function& function, const Values&... values) {
    if (!function) return;
    const std::lock_guard lock(mutex_);
    try {
        function(values...);
    } catch (...) {
        if (!callers_error_) callers_error_ = std::current_exception();
        throw;
    }
}

void Call::warn(const std::vector<std::string>& warnings) {
    if (warnings.empty()) return;
    result.warnings.insert(result.warnings.end(), warnings.begin(), warnings.end());
    call_back(context_.on_warnings, warnings);
}

void Call::warn(const std::string& warning) {
    if (!warning.empty()) warn(std::vector{warning});
}

void Call::tell(const std::string& text) {
    if (findings) *findings += text;
    remark(text);
}

void Call::remark(const std::string& text) {
    if (is_quiet) return;
    result.summary += text;
    call_back(context_.on_summary, text);
}

void Call::report(const std::string& phase, double done, const std::string& note) {
    call_back(context_.on_progress, phase, done, note);
}

void Call::deliver(const std::string& option, Table table) {
    if (has_sink()) return call_back(context_.sink, option, table);
    (option == "output" ? result.table : result.others[option]) = std::move(table);
}

void Call::rethrow_callers_error() const {
    if (callers_error_) std::rethrow_exception(callers_error_);
}

}  // namespace dicelab::api
