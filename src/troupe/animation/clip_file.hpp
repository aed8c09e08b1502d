#pragma once

#include "troupe/animation/animator.hpp"
#include "troupe/animation/easing.hpp"
#include "troupe/assets/asset_server.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/ron/value.hpp"

#include <expected>
#include <memory>
#include <string>
#include <vector>

namespace troupe {

/// A clip file as it was written. What its fields mean depends on the types of the app that plays it.
struct AnimationClip {
    struct Key {
        double time = 0;
        ron::Value value;
        /// Of the way to the next key.
        animation::Easing easing;
    };

    struct Track {
        /// The name of a descendant; empty for the entity itself.
        std::string target;
        /// `Component.field[.more]`, and where that is in the file.
        std::string field;
        Span span;
        /// At least one, and none before the one ahead of it.
        std::vector<Key> keys;
    };

    std::shared_ptr<const SourceFile> file;
    double length = 0;
    std::vector<Track> tracks;
    std::vector<Animator::Marker> markers;
    /// Why parts of the file were left out.
    Diagnostics problems;
};

namespace animation {

/// Fails only for what is no clip at all, or of a newer version.
[[nodiscard]] std::expected<AnimationClip, Diagnostic> read_clip(const SourceFile& file, const ron::Value& root);

class ClipLoader final : public AssetLoader<AnimationClip> {
public:
    [[nodiscard]] std::vector<std::string> extensions() const override { return {"ron"}; }
    [[nodiscard]] FileSizeLimit size_limit() const override { return {.bytes = 64ULL << 20U}; }
    [[nodiscard]] std::expected<AnimationClip, Diagnostic> load(const std::string& path, std::string bytes) override;
};

} // namespace animation
} // namespace troupe
