// A move and a turn that outlast the run.
action("tween_position", #{target: vec3(1, 2, 0), duration: 2, easing: "ease_in"});
action("tween_rotation", #{target: vec3(0, 90, 0), duration: 2, easing: "ease_in"});
