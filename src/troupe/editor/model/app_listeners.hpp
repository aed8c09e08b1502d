#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace troupe {
class App;
} // namespace troupe

namespace troupe::editor::model {

class AppListeners {
public:
    using Listener = std::function<void(App&)>;

    /// It is told until the result is dropped.
    [[nodiscard]] std::shared_ptr<void> add(Listener listener) {
        auto held = std::make_shared<Listener>(std::move(listener));
        all_.emplace_back(held);
        return held;
    }

    void tell(App& app) {
        std::erase_if(all_, [](const auto& listener) { return listener.expired(); });
        // A copy, since a listener may add another.
        for (const std::weak_ptr<Listener>& listener : std::vector{all_}) {
            if (const std::shared_ptr<Listener> alive = listener.lock()) (*alive)(app);
        }
    }

private:
    std::vector<std::weak_ptr<Listener>> all_;
};

} // namespace troupe::editor::model
