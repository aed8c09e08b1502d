#pragma once

#include "troupe/objects/extract/keys.hpp"
#include "troupe/objects/host.hpp"

#include <cmath>
#include <limits>
#include <unordered_map>

namespace troupe::objects {

[[nodiscard]] inline bool fits_float(double number) {
    return std::abs(number) <= std::numeric_limits<float>::max();
}

/// Rounded down and held between 0 and `most`; NaN is 0.
[[nodiscard]] inline std::uint32_t count_within(double number, std::size_t most) {
    return number >= 1 ? static_cast<std::uint32_t>(std::min(number, static_cast<double>(most))) : 0;
}

/// What every part of the extraction shares. A script can put anything in any property, so nothing read is trusted.
struct Reader {
    js::Engine& engine;
    Host& host;
    const Keys keys{engine.context()};
    /// Rises for each pass over the objects, in which what they share is read once.
    std::uint64_t pass = 1;
    std::uint64_t buffers_copied = 0;
    /// What the tree being read has let go. It may only have moved to a later node, so it lasts until that tree is
    /// done.
    std::vector<std::shared_ptr<void>> displaced;

    /// One that is not finite is warned of, and counts as absent.
    [[nodiscard]] float number(const js::Value& value, float absent) const {
        const double number = value.to_number(absent);
        if (fits_float(number)) return static_cast<float>(number);
        host.warn_once("a material, light or node has a number that is not finite, so a default is used");
        return absent;
    }

    [[nodiscard]] Vec3 color(const js::Value& value, float absent) const {
        return {number(value[keys.r], absent), number(value[keys.g], absent), number(value[keys.b], absent)};
    }
};

/// The mirror of one JavaScript object, which it keeps alive.
struct Mirror {
    js::Value source;
    std::uint64_t pass = 0;
};

/// Finds the one mirror of each object, for as long as something holds it. It must outlive them.
template <class T>
class Mirrors {
public:
    /// Points `slot` at the mirror of `value`, or at nothing if that is no object.
    void hold(Reader& reader, std::shared_ptr<T>& slot, const js::Value& value) {
        if (slot ? slot->source.identity() == value.identity() : !value.is_object()) return;
        if (slot) reader.displaced.push_back(std::exchange(slot, nullptr));
        if (!value.is_object()) return;
        std::weak_ptr<T>& known = all_[value.identity()];
        slot = known.lock();
        if (slot) return;
        slot = {new T, [this](T* mirror) {
                    all_.erase(mirror->source.identity());
                    delete mirror;
                }};
        slot->source = value;
        known = slot;
    }

    [[nodiscard]] bool contains(const js::Value& value) const { return all_.contains(value.identity()); }
    [[nodiscard]] std::size_t size() const { return all_.size(); }

private:
    std::unordered_map<const void*, std::weak_ptr<T>> all_;
};

/// Counts a copy that was made outside JavaScript's heap against the same limits.
class Charge {
public:
    Charge() = default;
    ~Charge() { give_back(); }
    Charge(const Charge&) = delete;
    Charge& operator=(const Charge&) = delete;

    /// Each is in place of the last. This one ends the call if there is no room.
    void take(js::Engine& engine, std::size_t bytes) {
        give_back();
        engine.require(engine.meter().admits(bytes, bytes));
        note(engine, bytes);
    }

    void note(js::Engine& engine, std::size_t bytes) {
        give_back();
        meter_ = &engine.meter();
        bytes_ = static_cast<std::int64_t>(bytes);
        meter_->count(bytes_);
    }

    void give_back() {
        if (bytes_ != 0) meter_->count(-std::exchange(bytes_, 0));
    }

private:
    js::Meter* meter_ = nullptr;
    std::int64_t bytes_ = 0;
};

/// Keeps the pointer, and so tells a renderer that nothing changed, unless the content differs.
template <class T>
void publish(std::shared_ptr<const T>& published, const T& content) {
    if (!published || *published != content) published = std::make_shared<const T>(content);
}

} // namespace troupe::objects
