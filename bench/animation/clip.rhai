// One looping clip of a position and a rotation.
add_component(entity(), "Animator");
set("Animator.clips.sway", "sway.anim.ron");
play_animation("sway");
