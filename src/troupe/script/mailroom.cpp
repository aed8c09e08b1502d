#include "troupe/script/mailroom.hpp"

#include "troupe/script/library.hpp"
#include "troupe/script/roster.hpp"
#include "troupe/script/script_host.hpp"

#include <format>
#include <ranges>
#include <utility>

namespace troupe::script {

void Mailroom::begin_frame() {
    due_.append_range(later_ | std::views::as_rvalue);
    later_.clear();
}

Mail Mailroom::collect(const Library& library, std::uint64_t limit) {
    Mail mail{.messages = std::exchange(due_, {})};
    std::array<std::uint64_t, script_hook_count> listeners{};
    std::uint64_t deliveries = 0;
    std::uint64_t dropped = 0;
    for (std::uint32_t index = 0; index < mail.messages.size(); ++index) {
        const Message& message = mail.messages[index];
        const std::size_t hook = std::to_underlying(message.hook);
        if (!mail.hooks[hook]) listeners[hook] = library.instances_with(message.hook);
        mail.hooks.set(hook);
        if (message.target || listeners[hook] == 0) continue;
        deliveries += listeners[hook];
        if (deliveries <= limit) {
            mail.broadcasts.push_back(index);
        } else {
            ++dropped;
        }
    }
    if (dropped != 0) {
        library.log().write(
            {.level = LogLevel::Warn,
             .channel = script_log_channel,
             .message = std::format("{} messages were dropped: their deliveries in one frame passed the "
                                    "limit of {} (`commands` under `limits` in project.ron)",
                                    dropped, limit)});
    }
    return mail;
}

void distribute(const Mail& mail, const Roster& roster, const Scene& scene, std::size_t slot) {
    for (std::uint32_t index = 0; index < mail.messages.size(); ++index) {
        const Message& message = mail.messages[index];
        const Roster::Seat seat = message.target ? roster.find(scene.handle_of(message.target), slot) : Roster::Seat{};
        if (!seat || seat.group->running()[seat.row] == 0 || !seat.group->script().has_hook(message.hook)) continue;
        seat.group->inbox.push_back({index, static_cast<std::uint8_t>(seat.row)});
    }
}

} // namespace troupe::script
