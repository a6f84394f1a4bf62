fn main() {
let _ = || {
let (mass, per_frame_force, dt) = (3.0, 0.4, 1.0 / 60.0);
let kind = dunlin::Kind::<2>::new()
    .with_mass(mass)
    .with_response(mass * dt)
    .with_max_force(per_frame_force / dt);
assert!(kind.validate().is_ok());
};
}
