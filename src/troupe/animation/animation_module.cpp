#include "troupe/animation/animation_module.hpp"

#include "troupe/animation/actions.hpp"
#include "troupe/animation/animation_extension.hpp"
#include "troupe/animation/animators.hpp"
#include "troupe/animation/checks.hpp"
#include "troupe/animation/tweens.hpp"
#include "troupe/assets/asset_codec.hpp"
#include "troupe/assets/shown.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/prelude.hpp"
#include "troupe/script/script_module.hpp"

namespace troupe {
namespace {

void describe_state_machine(TypeRegistry& types) {
    using A = Animator;
    types.describe<A::State>("AnimatorState")
        .field<&A::State::name>("name")
        .field<&A::State::clip>("clip")
        .field<&A::State::loop>("loop")
        .field<&A::State::speed>("speed");
    types.describe<A::Above>("Above").field<&A::Above::param>("param").field<&A::Above::value>("value").positional();
    types.describe<A::Below>("Below").field<&A::Below::param>("param").field<&A::Below::value>("value").positional();
    types.describe<A::Is>("Is").field<&A::Is::param>("param").field<&A::Is::value>("value").positional();
    types.describe<A::Trigger>("Trigger").field<&A::Trigger::name>("name").positional();
    types.describe<A::Condition>("AnimatorCondition")
        .variant<A::Above>("Above")
        .variant<A::Below>("Below")
        .variant<A::Is>("Is")
        .variant<A::Trigger>("Trigger");
    types.describe<A::Transition>("AnimatorTransition")
        .field<&A::Transition::from>("from")
        .field<&A::Transition::to>("to")
        .field<&A::Transition::when>("when")
        .field<&A::Transition::exit_time>("exit_time")
        .field<&A::Transition::fade>("fade");
}

void declare_animator(TypeRegistry& types) {
    using A = Animator;
    describe_asset_ref<AnimationClip>(types, AssetKind::Animation);
    describe_state_machine(types);
    types.describe<A::Marker>("AnimatorMarker")
        .field<&A::Marker::time>("time")
        .field<&A::Marker::name>("name")
        .positional();
    types.describe<A::Layer>("AnimatorLayer")
        .field<&A::Layer::name>("name")
        .field<&A::Layer::clip>("clip")
        .field<&A::Layer::weight>("weight")
        .field<&A::Layer::loop>("loop")
        .field<&A::Layer::speed>("speed")
        .field<&A::Layer::additive>("additive")
        .field<&A::Layer::only>("only");
    types.add<A>("Animator")
        .field<&A::clips>("clips")
        .field<&A::markers>("markers")
        .field<&A::start>("start")
        .field<&A::speed>("speed")
        .field<&A::params>("params")
        .field<&A::bool_params>("bool_params")
        .field<&A::states>("states")
        .field<&A::transitions>("transitions")
        .field<&A::layers>("layers")
        .addable();
}

void declare_read_states(TypeRegistry& types) {
    using animation::TweenReadState;
    constexpr FieldOptions read_only{.transient = true};
    types.add<AnimatorReadState>("AnimatorReadState")
        .field<&AnimatorReadState::current_clip>("current_clip", read_only)
        .field<&AnimatorReadState::current_state>("current_state", read_only)
        .field<&AnimatorReadState::state_time>("state_time", read_only)
        .field<&AnimatorReadState::time>("time", read_only)
        .field<&AnimatorReadState::playing>("playing", read_only)
        .field<&AnimatorReadState::clip_lengths>("clip_lengths", read_only)
        .field<&AnimatorReadState::params>("params", read_only)
        .field<&AnimatorReadState::bool_params>("bool_params", read_only);
    types.add<TweenReadState>("TweenReadState")
        .field<&TweenReadState::position>("position", read_only)
        .field<&TweenReadState::rotation>("rotation", read_only)
        .field<&TweenReadState::scale>("scale", read_only);
}

} // namespace

void AnimationModule::build(App& app) {
    app.add_module<ScriptModule>();
    declare_animator(app.types());
    declare_read_states(app.types());
    app.insert_resource<AnimationChecks>(animation::check_clip, animation::check_animator);
    auto& animators = app.insert_resource<animation::Animators>(app, *app.resource<AssetServer>());
    app.insert_resource<ShownPoses>([&animators](Entity entity) { return animators.node_pose(entity); });
    app.resource<ScriptExtensions>()->add<animation::AnimationExtension>();
    animation::observe_actions(app, animators);

    // Before scripts start, and after each round of them, so that the next finds a newcomer's read state.
    const auto sync = [&animators](App& /*world*/) { animators.sync(); };
    script::add_prelude(app, sync);
    app.add_system(Schedule::First, sync);
    app.add_system(Schedule::FixedUpdate, sync);
    app.add_system(Schedule::Update, [&animators](App& world) {
        animators.advance();
        animation::advance_tweens(world.scene(), world.time().dt, [&](Entity entity) {
            animators.warn(entity, "a tween would make its transform not finite");
        });
    });
}

} // namespace troupe
