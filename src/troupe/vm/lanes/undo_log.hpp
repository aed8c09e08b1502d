#pragma once

#include "troupe/vm/lanes/mask.hpp"
#include "troupe/vm/value.hpp"

#include <vector>

namespace troupe::vm {

/// What lanes have changed in their arrays and maps, so that one which drops out leaves them as it found them.
/// A container must live until the log is cleared; one that a change displaces is kept here.
class UndoLog {
public:
    enum class Deed : std::uint8_t {
        /// Part `position` was `old`.
        Replaced,
        /// The array had `position` items.
        Appended,
        /// The array had `old` at `position`.
        Removed,
        /// The map lacked the key `old`.
        AddedKey,
    };

    void add(std::size_t lane, Deed deed, Object* container, std::size_t position, Value old = {}) {
        entries_.emplace_back(std::move(old), container, static_cast<std::uint32_t>(position),
                              static_cast<std::uint8_t>(lane), deed);
    }
    /// Takes back the changes of every lane but those.
    void undo_all_but(const Mask& finished);
    void clear() { entries_.clear(); }

private:
    struct Entry {
        Value old;
        Object* container;
        std::uint32_t position;
        std::uint8_t lane;
        Deed deed;
    };

    std::vector<Entry> entries_;
};

} // namespace troupe::vm
