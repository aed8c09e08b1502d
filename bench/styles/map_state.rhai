// All of its state is in one map, with a nested map and a string for the mode.
let me = #{
    mode: "graze",
    energy: 5.0 + entity_index() % 7,
    heading: (entity_index() % 360) * 0.0175,
    body: #{ speed: 1.0, velocity: vec3(0.0, 0.0, 0.0) },
};

fn update(dt) {
    if me.mode == "graze" {
        me.energy += dt * 3.0;
        me.body.speed = 0.2;
        if me.energy > 12.0 { me.mode = "roam"; }
    } else {
        me.energy -= dt * 5.0;
        me.body.speed = 2.0;
        me.heading += dt;
        if me.energy < 4.0 { me.mode = "graze"; }
    }
    me.body.velocity.x = cos(me.heading) * me.body.speed;
    me.body.velocity.z = sin(me.heading) * me.body.speed;
    translate(me.body.velocity * dt);
}
