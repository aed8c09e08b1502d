// A particle that is born again where it began, with `random()` and a table of settings.
let settings = #{ gravity: vec3(0.0, -9.81, 0.0), drag: 0.4, life: #{ least: 0.3, most: 1.2 } };
let velocity = vec3(0.0, 0.0, 0.0);
let life = 0.0;

fn launch() {
    life = random_range(settings.life.least, settings.life.most);
    velocity = vec3(random() - 0.5, 2.0, random() - 0.5).normalize() * 6.0;
    set_position(0, 0, 0);
}

fn update(dt) {
    life -= dt;
    if life <= 0.0 { return launch(); }
    velocity += settings.gravity * dt;
    velocity *= 1.0 - settings.drag * dt;
    translate(velocity * dt);
    set_scale_uniform(clamp(life, 0.1, 1));
}
