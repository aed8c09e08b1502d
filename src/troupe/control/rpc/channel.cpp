#include "troupe/control/rpc/channel.hpp"

#include <array>
#include <cerrno>
#include <climits>

#include <sys/socket.h>

namespace troupe::control {
namespace {

/// A standard stream is shared with other processes, and so cannot be made non-blocking. It is asked first instead.
int events_on(int descriptor, short wanted) {
    pollfd asked{.fd = descriptor, .events = wanted};
    return poll(&asked, 1, 0) > 0 ? asked.revents : 0;
}

ssize_t write_without_waiting(int descriptor, std::string_view bytes) {
    const ssize_t sent = send(descriptor, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0 || errno != ENOTSOCK) return sent;
    return write(descriptor, bytes.data(), std::min<std::size_t>(bytes.size(), PIPE_BUF));
}

bool is_passing_error() {
    return errno == EAGAIN || errno == EINTR;
}

} // namespace

bool wait_for(Interests interests, std::chrono::milliseconds patience) {
    return poll(interests.data(), interests.size(), static_cast<int>(patience.count())) > 0;
}

Channel::Channel(Descriptor input, Descriptor output, std::size_t max_line_bytes)
    : input_(std::move(input)), output_(std::move(output)), max_line_bytes_(max_line_bytes) {}

void Channel::exchange() {
    flush();
    // A line that never ends must not hold up the caller.
    constexpr int most_reads = 64;
    for (int reads = 0; reads < most_reads && wants_input() && events_on(input_.get(), POLLIN) != 0; ++reads) receive();
}

void Channel::watch(Interests& interests) const {
    if (wants_input()) interests.push_back({.fd = input_.get(), .events = POLLIN});
    if (!is_gone_) interests.push_back({.fd = output(), .events = unsent_bytes() > 0 ? short{POLLOUT} : short{0}});
}

Channel::Line Channel::take_line() {
    Line line = std::move(lines_.front());
    lines_.pop_front();
    return line;
}

void Channel::send_line(std::string_view text) {
    outgoing_.append(text).push_back('\n');
    flush();
}

void Channel::flush() {
    while (!is_gone_) {
        const int events = events_on(output(), POLLOUT);
        is_gone_ = (events & (POLLHUP | POLLERR | POLLNVAL)) != 0;
        if (is_gone_ || events == 0 || unsent_bytes() == 0) break;
        const ssize_t written = write_without_waiting(output(), std::string_view{outgoing_}.substr(sent_));
        if (written < 0) {
            is_gone_ = !is_passing_error();
            break;
        }
        sent_ += static_cast<std::size_t>(written);
    }
    if (is_gone_) sent_ = outgoing_.size();
    if (sent_ >= unsent_bytes()) outgoing_.erase(0, std::exchange(sent_, 0));
}

void Channel::receive() {
    std::array<char, 64U << 10U> buffer;
    const ssize_t count = read(input_.get(), buffer.data(), buffer.size());
    if (count < 0 && is_passing_error()) return;
    if (count <= 0) {
        has_read_all_ = true;
        return end_line();
    }
    std::string_view text{buffer.data(), static_cast<std::size_t>(count)};
    for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
        add_to_line(text.substr(0, end));
        end_line();
        text.remove_prefix(end + 1);
    }
    add_to_line(text);
}

void Channel::add_to_line(std::string_view text) {
    if (is_skipping_) return;
    is_skipping_ = partial_.size() + text.size() > max_line_bytes_;
    if (!is_skipping_) {
        partial_ += text;
        return;
    }
    partial_.clear();
    lines_.push_back({.is_too_long = true});
}

void Channel::end_line() {
    is_skipping_ = false;
    std::string text = std::exchange(partial_, {});
    if (text.find_first_not_of(" \t\r") != std::string::npos) lines_.push_back({std::move(text)});
}

} // namespace troupe::control
