fn props() {
    let all = #{};
    all.speed = 1.0;
    for axis in ["x", "y"] { all["limit_" + axis] = 2.0; }
    all
}

fn on_times() { 1 }

fn update(dt) {
    let handlers = #{};
    for name in ["hit"] { handlers[`on_${name}`] = || 1; }
    print(speed + limit_x + handlers.on_hit() + Fn("on_" + "times").call());
}
