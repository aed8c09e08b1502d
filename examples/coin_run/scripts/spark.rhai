// Flies off, shrinks and is gone.
let velocity = vec3(random_range(-3, 3), random_range(2, 7), random_range(-3, 3));
let life = random_range(0.5, 0.9);

fn update(dt) {
    life -= dt;
    if life <= 0.0 { despawn_self(); }
    velocity.y -= 12.0 * dt;
    translate(velocity * dt);
    rotate(400.0 * dt, 300.0 * dt, 0);
    set_scale_uniform(0.3 * max(life, 0.0));
}
