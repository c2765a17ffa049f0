#include "api/arguments.h"
#include "api/commands/commands.h"
#include "api/errors.h"
#include "api/options.h"
#include "base/output_file.h"
#include "base/supervision.h"

namespace dicelab::api {
namespace {

Call::Machine read_machine(const Arguments& arguments, const Context& context) {
    if (context.threads < 0 || context.threads > kMostThreads)
        throw InputError("a call takes 0 to {} threads, not {}", kMostThreads, context.threads).about("threads");
    const std::string isa_name = arguments.text("isa").value_or("auto");
    return {arguments.given(kThreads).value_or(context.threads), isa_name,
            reading("isa", [&] { return Isa::parse(isa_name); })};
}

void carry_out(const Request& request, const Context& context, Call& call) {
    const Command& command = find_command(request.command);
    const Arguments arguments(command, request, call, context.folder);
    call.machine = read_machine(arguments, context);
    arguments.resources().isa = call.machine.isa;
    call.is_quiet = arguments.has("quiet");

    std::atomic<bool> is_stopped{false};
    const std::stop_callback on_stop(context.stop, [&] { is_stopped = true; });
    Supervisor::Listener listener;
    if (context.on_progress && !call.is_quiet) listener = std::bind_front(&Call::report, &call);
    Supervisor supervisor(context.stop.stop_possible() ? is_stopped : interrupt_requested, listener);
    with_threads(call.machine.threads(), [&] {
        const Supervised supervised(&supervisor);
        throw_if_interrupted();
        const Task work = command.prepare(arguments);
        work();
    });
}

}  // namespace

void rethrow_as_error() {
    try {
        throw;
    } catch (const InputError& error) {
        throw Error(Error::Kind::input, error.what(), error.field());
    } catch (const Interrupted& error) {
        throw Error(Error::Kind::stopped, error.what());
    } catch (const ClosedPipe&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw Error(Error::Kind::failure, "out of memory");
    } catch (const std::exception& error) {
        throw Error(Error::Kind::failure, error.what());
    }
}

Result execute(const Request& request, const Context& context) {
    Call call(context);
    try {
        carry_out(request, context, call);
    } catch (...) {
        call.rethrow_callers_error();
        rethrow_as_error();
    }
    call.rethrow_callers_error();
    return std::move(call.result);
}

}  // namespace dicelab::api
