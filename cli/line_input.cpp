#include "cli/line_input.h"

#include <histedit.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <cwchar>
#include <memory>

#include "base/interrupt.h"
#include "base/output_file.h"
#include "base/text.h"
#include "cli/terminal.h"

namespace dicelab::cli {
namespace {

/// Returns nothing at the end of the input, or after a signal. It polls, since a plain `read` would miss a signal that
/// came just before it or went to another thread.
std::optional<char> read_byte() {
    constexpr int kMomentInMilliseconds = 50;
    while (!is_interrupted()) {
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (poll(&input, 1, kMomentInMilliseconds) <= 0) continue;
        char byte = 0;
        const ssize_t count = read(STDIN_FILENO, &byte, 1);
        if (count > 0) return byte;
        if (count == 0 || (errno != EINTR && errno != EAGAIN)) break;
    }
    return std::nullopt;
}

std::optional<std::string> read_plain_line() {
    constexpr std::size_t kLongestLine = 4096;
    std::string line;
    while (const std::optional<char> byte = read_byte()) {
        if (*byte == '\n') return line;
        if (line.size() < kLongestLine) line += *byte;
    }
    return line.empty() ? std::nullopt : std::optional(line);
}

/// libedit follows the locale. This gives it UTF-8, in one thread and for as long as the object lives.
class Utf8Locale {
  public:
    Utf8Locale() : utf8_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(uselocale(utf8_)) {}
    ~Utf8Locale() {
        uselocale(before_);
        if (utf8_ != nullptr) freelocale(utf8_);
    }
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;

  private:
    locale_t utf8_;
    locale_t before_;
};

/// libedit calls this for each key, and takes 0 for the end of the input.
int read_key(EditLine* /*editor*/, wchar_t* key) {
    std::mbstate_t state{};
    while (const std::optional<char> byte = read_byte()) {
        const auto size = static_cast<std::ptrdiff_t>(std::mbrtowc(key, &*byte, 1, &state));
        if (size >= 0) return 1;
        if (size == -1) state = {};
    }
    *key = 0;
    return 0;
}

const char* prompt_of(EditLine* editor) {
    void* prompt = nullptr;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return static_cast<const char*>(prompt);
}

class LineEditor {
  public:
    LineEditor() {
        constexpr int kLinesKept = 1000;
        if (!earlier_ || !editor_) throw std::bad_alloc();
        HistEvent event{};
        history(earlier_.get(), &event, H_SETSIZE, kLinesKept);
        el_set(editor_.get(), EL_EDITOR, "emacs");
        el_set(editor_.get(), EL_HIST, history, earlier_.get());
        el_set(editor_.get(), EL_PROMPT, prompt_of);
        el_set(editor_.get(), EL_GETCFN, read_key);
    }

    std::optional<std::string> read(std::string prompt) {
        el_set(editor_.get(), EL_CLIENTDATA, prompt.data());
        // Left to itself, libedit would show the prompt first, and a quick key would meet a terminal that is not ready.
        el_set(editor_.get(), EL_PREP_TERM, 1);
        int count = 0;
        const char* typed = el_gets(editor_.get(), &count);
        if (typed == nullptr) return std::nullopt;
        std::string line(trim(typed));
        HistEvent event{};
        if (!line.empty()) history(earlier_.get(), &event, H_ENTER, line.c_str());
        return line;
    }

  private:
    std::unique_ptr<History, void (*)(History*)> earlier_{history_init(), history_end};
    std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{el_init("dicelab", stdin, stderr, stderr), el_end};
};

std::optional<std::string> read_edited_line(std::string_view prompt) {
    const Utf8Locale locale;
    static LineEditor editor;
    return editor.read(std::string(prompt));
}

}  // namespace

std::optional<std::string> ask_for_line(std::string_view question) {
    const bool is_typed = isatty(STDIN_FILENO) == 1;
    // The editor draws on standard error, since standard output is kept for results.
    const bool is_edited = is_typed && isatty(STDERR_FILENO) == 1 && OutputFile::is_standard_output_a_terminal();
    const std::size_t prompt = is_edited ? question.rfind('\n') + 1 : question.size();
    print(question.substr(0, prompt));
    std::optional<std::string> line = is_edited ? read_edited_line(question.substr(prompt)) : read_plain_line();
    throw_if_interrupted();
    // A terminal has shown what was typed.
    if (!line || !is_typed) print(printable(line.value_or("")) + "\n");
    return line;
}

}  // namespace dicelab::cli
