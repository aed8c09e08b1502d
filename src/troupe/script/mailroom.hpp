#pragma once

#include "troupe/script/script_hook.hpp"
#include "troupe/script/script_value.hpp"

#include <bitset>
#include <cstdint>
#include <vector>

namespace troupe {
class Log;
class Scene;
} // namespace troupe

namespace troupe::script {

class Library;
class Roster;

using HookSet = std::bitset<script_hook_count>;

struct Message {
    ScriptHook hook = ScriptHook::Event;
    /// None for all.
    Entity target;
    std::vector<ScriptValue> arguments;
};

/// A message for one row of a group, by its place in `Mail::messages`.
struct Letter {
    std::uint32_t message = 0;
    std::uint8_t row = 0;
};

/// The messages of one frame, oldest first.
struct Mail {
    std::vector<Message> messages;
    /// The places of those that are for all.
    std::vector<std::uint32_t> broadcasts;
    /// The hooks that any of them calls.
    HookSet hooks;
};

/// Holds messages until their frame.
class Mailroom {
public:
    void add_for_this_frame(Message message) { due_.push_back(std::move(message)); }
    void add_for_next_frame(Message message) { later_.push_back(std::move(message)); }
    void begin_frame();

    /// Takes what is due. Senders have paid for the listeners that there were then; if those have since grown so that
    /// there would be more than `limit` deliveries, the last broadcasts are dropped with a warning.
    [[nodiscard]] Mail collect(const Library& library, std::uint64_t limit);

private:
    std::vector<Message> due_;
    std::vector<Message> later_;
};

/// Fills the inboxes of the running groups in one slot.
void distribute(const Mail& mail, const Roster& roster, const Scene& scene, std::size_t slot);

} // namespace troupe::script
