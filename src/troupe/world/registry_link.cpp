#include "troupe/world/registry_link.hpp"

#include "troupe/world/borrowed_registry.hpp"

#include <functional>

namespace troupe::detail {
namespace {

static_assert(to_entt(Handle::Null) == entt::null && slot_of(Handle::Null) == entt::to_entity(to_entt(Handle::Null)),
              "a Handle has the layout of an entt::entity");

/// What a `Tether` keeps up to date.
struct Attachment {
    entt::registry* registry;
    RegistryLink::Listener* listener;
};

/// An empty storage. A registry tells its storages when it moves and takes them with it when it dies, which is how a
/// scene learns of both. (A context variable would do for the second, but hosts clear their context.)
class Tether final : public entt::sparse_set {
public:
    explicit Tether(const allocator_type& allocator)
        : entt::sparse_set(entt::type_id<Tether>(), entt::deletion_policy::swap_and_pop, allocator) {}

    ~Tether() override {
        for (Attachment* attachment : attachments) {
            attachment->registry = nullptr;
            attachment->listener->registry_destroyed();
        }
    }

    std::vector<Attachment*> attachments;

private:
    void bind_any(entt::any owner) noexcept override {
        for (Attachment* attachment : attachments) attachment->registry = entt::any_cast<entt::registry>(&owner);
    }
};

} // namespace
} // namespace troupe::detail

template <class Allocator>
struct entt::storage_type<troupe::detail::Tether, entt::entity, Allocator> {
    using type = troupe::detail::Tether;
};

namespace troupe::detail {

struct RegistryLink::State {
    State(BorrowedRegistry borrowed, Listener& listener)
        : host(std::move(borrowed)), attachment{host.registry_, &listener} {
        registry().storage<Tether>().attachments.push_back(&attachment);
        registry().on_destroy<entt::entity>().connect<&State::on_destroy>(*this);
    }

    ~State() {
        if (attachment.registry == nullptr) return;
        registry().on_destroy<entt::entity>().disconnect(this);
        std::erase(registry().storage<Tether>().attachments, &attachment);
    }

    [[nodiscard]] entt::registry& registry() const { return *attachment.registry; }

    void on_destroy(entt::registry& /*registry*/, entt::entity entity) const {
        attachment.listener->entity_destroyed(to_handle(entity));
    }

    BorrowedRegistry host;
    Attachment attachment;
};

RegistryLink::RegistryLink(const BorrowedRegistry* borrowed, Listener& listener)
    : state_(borrowed != nullptr ? std::make_unique<State>(*borrowed, listener) : nullptr), listener_(listener) {}

RegistryLink::~RegistryLink() = default;

std::unique_ptr<TransformStore> RegistryLink::make_transforms(StoreListener& listener) const {
    if (state_->host.make_transforms_) return state_->host.make_transforms_(state_->registry(), listener);
    const auto write = [](Transform& row, const Transform& value) { row = value; };
    return std::make_unique<SharedTransforms<Transform, std::identity, decltype(write)>>(state_->registry(), listener,
                                                                                         std::identity{}, write);
}

std::vector<std::type_index> RegistryLink::shared_types() const {
    std::vector<std::type_index> types;
    types.reserve(state_->host.components_.size());
    for (const auto& shared : state_->host.components_) types.push_back(shared.first);
    return types;
}

std::unique_ptr<ComponentStore> RegistryLink::make_shared_store(std::type_index type, StoreListener& listener) const {
    return state_->host.components_.at(type)(state_->registry(), listener);
}

bool RegistryLink::has_registry() const {
    return !state_ || state_->attachment.registry != nullptr;
}

std::size_t RegistryLink::room() const {
    if (!state_) return slot_of(Handle::Null) - slots_ + spare_.size();
    return has_registry() ? slot_of(Handle::Null) - state_->registry().storage<entt::entity>().free_list() : 0;
}

bool RegistryLink::is_valid(Handle handle) const {
    return state_ && has_registry() && state_->registry().valid(to_entt(handle));
}

Handle RegistryLink::create() {
    if (state_) return to_handle(state_->registry().create());
    if (spare_.empty()) return Handle{slots_++};
    const Handle handle = spare_.back();
    spare_.pop_back();
    return handle;
}

void RegistryLink::destroy(Handle handle) {
    if (state_) {
        state_->registry().destroy(to_entt(handle));
        return;
    }
    listener_.entity_destroyed(handle);
    spare_.push_back(entt::entt_traits<Handle>::next(handle));
}

void RegistryLink::reserve(std::size_t count) {
    if (state_) state_->registry().storage<entt::entity>().reserve(count);
}

} // namespace troupe::detail
