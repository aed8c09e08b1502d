#include "troupe/cli/repl.hpp"

#include "troupe/cli/repl_terminal.hpp"
#include "troupe/launcher/signals.hpp"
#include "troupe/rhai/syntax/parse.hpp"

#include <iostream>

#include <unistd.h>

namespace troupe::cli {
namespace {

/// A longer value is cut; `print` shows all of it.
constexpr std::size_t most_bytes_shown = 1U << 20U;

Input read_piped_line() {
    std::string line;
    if (!std::getline(std::cin, line)) return {.kind = Input::Kind::End};
    return {.line = line + '\n'};
}

/// `read_line` is told whether its line continues an entry.
void converse(rhai::CompiledScript script, FunctionRef<Input(bool)> read_line) {
    std::string entry;
    Diagnostics unfinished;
    while (std::cout.flush()) {
        const Input input = read_line(!entry.empty());
        if (input.kind == Input::Kind::End) break;
        if (input.kind == Input::Kind::Cancelled) {
            entry.clear();
            continue;
        }
        entry += input.line;
        std::expected<rhai::Dynamic, Diagnostics> result = [&] {
            const launcher::InterruptCatcher catcher;
            return script.eval(entry);
        }();
        if (!result && result.error().front().code == rhai::unexpected_end) {
            unfinished = std::move(result.error());
            continue;
        }
        entry.clear();
        if (!result) {
            std::cerr << render(result.error()) + '\n';
        } else if (!result->is_unit()) {
            std::cout << result->to_debug(most_bytes_shown) << '\n';
        }
    }
    if (!entry.empty()) std::cerr << render(unfinished) + '\n';
}

} // namespace

void run_repl(rhai::Engine& engine) {
    const rhai::CompiledScript script = engine.compile("", "<repl>").value();
    if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) {
        converse(script, [](bool /*continues*/) { return read_piped_line(); });
        return;
    }
    std::cout << "Rhai on Troupe. Ctrl+C drops or stops an entry, and Ctrl+D ends the session.\n";
    Terminal terminal;
    converse(script, [&](bool continues) { return terminal.read_line(continues ? "  ... " : "rhai> "); });
}

} // namespace troupe::cli
