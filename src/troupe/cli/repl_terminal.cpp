#include "troupe/cli/repl_terminal.hpp"

#include "troupe/player/data_folder.hpp"

#include <histedit.h>

#include <cerrno>
#include <clocale>
#include <csignal>
#include <iostream>
#include <stdexcept>

namespace troupe::cli {
namespace {

constexpr int history_lines = 1000;

std::filesystem::path find_history_file() {
    const std::optional<std::filesystem::path> folder = player::user_folder(player::UserFolder::State);
    return folder ? *folder / "history" : "";
}

editline* open_editor() {
    // libedit decodes by the locale, and scripts are UTF-8 whatever the user's is.
    if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
    return el_init("troupe", stdin, stdout, stderr);
}

/// While it lasts, Ctrl+C makes a read fail with `EINTR`, rather than end the program.
class InterruptibleRead {
public:
    InterruptibleRead() {
        struct sigaction action{};
        action.sa_handler = [](int /*signal*/) {};
        sigaction(SIGINT, &action, &previous_);
    }
    ~InterruptibleRead() { sigaction(SIGINT, &previous_, nullptr); }
    InterruptibleRead(const InterruptibleRead&) = delete;
    InterruptibleRead& operator=(const InterruptibleRead&) = delete;

private:
    struct sigaction previous_{};
};

} // namespace

Terminal::Terminal()
    : history_file_(find_history_file()), history_(history_init(), history_end), editor_(open_editor(), el_end) {
    if (!history_ || !editor_) throw std::runtime_error{"cannot set up line editing"};
    HistEvent event{};
    history(history_.get(), &event, H_SETSIZE, history_lines);
    history(history_.get(), &event, H_SETUNIQUE, 1);
    if (!history_file_.empty()) history(history_.get(), &event, H_LOAD, history_file_.c_str());

    editline* editor = editor_.get();
    el_set(editor, EL_CLIENTDATA, this);
    el_set(editor, EL_PROMPT, prompt_of);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_HIST, history, history_.get());
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
    // The user's own ~/.editrc.
    el_source(editor, nullptr);
}

Input Terminal::read_line(std::string prompt) {
    prompt_ = std::move(prompt);
    const InterruptibleRead interruptible;
    int count = 0;
    const char* text = el_gets(editor_.get(), &count);
    if (text == nullptr) {
        const bool was_cancelled = count < 0 && errno == EINTR;
        std::cout << '\n';
        return {.kind = was_cancelled ? Input::Kind::Cancelled : Input::Kind::End};
    }
    std::string line = text;
    if (line.ends_with('\n')) line.pop_back();
    if (line.find_first_not_of(" \t") != std::string::npos) remember(line);
    return {.line = line + '\n'};
}

char* Terminal::prompt_of(editline* editor) {
    void* terminal = nullptr;
    el_get(editor, EL_CLIENTDATA, &terminal);
    return static_cast<Terminal*>(terminal)->prompt_.data();
}

/// It saves at once, since the line may be a loop that only Ctrl+C will end.
void Terminal::remember(const std::string& line) {
    HistEvent event{};
    history(history_.get(), &event, H_ENTER, line.c_str());
    if (history_file_.empty()) return;
    std::error_code ignored;
    std::filesystem::create_directories(history_file_.parent_path(), ignored);
    history(history_.get(), &event, H_SAVE, history_file_.c_str());
}

} // namespace troupe::cli
