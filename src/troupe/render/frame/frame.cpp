#include "troupe/render/frame/frame.hpp"

#include "troupe/render/scene/lens.hpp"

namespace troupe::rendering {

void Frame::build(Scenery& scenery, const View& view, PixelSize picture, std::span<const Entity> outlined) {
    eye = Eye{usable(view), picture};
    lighting.begin(scenery, eye);
    const Daylight& daylight = lighting.daylight();
    list.begin(scenery, eye, daylight.has_sun() ? std::optional{daylight.to_sun} : std::nullopt);
    scenery.walk(outlined, [this](std::span<const Placed> block) {
        list.add(block);
        lighting.add(block);
    });
    lighting.finish();
    list.finish();
}

} // namespace troupe::rendering
