// `platform`'s sound device, on Web Audio.

#include "troupe/platform/sound_device.hpp"

#include "page.hpp"

#include <vector>

namespace troupe {
namespace {

class PageSound final : public SoundOutput {
public:
    [[nodiscard]] std::uint32_t sample_rate() const override { return 48'000; }

    std::expected<void, std::string> open(Render render) override {
        render_ = std::move(render);
        page_open_sound(this);
        return {};
    }

    const float* mix(std::size_t frames) {
        samples_.resize(frames * 2);
        render_(samples_);
        return samples_.data();
    }

private:
    Render render_;
    std::vector<float> samples_;
};

} // namespace

std::unique_ptr<SoundOutput> make_sound_device() {
    return std::make_unique<PageSound>();
}

} // namespace troupe

/// The next frames, left then right. They last until the next call.
extern "C" const float* troupe_mix(void* device, std::size_t frames) {
    return static_cast<troupe::PageSound*>(device)->mix(frames);
}
