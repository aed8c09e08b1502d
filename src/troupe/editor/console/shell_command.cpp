#include "troupe/editor/console/shell_command.hpp"

#include "troupe/editor/console/log_book.hpp"
#include "troupe/editor/console/log_text.hpp"
#include "troupe/editor/ui/wording.hpp"

#include <array>

namespace troupe::editor {
namespace {

/// Writes lines at one level, and counts them.
struct OutputSink {
    void operator()(std::string_view text, std::uint64_t lost_bytes) const {
        book.add(LogBook::Kind::Output, level, text, lost_bytes);
        ++lines;
    }

    LogBook& book;
    LogLevel level;
    std::size_t& lines;
};

} // namespace

void ShellCommand::start(const std::string& command, const std::filesystem::path& folder) {
    book_.add(LogBook::Kind::Command, LogLevel::Info, command);
    auto started =
        ChildProcess::start({.arguments = {"sh", "-c", command}, .folder = folder, .variables = {"TERM=dumb"}});
    if (!started) return book_.add(LogBook::Kind::Exit, LogLevel::Error, sentence_of(started.error()));
    process_.emplace(std::move(*started));
    command_ = command;
    output_ = {};
    errors_ = {};
    was_stopped_ = false;
}

void ShellCommand::stop() {
    if (!process_) return;
    process_->stop();
    was_stopped_ = true;
}

bool ShellCommand::update() {
    if (!process_) return false;
    const std::optional<ExitStatus> status = process_->poll();
    // Small, since each byte may be a line.
    std::array<char, 4096> buffer{};
    std::size_t bytes = 0;
    std::size_t lines = 0;
    const auto read = [&, &process = *process_](Channel channel, LineSplitter& splitter, LogLevel level) {
        const std::string_view got = process.read(channel, buffer);
        splitter.feed(got, OutputSink{book_, level, lines});
        bytes += got.size();
    };
    while (bytes < bytes_a_frame && lines < lines_a_frame) {
        const std::size_t before = bytes;
        read(Channel::Output, output_, LogLevel::Info);
        read(Channel::Errors, errors_, LogLevel::Warn);
        if (bytes > before) continue;
        if (status) finish(*status);
        return status || bytes > 0;
    }
    // A daemon that it has left behind could keep the pipes full for ever.
    if (status && was_stopped_) finish(*status);
    return true;
}

void ShellCommand::finish(const ExitStatus& status) {
    std::size_t lines = 0;
    output_.finish(OutputSink{book_, LogLevel::Info, lines});
    errors_.finish(OutputSink{book_, LogLevel::Warn, lines});
    const LogLevel level = status.succeeded() ? LogLevel::Info : was_stopped_ ? LogLevel::Warn : LogLevel::Error;
    book_.add(LogBook::Kind::Exit, level, (was_stopped_ ? "Stopped: it " : "The command ") + status.describe());
    process_.reset();
}

std::string ShellCommand::unfinished_line() const {
    return readable_text((errors_.unfinished().empty() ? output_ : errors_).unfinished());
}

} // namespace troupe::editor
