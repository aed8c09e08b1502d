#pragma once

#include "troupe/world/app.hpp"

#include <cstdint>
#include <functional>
#include <string_view>

namespace troupe {

/// One piece of work of a kind that can add up to a long wait.
struct ProgressStep {
    enum class Kind : std::uint8_t {
        /// A scene of `amount` bytes is about to be parsed.
        ReadScene,
        /// It has been, and `amount` steps of `MakeEntity` follow.
        CountEntities,
        MakeEntity,
        /// An asset of `amount` bytes is about to be decoded.
        DecodeAsset,
        BakeTile,
    };

    Kind kind = Kind::MakeEntity;
    std::string_view path;
    std::uint64_t amount = 0;
};

/// A resource for whoever shows progress. It is called in the midst of the work, so it must not touch the world.
struct ProgressListener {
    std::function<void(const ProgressStep&)> on_step;
};

inline void report_progress(const App& app, const ProgressStep& step) {
    if (const auto* listener = app.resource<ProgressListener>()) listener->on_step(step);
}

} // namespace troupe
