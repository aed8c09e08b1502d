// Two such clips, in a crossfade that outlasts the run.
add_component(entity(), "Animator");
set("Animator.clips.sway", "sway.anim.ron");
set("Animator.clips.lean", "lean.anim.ron");
play_animation("sway");
crossfade_animation("lean", 2);
