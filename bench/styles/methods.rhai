// Written as objects are: functions on `this`, and helpers that give maps back.
fn cooldown(seconds) { #{ left: 0.0, length: seconds } }
fn tick(dt) { this.left = max(this.left - dt, 0.0); }
fn fire() {
    if this.left > 0.0 { return false; }
    this.left = this.length;
    true
}
fn polar(angle, radius) { #{ x: cos(angle) * radius, z: sin(angle) * radius } }

let turret = #{ gun: cooldown(0.2 + (entity_index() % 5) * 0.1), shots: 0, angle: 0.0 };

fn update(dt) {
    turret.gun.tick(dt);
    turret.angle += dt;
    if turret.gun.fire() { turret.shots += 1; }
    let aim = polar(turret.angle, 1.0 + turret.shots % 3);
    set_position(aim.x, 0, aim.z);
}
