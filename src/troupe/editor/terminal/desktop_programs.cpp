#include "troupe/editor/terminal/desktop_programs.hpp"

#include "troupe/editor/console/log_book.hpp"
#include "troupe/editor/terminal/programs.hpp"
#include "troupe/editor/ui/notices.hpp"

#include <format>
#include <utility>

namespace troupe::editor {

void DesktopPrograms::open(const std::string& path, std::uint32_t line) {
    const std::filesystem::path& root = context_.workspace.root();
    if (std::error_code unknown; !is_regular_file(root / path, unknown)) return report(path, "there is no such file");

    std::string name = terminal::users_editor();
    terminal::EditCommand command = terminal::edit_command(name, path, line);
    if (!command.is_graphical || !terminal::is_text_file(root / path)) {
        name = "xdg-open";
        command.arguments = {name, absolute(root / path).string()};
    }
    auto process = ChildProcess::start({.arguments = command.arguments, .folder = root, .wiring = Wiring::Detached});
    if (!process) return report(path, process.error().message);
    started_.push_back({std::move(name), path, std::move(*process)});
}

void DesktopPrograms::update() {
    std::erase_if(started_, [this](Started& program) {
        const std::optional<ExitStatus> ending = program.process.poll();
        if (ending && !ending->succeeded()) report(program.path, terminal::failure_of(program.name, *ending));
        return ending.has_value();
    });
}

void DesktopPrograms::report(const std::string& path, const std::string& cause) {
    const std::string message = std::format("Cannot open `{}`: {}", path, cause);
    log_.add(LogLine{.level = LogLevel::Warn, .channel = "editor", .message = message});
    context_.notices.show(Notices::Kind::Failed, message);
}

} // namespace troupe::editor
