// A `Call` stands for one call of `execute`. It holds what its studies share, and the way back to the caller.
#pragma once

#include <exception>
#include <mutex>
#include <optional>

#include "api/file_claims.h"
#include "api/frontend.h"
#include "dicelab/dicelab.h"

namespace dicelab::api {

class Call {
  public:
    explicit Call(const Context& context)
        : context_(context), frontend_(context.frontend != nullptr ? *context.frontend : Frontend()) {}

    /// The machine is set from the request before any work begins.
    struct Machine {
        int chosen_threads = 0;  ///< It is 0 if neither the request nor the context chose.
        std::string isa_name;    ///< The name is kept as it was typed.
        Isa isa = Isa::best();

        int threads() const { return chosen_threads > 0 ? chosen_threads : available_threads(); }
    };

    Machine machine;
    bool is_quiet = false;
    std::optional<std::string> findings;  ///< Findings are kept only for an HTML page.
    FileClaims claims;
    Result result;

    const Frontend& frontend() const { return frontend_; }
    Executor& executor() { return frontend_.executor != nullptr ? *frontend_.executor : own_threads_; }

    void warn(const std::vector<std::string>& warnings);
    /// Passes on the warning, unless it is empty.
    void warn(const std::string& warning);
    /// Adds the text to the findings, and to the summary unless the call is quiet.
    void tell(const std::string& text);
    /// Adds the text to the summary only. It is for what may differ when the command is repeated.
    void remark(const std::string& text);
    bool wants_findings() const { return !is_quiet || findings; }
    void report(const std::string& phase, double done, const std::string& note);

    bool has_sink() const { return static_cast<bool>(context_.sink); }
    /// Hands the table to the context's sink, or else puts it into the result.
    void deliver(const std::string& option, Table table);

    /// Throws again whatever a function of the context threw, which is the caller's own and no Error.
    void rethrow_callers_error() const;

  private:
    template <class Function, class... Values>
    void call_back(const Function& function, const Values&... values);

    const Context& context_;
    Frontend frontend_;
    Executor own_threads_;
    std::mutex mutex_;
    std::exception_ptr callers_error_;
};

}  // namespace dicelab::api
